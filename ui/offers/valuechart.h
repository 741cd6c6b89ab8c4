#pragma once

#include "offers/listing.h"

#include <QChartView>

class QCategoryAxis;
class QLineSeries;
class QScatterSeries;

namespace sortie::ui {

/// Price against speed, both logarithmic, with the best-value frontier.
class ValueChart : public QChartView {
    Q_OBJECT

public:
    explicit ValueChart(QWidget *parent = nullptr);

    void setListing(std::shared_ptr<const Listing> listing);
    /// Rings the current row, and numbers the compared ones from 1. -1 stands for an offer that is not
    /// listed.
    void setMarks(int currentRow, const QList<int> &comparedRows);
    /// Where in the viewport the row's dot is; absent where it has none.
    [[nodiscard]] std::optional<QPoint> positionOf(int row) const;

signals:
    void rowClicked(int row);

protected:
    void changeEvent(QEvent *event) override;
    void drawForeground(QPainter *painter, const QRectF &rect) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    void applyTheme();
    void setHovered(int row);
    [[nodiscard]] int rowNear(QPoint position) const;
    void drawFrontierNames(QPainter *painter) const;
    void drawCallout(QPainter *painter, int row) const;

    std::shared_ptr<const Listing> m_listing = std::make_shared<Listing>();
    QScatterSeries *m_dots;
    QLineSeries *m_frontier;
    QCategoryAxis *m_speedAxis;
    QCategoryAxis *m_priceAxis;
    int m_current = -1;
    int m_hovered = -1;
    QList<int> m_compared;
};

/// The numbered dot by which the chart and the comparison name the same offer.
void drawComparisonBadge(QPainter *painter, QPointF centre, int place);

} // namespace sortie::ui
