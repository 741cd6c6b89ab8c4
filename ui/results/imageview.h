#pragma once

#include "models/drawing.h"
#include "models/heatmap.h"
#include "results/modelsession.h"

#include <QWidget>

class QLabel;

namespace sortie::ui {

/// An image with its overlay. The wheel zooms, dragging pans, and a click picks a box.
class ImageView : public QWidget {
    Q_OBJECT

public:
    /// Independent of the view's size, so that two views can share it.
    struct Framing {
        double zoom = 1;          ///< 1 fits the image in the view.
        QPointF centre{0.5, 0.5}; ///< In fractions of the image.
        bool operator==(const Framing &) const = default;
    };

    explicit ImageView(QWidget *parent = nullptr);

    /// `size` is the image's own; `levels` may be smaller.
    void setImage(ImageLevels levels, QSize size);
    void setOverlay(models::Overlay overlay);
    [[nodiscard]] const models::Overlay &overlay() const { return m_overlay; }
    /// Lies between the image and the overlay, whose masks make way for it.
    void setHeat(models::HeatMap heat);
    [[nodiscard]] const models::HeatMap &heat() const { return m_heat; }
    /// Fades all other marks, and pans to this one if it is out of sight. -1 for none.
    void setFocusedMark(int mark);

    void setFraming(Framing framing);
    [[nodiscard]] Framing framing() const { return m_framing; }
    /// Where the whole image lies in the widget.
    [[nodiscard]] QRectF imageRect() const;

signals:
    void framingChanged(sortie::ui::ImageView::Framing framing);
    void markClicked(int mark);

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    QWidget *makeZoomBar();
    [[nodiscard]] double fitScale() const;
    [[nodiscard]] int markAt(QPointF point) const;
    void zoomBy(double factor, QPointF anchor);
    void zoomStep(int direction);
    void panBy(QPointF pixels);
    void updateZoomBar();

    ImageLevels m_levels;
    QSize m_size;
    models::Overlay m_overlay;
    models::HeatMap m_heat;
    Framing m_framing;
    int m_focusedMark = -1;
    QPointF m_pressedAt;
    bool m_isDragging = false;
    QLabel *m_zoomLabel;
    QWidget *m_zoomBar;
};

} // namespace sortie::ui
