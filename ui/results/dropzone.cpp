#include "results/dropzone.h"

#include "support/filenames.h"
#include "support/paths.h"
#include "theme/theme.h"

#include <QBoxLayout>
#include <QBuffer>
#include <QDir>
#include <QMimeData>
#include <QPainter>
#include <QUrl>

namespace sortie::ui {

DropZone::DropZone(QWidget *content)
{
    (new QVBoxLayout(this))->addWidget(content);
}

DropZone *DropZone::highlightOn(QWidget *parent)
{
    auto *zone = new DropZone;
    zone->setParent(parent);
    zone->m_isHighlight = true;
    zone->setAttribute(Qt::WA_TransparentForMouseEvents);
    zone->hide();
    return zone;
}

void DropZone::paintEvent(QPaintEvent * /*event*/)
{
    QColor fill = theme::color(m_isHighlight ? theme::Color::Accent : theme::Color::Surface);
    fill.setAlphaF(m_isHighlight ? 0.1F : 1);
    QPen pen(m_isHighlight ? theme::color(theme::Color::Accent) : theme::tint(theme::Color::Muted, 0.45),
             m_isHighlight ? 2 : 1.5);
    pen.setDashPattern({4, 4});
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(pen);
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 2 * theme::cornerRadius,
                            2 * theme::cornerRadius);
}

QStringList filesIn(const QMimeData &data)
{
    QStringList files;
    for (const QUrl &url : data.urls()) {
        if (url.isLocalFile())
            files.append(pathFromBytes(
                QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1()).toStdString()));
    }
    const QString text = paths::expanded(data.text().trimmed());
    if (files.isEmpty() && QDir::isAbsolutePath(text) && !text.contains('\n'))
        files.append(text);
    return files;
}

QByteArray imageIn(const QMimeData &data)
{
    for (const char *format : {"image/png", "image/jpeg"}) {
        if (QByteArray bytes = data.data(format); !bytes.isEmpty())
            return bytes;
    }
    QBuffer encoded;
    if (data.hasImage())
        qvariant_cast<QImage>(data.imageData()).save(&encoded, "bmp"); // Takes no time to encode.
    return encoded.data();
}

} // namespace sortie::ui
