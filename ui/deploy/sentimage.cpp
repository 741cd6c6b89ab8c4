#include "deploy/sentimage.h"

#include "support/localised.h"
#include "theme/painting.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QImageReader>
#include <QMimeData>
#include <QPainter>

namespace sortie::ui {

using theme::Color;

SentImage::SentImage()
{
    setObjectName("testerImage");
    setAccessibleName(tr("Choose an image"));
    setAcceptDrops(true);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(this, &QAbstractButton::clicked, this, [this] {
        if (const QString path = QFileDialog::getOpenFileName(this, tr("Choose an image"), m_path);
            !path.isEmpty())
            setPath(path);
    });
}

void SentImage::setPath(const QString &path)
{
    m_path = path;
    m_thumbnail = {};
    setDetections({});
    m_reading.run(
        [path](std::stop_token) {
            constexpr int longestSide = 1200;
            QImageReader reader(path);
            reader.setAutoTransform(true);
            const QImage whole = path.isEmpty() ? QImage() : reader.read();
            return std::pair(whole.isNull() ? whole
                                            : whole.scaled(longestSide, longestSide, Qt::KeepAspectRatio,
                                                           Qt::SmoothTransformation),
                             whole.size());
        },
        [this](const std::pair<QImage, QSize> &read) {
            std::tie(m_thumbnail, m_size) = read;
            update();
        });
    emit changed();
}

void SentImage::setDetections(const QJsonArray &detections)
{
    m_detections = detections;
    update();
}

void SentImage::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    theme::drawBox(&painter, rect(), theme::color(Color::Sunken),
                   theme::color(hasFocus() ? Color::Accent : Color::Border));
    const QRect inner = rect().marginsRemoved(QMargins() + theme::space::small);
    if (m_thumbnail.isNull()) {
        painter.setPen(theme::color(Color::Muted));
        return painter.drawText(inner, Qt::AlignCenter | Qt::TextWordWrap,
                                m_path.isEmpty() ? tr("Drop an image here, or click to choose one")
                                                 : QFileInfo(m_path).fileName());
    }
    QRectF place(QPointF(), m_size.scaled(inner.size(), Qt::KeepAspectRatio));
    place.moveCenter(QRectF(inner).center());
    painter.drawImage(place, m_thumbnail);
    painter.setClipRect(place);
    paintBoxes(painter, place);
}

void SentImage::paintBoxes(QPainter &painter, const QRectF &place) const
{
    constexpr qsizetype mostBoxes = 300;
    const double scale = place.width() / m_size.width();
    painter.setFont(theme::font(theme::Text::Caption));
    for (qsizetype index = std::min(mostBoxes, m_detections.size()) - 1; index >= 0; --index) {
        const QJsonValue found = m_detections[index];
        const QJsonArray box = found["box"].toArray();
        if (box.size() != 4)
            continue;
        const auto corner = [&](int first) {
            return place.topLeft() + scale * QPointF(box[first].toDouble(), box[first + 1].toDouble());
        };
        const QColor color = theme::seriesColor(std::max(0, found["class"].toInt()));
        painter.setPen(QPen(color, 2));
        painter.drawRect(QRectF(corner(0), corner(2)));
        const QString text = found["name"].toString() + ' ' + localNumber(found["score"].toDouble(), 2);
        const QRectF label(corner(0), painter.fontMetrics().size(Qt::TextSingleLine, text) +
                                          QSize(theme::space::small, 2));
        painter.fillRect(label, color);
        painter.setPen(Qt::white);
        painter.drawText(label, Qt::AlignCenter | Qt::TextSingleLine, text);
    }
}

void SentImage::dragEnterEvent(QDragEnterEvent *event)
{
    if (!event->mimeData()->urls().value(0).isLocalFile())
        return;
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void SentImage::dropEvent(QDropEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    setPath(event->mimeData()->urls().value(0).toLocalFile());
}

} // namespace sortie::ui
