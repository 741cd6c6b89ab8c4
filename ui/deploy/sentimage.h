#pragma once

#include "support/background.h"

#include <QAbstractButton>
#include <QJsonArray>

namespace sortie::ui {

/// The image that the tester sends, with the boxes that came back. Click it, or drop a file on it.
class SentImage : public QAbstractButton {
    Q_OBJECT

public:
    SentImage();

    [[nodiscard]] const QString &path() const { return m_path; }
    void setPath(const QString &path);
    /// As "sortie serve" gives them. Anything else draws nothing.
    void setDetections(const QJsonArray &detections);

signals:
    void changed();

protected:
    void paintEvent(QPaintEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void paintBoxes(QPainter &painter, const QRectF &place) const;

    QString m_path;
    QImage m_thumbnail;
    QSize m_size; ///< Of the image itself.
    QJsonArray m_detections;
    Background m_reading;
};

} // namespace sortie::ui
