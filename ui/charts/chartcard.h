#pragma once

#include "charts/plot.h"

#include <QChartView>

class QLineSeries;
class QToolButton;
class QValueAxis;

namespace sortie::ui {

/// One chart. Drag to zoom, Ctrl+wheel to zoom about the pointer, Shift+drag to pan, double-click to reset.
class ChartCard : public QChartView {
    Q_OBJECT

public:
    explicit ChartCard(QWidget *parent = nullptr);

    /// The group's series must outlive the card, or the next call.
    void setCurves(const CurveGroup &group, const PlotOptions &options, const Zoom &zoom = {});
    void setZoom(const Zoom &zoom);
    void setEnlarged(bool isEnlarged);

    [[nodiscard]] const Plot &plot() const { return m_plot; }

signals:
    void zoomed(const Zoom &zoom);
    void enlargeClicked();

protected:
    void drawBackground(QPainter *painter, const QRectF &exposed) override;
    void drawForeground(QPainter *painter, const QRectF &exposed) override;
    bool event(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    struct Drag {
        QPointF start;
        Range startRange;
        bool pans = false;
    };

    void replot();
    void updateLines();
    void showRange(Range range);
    void zoomAbout(double share, double factor);
    [[nodiscard]] QRectF selection() const;

    CurveGroup m_group;
    PlotOptions m_options;
    Zoom m_zoom;
    Plot m_plot;
    QValueAxis *m_xAxis;
    QValueAxis *m_yAxis;
    QList<QLineSeries *> m_lines;
    QToolButton *m_enlarge;
    bool m_isEnlarged = false;
    std::optional<QPointF> m_pointer;
    std::optional<Drag> m_drag;
};

} // namespace sortie::ui
