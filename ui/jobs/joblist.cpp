#include "jobs/joblist.h"

#include "jobs/jobdelegate.h"
#include "jobs/jobmodel.h"
#include "theme/icons.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"

#include <QActionGroup>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QToolButton>

namespace sortie::ui {

JobList::JobList(const core::Tracker &tracker, QWidget *parent)
    : QWidget(parent), m_model(new JobModel(tracker, this)), m_search(new QLineEdit), m_view(new QListView),
      m_menu(new QMenu(this))
{
    setNames(m_search, "jobSearch", tr("Search jobs"));
    m_search->setPlaceholderText(tr("Search jobs"));
    m_search->setClearButtonEnabled(true);
    m_search->addAction(theme::icon("search", theme::Color::Muted), QLineEdit::LeadingPosition);
    connect(m_search, &QLineEdit::textChanged, m_model, &JobModel::setSearch);

    setNames(m_view, "jobList", tr("Jobs"));
    m_view->setAccessibleDescription(tr("Select several to compare their curves."));
    m_view->setModel(m_model);
    m_view->setItemDelegate(new JobDelegate(*m_model, this));
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setUniformItemSizes(true);
    m_view->setMouseTracking(true);
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &JobList::readSelection);
    connect(m_model, &JobModel::aboutToRearrange, this, [this] {
        m_isRearranging = true;
        m_view->setAutoScroll(false); // The user may be looking at other rows.
    });
    connect(m_model, &JobModel::rearranged, this, [this] {
        showSelection(m_selected, !m_wasCleared);
        m_view->setAutoScroll(true);
    });
    for (const Qt::Key key : {Qt::Key_Left, Qt::Key_Right})
        m_view
            ->addAction(key == Qt::Key_Right ? tr("Show Trials") : tr("Hide Trials"), QKeySequence(key), this,
                        [this, key] { openSweep(key == Qt::Key_Right); })
            ->setShortcutContext(Qt::WidgetShortcut);

    m_menu->setObjectName("jobListMenu");
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_view, &QWidget::customContextMenuRequested, this, [this](const QPoint &point) {
        if (m_view->indexAt(point).isValid() && m_model->tracker().find(currentId()))
            m_menu->popup(m_view->viewport()->mapToGlobal(point));
    });

    setVBox(this, {makeHBox({m_search, makeSortButton()}, theme::space::tiny), Card::around(m_view)});
}

QWidget *JobList::makeSortButton()
{
    QToolButton *button = makeIconButton("sort", tr("Sort jobs"), "jobSort");
    auto *menu = new QMenu(button);
    auto *group = new QActionGroup(menu);
    const QList<std::pair<QString, JobModel::Order>> orders{{tr("Newest First"), JobModel::Order::Newest},
                                                            {tr("By Name"), JobModel::Order::Name},
                                                            {tr("By State"), JobModel::Order::State},
                                                            {tr("By Machine"), JobModel::Order::Machine},
                                                            {tr("Longest First"), JobModel::Order::Longest}};
    for (const auto &order : orders) {
        QAction *action = group->addAction(
            menu->addAction(order.first, this, [this, chosen = order.second] { m_model->setOrder(chosen); }));
        action->setCheckable(true);
        action->setChecked(order.second == JobModel::Order::Newest);
    }
    popUpOnClick(button, menu);
    return button;
}

bool JobList::isEmpty() const
{
    return m_model->isEmpty();
}

QString JobList::currentId() const
{
    return m_view->currentIndex().data(JobModel::IdRole).toString();
}

void JobList::openSweep(bool open)
{
    const QString id = currentId();
    const core::TrackedJob *job = m_model->tracker().find(id);
    const QString sweep = job ? QString::fromStdString(job->request.sweep) : id;
    if (!m_model->sweep(sweep))
        return;
    if (!open)
        showSelection({sweep}, true);
    m_model->setOpen(sweep, open);
}

void JobList::select(const QStringList &ids)
{
    if (ids.size() == 1 && !m_model->indexOf(ids.first()).isValid())
        m_search->clear();
    for (const QString &id : ids)
        m_model->reveal(id);
    showSelection(ids, true);
}

void JobList::showSelection(const QStringList &ids, bool orFirst)
{
    QItemSelection selection;
    for (const QString &id : ids) {
        if (const QModelIndex index = m_model->indexOf(id); index.isValid())
            selection.select(index, index);
    }
    // A trial whose sweep was closed leaves the selection to it.
    const core::TrackedJob *job = m_model->tracker().find(ids.value(0));
    const QModelIndex group =
        job ? m_model->indexOf(QString::fromStdString(job->request.sweep)) : QModelIndex();
    if (const QModelIndex other = group.isValid() ? group : m_model->index(0);
        orFirst && selection.isEmpty() && other.isValid())
        selection.select(other, other);
    m_isRearranging = true;
    m_view->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    if (!selection.isEmpty() && !selection.contains(m_view->currentIndex()))
        m_view->selectionModel()->setCurrentIndex(selection.first().topLeft(), QItemSelectionModel::NoUpdate);
    m_isRearranging = false;
    readSelection();
}

void JobList::clearSelection()
{
    m_view->clearSelection();
    m_wasCleared = true;
}

void JobList::readSelection()
{
    if (m_isRearranging)
        return;
    QStringList ids;
    for (const QModelIndex &index : m_view->selectionModel()->selectedIndexes())
        ids.append(index.data(JobModel::IdRole).toString());
    m_wasCleared &= ids.isEmpty();
    if (std::exchange(m_selected, ids) != ids)
        emit selectionChanged();
}

void JobList::repaintRows()
{
    m_view->viewport()->update();
}

} // namespace sortie::ui
