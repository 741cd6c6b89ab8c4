#include "jobs/jobmodel.h"

#include "jobs/jobwording.h"
#include "jobs/sweepwording.h"
#include "support/text.h"
#include "widgets/controls.h"

namespace sortie::ui {

using protocol::JobState;

/// A job or a sweep, with what it is sorted by.
struct JobModel::Entry {
    QString id;
    double createdAt = 0;
    const core::TrackedJob *job = nullptr;
    QStringList trials;
    std::pair<double, QString> key;
};

namespace {

std::pair<double, QString> keyOf(const store::Job &job, JobModel::Order order)
{
    switch (order) {
    case JobModel::Order::Name:
        return {0, job.name().toCaseFolded()};
    case JobModel::Order::State:
        return {double(job.status.state), {}};
    case JobModel::Order::Machine:
        return {0, job.target};
    default:
        return {-job.seconds(), {}};
    }
}

store::Job asJob(const core::Sweep &sweep)
{
    return {.target = sweep.target,
            .request = {.name = sweep.name.toStdString()},
            .status = {.state = jobStateOf(sweep), .startedAt = sweep.createdAt, .endedAt = sweep.endedAt}};
}

} // namespace

JobModel::JobModel(const core::Tracker &tracker, QObject *parent)
    : QAbstractListModel(parent), m_tracker(tracker)
{
    m_rearrangeSoon.setSingleShot(true);
    m_rearrangeSoon.setInterval(500);
    connect(&m_rearrangeSoon, &QTimer::timeout, this, &JobModel::rearrange);
    connect(&tracker, &core::Tracker::listChanged, this, &JobModel::rearrange);
    connect(&tracker, &core::Tracker::jobChanged, this, &JobModel::showChange);
    connect(&tracker, &core::Tracker::sweepChanged, this, [this](const QString &id) {
        m_sweepIds.contains(id) == m_tracker.sweeps().contains(id) ? showChange(id) : rearrange();
    });
    rearrange();
}

int JobModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

QModelIndex JobModel::indexOf(const QString &id) const
{
    return index(int(m_rows.indexOf(id)));
}

QVariant JobModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const QString &id = m_rows.at(index.row());
    if (role == IdRole)
        return id;
    if (role == Qt::DisplayRole)
        return textOf(id);
    if (role != Qt::ToolTipRole)
        return {};
    if (const core::TrackedJob *job = m_tracker.find(id))
        return plainToolTip((job->name() + "  " + id + '\n' + parametersOf(*job)).trimmed());
    const auto found = sweep(id);
    return found ? plainToolTip(found->name + "  " + id + '\n' + searchOf(*found)) : QVariant();
}

const core::Sweep *JobModel::sweep(const QString &id) const
{
    const auto found = m_tracker.sweeps().constFind(id);
    return found == m_tracker.sweeps().cend() ? nullptr : &*found;
}

bool JobModel::isOpen(const QString &sweep) const
{
    return m_open.contains(sweep) || !m_search.isEmpty();
}

QString JobModel::textOf(const QString &id) const
{
    QString &text = m_texts[id];
    if (!text.isEmpty())
        return text;
    if (const core::TrackedJob *job = m_tracker.find(id))
        text =
            QStringList{job->name(), id, stateName(*job), targetName(job->target), parametersOf(*job)}.join(
                ' ');
    else if (const auto found = sweep(id))
        text =
            QStringList{found->name, tr("Sweep"), id, stateName(*found), targetName(found->target)}.join(' ');
    return text;
}

bool JobModel::matches(const QString &id) const
{
    return m_search.isEmpty() || textOf(id).contains(m_search, Qt::CaseInsensitive);
}

void JobModel::setOrder(Order order)
{
    m_order = order;
    rearrange();
}

void JobModel::setSearch(const QString &text)
{
    m_search = text;
    rearrange();
}

void JobModel::setOpen(const QString &sweep, bool open)
{
    if (open)
        m_open.insert(sweep);
    else
        m_open.remove(sweep);
    rearrange();
    showChange(sweep);
}

void JobModel::reveal(const QString &id)
{
    const core::TrackedJob *job = m_tracker.find(id);
    if (!job || m_rows.contains(id))
        return;
    m_revealed = id;
    if (!job->request.sweep.empty())
        m_open.insert(toQt(job->request.sweep));
    rearrange();
}

void JobModel::showChange(const QString &id)
{
    m_texts.remove(id);
    if (const QModelIndex row = indexOf(id); row.isValid())
        emit dataChanged(row, row);
    if ((m_order != Order::Newest || !m_search.isEmpty()) && !m_rearrangeSoon.isActive())
        m_rearrangeSoon.start();
}

std::vector<JobModel::Entry> JobModel::collect()
{
    std::vector<Entry> entries;
    QHash<QString, std::size_t> sweeps;
    m_sweepIds.clear();
    for (const core::Sweep &one : m_tracker.sweeps()) {
        m_sweepIds.insert(one.id);
        sweeps.insert(one.id, entries.size());
        entries.push_back({one.id, one.createdAt});
    }
    entries.reserve(entries.size() + std::size_t(m_tracker.jobs().size()));
    for (const core::TrackedJob &job : m_tracker.jobs()) {
        if ((job.isFollower() || job.isService()) && job.id != m_revealed)
            continue;
        if (const auto group = sweeps.constFind(toQt(job.request.sweep)); group != sweeps.cend())
            entries[*group].trials.append(job.id);
        else
            entries.push_back({job.id, job.createdAt, &job});
    }
    return entries;
}

void JobModel::sort(std::vector<Entry> &entries) const
{
    const auto firstJob =
        std::ranges::find_if(entries, [](const Entry &entry) { return entry.job != nullptr; });
    std::ranges::sort(entries.begin(), firstJob, std::greater(), &Entry::createdAt);
    std::ranges::inplace_merge(entries, firstJob, std::greater(), &Entry::createdAt);
    if (m_order == Order::Newest)
        return;
    for (Entry &entry : entries)
        entry.key = entry.job ? keyOf(*entry.job, m_order) : keyOf(asJob(*sweep(entry.id)), m_order);
    std::ranges::stable_sort(entries, {}, &Entry::key);
}

void JobModel::rearrange()
{
    std::vector<Entry> entries = collect();
    sort(entries);
    m_isEmpty = entries.empty();
    QStringList rows;
    for (Entry &entry : entries) {
        entry.trials.removeIf([&](const QString &trial) { return !isOpen(entry.id) || !matches(trial); });
        if (!entry.trials.isEmpty() || matches(entry.id))
            rows << entry.id << entry.trials;
    }
    if (rows == m_rows)
        return;
    emit aboutToRearrange();
    replaceRows(rows);
    emit rearranged();
}

/// What stays at either end is left alone, so a new job disturbs neither the selection nor the scrolling.
void JobModel::replaceRows(const QStringList &rows)
{
    const auto head = int(std::ranges::mismatch(rows, m_rows).in1 - rows.begin());
    const auto tail =
        int(std::mismatch(rows.rbegin(), rows.rend() - head, m_rows.crbegin(), m_rows.crend() - head).first -
            rows.rbegin());
    if (const int end = int(m_rows.size()) - tail; end > head) {
        beginRemoveRows({}, head, end - 1);
        m_rows.remove(head, end - head);
        endRemoveRows();
    }
    if (const int end = int(rows.size()) - tail; end > head) {
        beginInsertRows({}, head, end - 1);
        m_rows = rows;
        endInsertRows();
    }
}

} // namespace sortie::ui
