#include "results/detectiontable.h"

#include "models/tasks/task.h"
#include "results/bardelegate.h"
#include "results/classpicker.h"
#include "results/modelpane.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QStackedWidget>
#include <QTabBar>
#include <QTreeView>

namespace sortie::ui {

using models::Mark;

class DetectionTable::Model : public QAbstractTableModel {
public:
    enum Column { Class, Score, Detail, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void setMarks(const models::Marks &marks, bool isJudged)
    {
        beginResetModel();
        m_marks = marks;
        m_isJudged = isJudged;
        endResetModel();
    }

    [[nodiscard]] int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : int(m_marks.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : ColumnCount;
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
            return {};
        return QStringList{DetectionTable::tr("Class"), DetectionTable::tr("Score"),
                           m_isJudged ? DetectionTable::tr("Verdict") : DetectionTable::tr("Size")}
            .value(section);
    }

    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override
    {
        if (!index.isValid())
            return {};
        const Mark &mark = m_marks[index.row()];
        switch (role) {
        case Qt::DisplayRole:
            if (index.column() == Score)
                return mark.kind == Mark::Kind::Missed ? QVariant() : mark.detection.score;
            return index.column() == Class ? mark.name : detailOf(mark);
        case Qt::DecorationRole:
            return index.column() == Class ? classDot(mark.color()) : QVariant();
        case Qt::ForegroundRole:
            return index.column() == Detail ? theme::color(toneOf(mark)) : QVariant();
        case Qt::ToolTipRole:
            return plainToolTip(describe(mark));
        case BarDelegate::colorRole:
            return mark.color();
        default:
            return {};
        }
    }

private:
    [[nodiscard]] QString detailOf(const Mark &mark) const
    {
        if (m_isJudged) {
            return QStringList{{},
                               DetectionTable::tr("Correct"),
                               DetectionTable::tr("False positive"),
                               DetectionTable::tr("Missed")}
                .at(int(mark.kind));
        }
        const QSize size = mark.rect().size().toSize();
        return QStringLiteral("%1×%2").arg(size.width()).arg(size.height());
    }

    static theme::Color toneOf(const Mark &mark)
    {
        using theme::Color;
        return std::array{Color::Muted, Color::Success, Color::Error, Color::Warning}.at(
            std::size_t(mark.kind));
    }

    static QString describe(const Mark &mark)
    {
        QStringList lines{
            DetectionTable::tr("%1 (class %2)").arg(mark.name, QString::number(mark.detection.classId))};
        if (const QRect box = mark.rect().toRect(); !box.isEmpty())
            lines.append(DetectionTable::tr("%1 × %2 pixels at %3, %4")
                             .arg(box.width())
                             .arg(box.height())
                             .arg(box.x())
                             .arg(box.y()));
        if (!mark.detection.mask.isNull())
            lines.append(DetectionTable::tr("Mask of %L1 pixels").arg(mark.detection.mask.area()));
        return lines.join('\n');
    }

    models::Marks m_marks;
    bool m_isJudged = false;
};

DetectionTable::DetectionTable()
    : Card(theme::space::tiny), m_model(new Model(this)), m_heading(new ElidedLabel(theme::Text::Strong)),
      m_verdicts(new ElidedLabel(theme::Text::Caption)), m_lanes(new QTabBar), m_stack(new QStackedWidget),
      m_view(new QTreeView), m_note(makeParagraph())
{
    m_heading->setObjectName("detectionCount");
    m_verdicts->setObjectName("verdictCounts");
    setNames(m_lanes, "tableLanes", tr("Model whose detections are listed"));
    m_lanes->addTab(letterOf(0));
    m_lanes->addTab(letterOf(1));
    m_lanes->hide();
    m_note->setAlignment(Qt::AlignCenter);
    m_note->setMargin(theme::space::large);
    setNames(m_view, "detectionTable", tr("Detections"));
    m_view->setModel(m_model);
    styleAsTable(m_view);
    m_view->setItemDelegateForColumn(Model::Score, new BarDelegate(2, this));
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setSectionResizeMode(Model::Class, QHeaderView::Stretch);
    m_view->header()->resizeSection(Model::Score, 74);
    m_view->header()->resizeSection(Model::Detail, 90);
    m_stack->addWidget(m_note);
    m_stack->addWidget(m_view);

    auto *header = new QGridLayout;
    header->setContentsMargins(theme::space::small, theme::space::small, theme::space::tiny, 0);
    header->setVerticalSpacing(0);
    header->addWidget(m_heading, 0, 0);
    header->addWidget(m_lanes, 0, 1);
    header->addWidget(m_verdicts, 1, 0, 1, 2);
    header->setColumnStretch(0, 1);
    column()->setSpacing(theme::space::tiny);
    addItems(column(), {header, {m_stack, 1}});

    connect(m_lanes, &QTabBar::currentChanged, this, &DetectionTable::laneChanged);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this] { emit markSelected(m_view->selectionModel()->selectedRows().value(0).row()); });
}

void DetectionTable::setMarks(const models::Marks &marks, detection::Task task, bool isJudged)
{
    if (marks.isEmpty())
        return showNote(tr("Nothing was found here. A lower confidence shows the model's weaker guesses."));
    const auto count = [&](Mark::Kind kind) { return std::ranges::count(marks, kind, &Mark::kind); };
    const auto objects = marks.size() - count(Mark::Kind::Missed);
    const bool hasBoxes = models::taskOf(task).hasBoxes();
    m_model->setMarks(marks, isJudged);
    m_heading->setText(models::taskOf(task).heading(int(objects)));
    m_verdicts->setText(tr("%1 correct · %2 false · %3 missed")
                            .arg(count(Mark::Kind::Correct))
                            .arg(count(Mark::Kind::FalsePositive))
                            .arg(count(Mark::Kind::Missed)));
    m_verdicts->setVisible(isJudged && hasBoxes);
    m_view->setColumnHidden(Model::Detail, !hasBoxes && !isJudged);
    m_stack->setCurrentWidget(m_view);
}

void DetectionTable::showNote(const QString &note)
{
    m_model->setMarks({}, false);
    m_heading->setText(tr("Detections"));
    m_verdicts->hide();
    m_note->setText(note);
    m_stack->setCurrentWidget(m_note);
}

void DetectionTable::selectMark(int mark)
{
    if (mark < 0)
        m_view->clearSelection();
    else
        m_view->setCurrentIndex(m_model->index(mark, 0));
}

void DetectionTable::setComparing(bool comparing)
{
    m_lanes->setVisible(comparing);
    if (!comparing)
        setLane(0);
}

void DetectionTable::setLane(int lane)
{
    m_lanes->setCurrentIndex(lane);
}

int DetectionTable::lane() const
{
    return m_lanes->currentIndex();
}

} // namespace sortie::ui
