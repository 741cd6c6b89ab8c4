#pragma once

#include <QPolygonF>
#include <QWidget>

namespace sortie::ui {

/// Precision against recall, both from 0 to 1. The pointer reads values off the leading curves.
class CurvePlot : public QWidget {
    Q_OBJECT

public:
    struct Curve {
        QPolygonF points;
        int lane = 0;
        QString name;
    };

    CurvePlot();

    /// `background` is drawn faintly, for the spread of the classes.
    void setCurves(QList<Curve> leading, QList<QPolygonF> background);
    [[nodiscard]] const QList<Curve> &curves() const { return m_leading; }

protected:
    void paintEvent(QPaintEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    [[nodiscard]] QRectF plotRect() const;
    void paintAxes(QPainter &painter) const;
    void paintLegend(QPainter &painter) const;

    QList<Curve> m_leading;
    QList<QPolygonF> m_background;
    std::optional<double> m_pointedRecall;
};

} // namespace sortie::ui
