#include "theme/icons.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace sortie::theme {

namespace {

class TintedIcon : public QIconEngine {
public:
    TintedIcon(QString name, Color role) : m_name(std::move(name)), m_role(role) {}

    [[nodiscard]] QIconEngine *clone() const override { return new TintedIcon(m_name, m_role); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QColor ink = mode == QIcon::Disabled ? tint(Color::Muted, 0.55) : color(m_role);
        const QString key =
            QString("sortie/%1/%2/%3x%4").arg(m_name, ink.name()).arg(size.width()).arg(size.height());
        QPixmap result;
        if (size.isEmpty() || QPixmapCache::find(key, &result))
            return result;
        result = QPixmap(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        QSvgRenderer(":/icons/" + m_name + ".svg").render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(result.rect(), ink);
        painter.end();
        QPixmapCache::insert(key, result);
        return result;
    }

private:
    QString m_name;
    Color m_role;
};

} // namespace

QIcon icon(const QString &name, Color role)
{
    return QIcon(new TintedIcon(name, role));
}

} // namespace sortie::theme
