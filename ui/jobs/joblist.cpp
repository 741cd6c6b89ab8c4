#include "jobs/joblist.h"

#include "jobs/jobdelegate.h"
#include "jobs/jobmodel.h"
#include "theme/icons.h"
#include "widgets/card.h"
#include "widgets/controls.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QSortFilterProxyModel>
#include <QToolButton>

namespace sortie::ui {

JobList::JobList(const app::Tracker &tracker, QWidget *parent)
    : QWidget(parent), m_model(new JobModel(tracker, this)), m_sorted(new QSortFilterProxyModel(this)),
      m_search(new QLineEdit), m_view(new QListView)
{
    m_sorted->setSourceModel(m_model);
    m_sorted->setFilterRole(JobModel::SearchRole);
    m_sorted->setFilterCaseSensitivity(Qt::CaseInsensitive);

    m_search->setObjectName("jobSearch");
    m_search->setPlaceholderText(tr("Search jobs"));
    m_search->setAccessibleName(tr("Search jobs"));
    m_search->setClearButtonEnabled(true);
    m_search->addAction(theme::icon("search", theme::Color::Muted), QLineEdit::LeadingPosition);
    connect(m_search, &QLineEdit::textChanged, m_sorted, &QSortFilterProxyModel::setFilterFixedString);

    m_view->setObjectName("jobList");
    m_view->setAccessibleName(tr("Jobs"));
    m_view->setAccessibleDescription(tr("Select several to compare their curves."));
    m_view->setModel(m_sorted);
    m_view->setItemDelegate(new JobDelegate(tracker, this));
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setUniformItemSizes(true);
    m_view->setMouseTracking(true);
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &JobList::readSelection);
    connect(&tracker, &app::Tracker::listChanged, this, [this] { select(m_selected); });

    auto *top = new QHBoxLayout;
    top->setSpacing(theme::space::tiny);
    top->addWidget(m_search);
    top->addWidget(makeSortButton());
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(top);
    column->addWidget(Card::around(m_view));
}

QWidget *JobList::makeSortButton()
{
    QToolButton *button = makeIconButton("sort", tr("Sort jobs"), "jobSort");
    auto *menu = new QMenu(button);
    auto *group = new QActionGroup(menu);
    const QList<std::pair<QString, int>> orders{{tr("Newest First"), JobModel::NewestRole},
                                                {tr("By Name"), JobModel::NameRole},
                                                {tr("By State"), JobModel::StateRole},
                                                {tr("By Machine"), JobModel::MachineRole},
                                                {tr("Longest First"), JobModel::LongestRole}};
    for (const auto &order : orders) {
        QAction *action = group->addAction(menu->addAction(order.first, this, [this, role = order.second] {
            m_sorted->setSortRole(role);
            m_sorted->sort(0);
        }));
        action->setCheckable(true);
        action->setChecked(order.second == JobModel::NewestRole);
    }
    popUpOnClick(button, menu);
    return button;
}

void JobList::select(const QStringList &ids)
{
    if (ids.size() == 1 && m_model->indexOf(ids.first()).isValid() &&
        !m_sorted->mapFromSource(m_model->indexOf(ids.first())).isValid())
        m_search->clear();
    QItemSelection selection;
    for (const QString &id : ids) {
        if (const QModelIndex index = m_sorted->mapFromSource(m_model->indexOf(id)); index.isValid())
            selection.select(index, index);
    }
    if (const QModelIndex first = m_sorted->index(0, 0); selection.isEmpty() && first.isValid())
        selection.select(first, first);
    m_view->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    if (!selection.isEmpty())
        m_view->selectionModel()->setCurrentIndex(selection.first().topLeft(), QItemSelectionModel::NoUpdate);
    readSelection();
}

void JobList::clearSelection()
{
    m_view->clearSelection();
}

void JobList::readSelection()
{
    QStringList ids;
    for (const QModelIndex &index : m_view->selectionModel()->selectedRows())
        ids.append(index.data(JobModel::IdRole).toString());
    if (std::exchange(m_selected, ids) != ids)
        emit selectionChanged();
}

void JobList::repaintRows()
{
    m_view->viewport()->update();
}

} // namespace sortie::ui
