#include "jobs/rankingtable.h"

#include "jobs/jobwording.h"
#include "support/localised.h"
#include "support/text.h"
#include "theme/painting.h"
#include "widgets/controls.h"
#include "workflows/sweeps/control.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>

namespace sortie::ui {

namespace {

constexpr int bestColumn = 1;

struct Row {
    int trial = 0;
    QStringList cells;
    theme::Color stateColor = theme::Color::Muted;
};

QString shown(std::optional<double> number)
{
    return !number ? "–" : std::isnan(*number) ? "NaN" : localFigure(*number, 4);
}

QPixmap swatchOf(int colorIndex)
{
    constexpr int scale = 3;
    QPixmap swatch(QSize(16, 16) * scale);
    swatch.setDevicePixelRatio(scale);
    swatch.fill(Qt::transparent);
    QPainter painter(&swatch);
    if (colorIndex >= 0)
        theme::drawBox(&painter, QRectF(4, 3, 11, 11), theme::seriesColor(colorIndex), Qt::transparent, 3);
    return swatch;
}

/// Its state, and then its job, time and cost.
void addJobCells(Row &row, const core::Sweep &sweep, const core::Tracker &tracker)
{
    const core::Trial &trial = sweep.trials.at(row.trial);
    const core::TrackedJob *job = tracker.find(trial.job);
    if (job)
        row.stateColor = stateColor(*job);
    row.cells << (job                  ? stateName(*job)
                  : trial.outcome      ? Tr::tr("Deleted")
                  : trial.isLive()     ? Tr::tr("Starting")
                  : sweep.isFinished() ? Tr::tr("Not run")
                                       : Tr::tr("Waiting"))
              << (job ? activityOf(*job) : QString());
    const double cost = trial.spent + (job && trial.isLive() ? job->cost() : 0);
    if (sweep.trialPrice > 0)
        row.cells << (cost > 0 ? core::formatDollars(cost) : QString());
    row.cells << (job ? job->id : QString());
}

} // namespace

class RankingTable::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    [[nodiscard]] int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : int(m_rows.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : int(m_header.size());
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return role == Qt::DisplayRole && orientation == Qt::Horizontal ? m_header.value(section)
                                                                        : QVariant();
    }

    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override
    {
        if (!index.isValid())
            return {};
        const Row &row = m_rows.at(index.row());
        if (role == Qt::DisplayRole)
            return row.cells.at(index.column());
        if (role == Qt::DecorationRole && index.column() == 0)
            return swatchOf(int(m_drawn.indexOf(row.trial)));
        if (role == Qt::ForegroundRole && index.column() >= m_stateColumn)
            return theme::color(index.column() == m_stateColumn ? row.stateColor : theme::Color::Muted);
        if (role == Qt::FontRole && index.column() == bestColumn)
            return theme::font(theme::Text::Strong);
        return {};
    }

    [[nodiscard]] int trialAt(int row) const { return m_rows.at(row).trial; }

    void setRows(const QStringList &header, int stateColumn, const QList<Row> &rows)
    {
        const bool keepsShape = header == m_header && rows.size() == m_rows.size();
        if (!keepsShape)
            beginResetModel();
        m_header = header;
        m_stateColumn = stateColumn;
        m_rows = rows;
        keepsShape ? repaint() : endResetModel();
    }

    void setDrawn(const QList<int> &trials)
    {
        if (std::exchange(m_drawn, trials) != trials)
            repaint();
    }

private:
    void repaint()
    {
        if (!m_rows.isEmpty())
            emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
    }

    QStringList m_header;
    int m_stateColumn = 0;
    QList<Row> m_rows;
    QList<int> m_drawn;
};

RankingTable::RankingTable(QWidget *parent) : QTreeView(parent), m_model(new Model(this))
{
    setObjectName("sweepRanking");
    setAccessibleName(tr("Trials, best first"));
    setAccessibleDescription(tr("Select some to see their curves alone. Enter opens one."));
    styleAsTable(this);
    setSelectionMode(ExtendedSelection);
    setModel(m_model);
    header()->setResizeContentsPrecision(50);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!m_isUpdating)
            emit selectedTrialsChanged();
    });
    connect(this, &QTreeView::activated, this,
            [this](const QModelIndex &index) { emit trialActivated(m_model->trialAt(index.row())); });
}

void RankingTable::showRanking(const core::Sweep &sweep, const core::Ranking &ranking,
                               const core::Tracker &tracker)
{
    const QStringList varied = sweep.variedParams();
    QStringList titles = QStringList{tr("Rank"), tr("Best"), tr("Last")} + varied;
    const int stateColumn = int(titles.size());
    titles << tr("State") << tr("Time") << (sweep.trialPrice > 0 ? QStringList(tr("Cost")) : QStringList())
           << tr("Job");
    QList<Row> rows;
    for (const core::Standing &standing : ranking.standings) {
        Row row{standing.trial,
                {standing.best ? QString::number(rows.size() + 1) : "–", shown(standing.best),
                 shown(standing.last)}};
        for (const QString &name : varied)
            row.cells.append(sweep.trials.at(standing.trial).params[name].simplified());
        addJobCells(row, sweep, tracker);
        rows.append(row);
    }

    const QList<int> selected = selectedTrials();
    const QScopedValueRollback updating(m_isUpdating, true);
    m_model->setRows(titles, stateColumn, rows);
    QItemSelection selection;
    for (int row = 0; row < rows.size(); ++row) {
        if (selected.contains(rows.at(row).trial))
            selection.select(m_model->index(row, 0), m_model->index(row, 0));
    }
    if (selectedTrials() != selected)
        selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    fitColumns();
}

/// In steps, so that columns do not tremble as their numbers change.
void RankingTable::fitColumns()
{
    constexpr int step = 24;
    for (int column = 0; column + 1 < m_model->columnCount({}); ++column) {
        const int needed = std::max(sizeHintForColumn(column), header()->sectionSizeHint(column));
        if (needed > columnWidth(column) || needed + 3 * step < columnWidth(column) || column == 0)
            setColumnWidth(column, std::min((needed / step + 1) * step, 10 * step));
    }
}

void RankingTable::setDrawnTrials(const QList<int> &trials)
{
    m_model->setDrawn(trials);
}

QList<int> RankingTable::selectedTrials() const
{
    QList<int> trials;
    for (const QModelIndex &index : selectionModel()->selectedRows())
        trials.append(m_model->trialAt(index.row()));
    std::ranges::sort(trials);
    return trials;
}

} // namespace sortie::ui
