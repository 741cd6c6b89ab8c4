#include "charts/runtable.h"

#include "theme/painting.h"
#include "widgets/controls.h"

#include <QEvent>
#include <QHeaderView>
#include <QPainter>

namespace sortie::ui {

namespace {

constexpr int maxRowsInSight = 3;

QStringList differingParameters(const QList<CurvesRun> &runs)
{
    QStringList names;
    for (const CurvesRun &run : runs) {
        for (const QString &name : run.parameters.keys()) {
            const auto differs = [&](const CurvesRun &other) {
                return other.parameters.value(name) != run.parameters[name];
            };
            if (!names.contains(name) && std::ranges::any_of(runs, differs))
                names.append(name);
        }
    }
    return names;
}

} // namespace

RunTable::RunTable(QWidget *parent) : QTreeWidget(parent)
{
    setObjectName("runTable");
    setAccessibleName(tr("Compared runs"));
    styleAsTable(this);
    setSelectionMode(NoSelection);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setMinimumSectionSize(96);
}

void RunTable::setRuns(const QList<CurvesRun> &runs)
{
    const QStringList parameters = differingParameters(runs);
    clear();
    setColumnCount(int(parameters.size()) + 1);
    setHeaderLabels(QStringList(tr("Run")) + parameters);
    setHeaderHidden(parameters.isEmpty());
    for (const CurvesRun &run : runs) {
        QStringList cells(run.label);
        for (const QString &name : parameters)
            cells.append(run.parameters.value(name, "–").simplified());
        addTopLevelItem(new QTreeWidgetItem(cells));
    }
    paintSwatches();
    setFixedHeight((isHeaderHidden() ? 0 : header()->sizeHint().height()) +
                   std::min(int(runs.size()), maxRowsInSight) * std::max(sizeHintForRow(0), 0));
}

void RunTable::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        paintSwatches();
    QTreeWidget::changeEvent(event);
}

void RunTable::paintSwatches()
{
    for (int row = 0; row < topLevelItemCount(); ++row) {
        QPixmap swatch(QSize(16, 16) * devicePixelRatioF());
        swatch.setDevicePixelRatio(devicePixelRatioF());
        swatch.fill(Qt::transparent);
        QPainter painter(&swatch);
        theme::drawBox(&painter, QRectF(4, 3, 11, 11), theme::seriesColor(row), Qt::transparent, 3);
        painter.end();
        topLevelItem(row)->setIcon(0, swatch);
    }
}

} // namespace sortie::ui
