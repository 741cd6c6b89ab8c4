#pragma once

#include "charts/plot.h"

#include <QAbstractScrollArea>
#include <QMap>

namespace sortie::ui {

class ChartCard;

/// Charts in rows. Only those in sight exist, so ten thousand cost no more than six.
class ChartGrid : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit ChartGrid(QWidget *parent = nullptr);

    /// Also redraws, so call it when the series have grown.
    void setGroups(const QList<CurveGroup> &groups);
    void setOptions(const PlotOptions &options);
    void resetZoom();

    [[nodiscard]] const QList<CurveGroup> &groups() const { return m_groups; }
    /// The enlarged chart, or else the first 60, in sight or not.
    [[nodiscard]] QImage toImage() const;
    [[nodiscard]] qsizetype chartsLeftOutOfImage() const;

signals:
    void zoomChanged(bool isZoomed);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    [[nodiscard]] QList<CurveGroup> shownGroups() const;
    void arrange(bool redraws);
    ChartCard *makeCard();

    QList<CurveGroup> m_groups;
    PlotOptions m_options;
    QMap<QString, Zoom> m_zooms;
    QString m_enlarged;
    QMap<qsizetype, ChartCard *> m_cards; ///< By their place in the grid.
    QList<ChartCard *> m_spareCards;
};

} // namespace sortie::ui
