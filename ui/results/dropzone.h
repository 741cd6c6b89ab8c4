#pragma once

#include <QWidget>

class QMimeData;

namespace sortie::ui {

/// A dashed outline that says "drop it here", around `content` or over other widgets.
class DropZone : public QWidget {
public:
    explicit DropZone(QWidget *content);
    /// A highlight that the parent places and shows while something is dragged over it.
    static DropZone *highlightOn(QWidget *parent);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    DropZone() = default;

    bool m_isHighlight = false;
};

/// The local files that were dragged or copied. A path that was copied as text counts too.
QStringList filesIn(const QMimeData &data);

/// An encoded image that was dragged or copied, such as a screenshot. Empty if there is none.
QByteArray imageIn(const QMimeData &data);

} // namespace sortie::ui
