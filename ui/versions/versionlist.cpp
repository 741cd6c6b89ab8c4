#include "versions/versionlist.h"

#include "jobs/fetchorder.h"
#include "jobs/origin.h"
#include "support/localised.h"
#include "theme/icons.h"
#include "versions/comparison.h"
#include "versions/registry.h"
#include "workflows/deploy/deployments.h"

#include <QHeaderView>

namespace sortie::ui {

using theme::Color;
using Kind = VersionEntry::Kind;

namespace {

enum Column { NameColumn, TagsColumn, ResultColumn, TimeColumn };
constexpr int idRole = Qt::UserRole;

std::optional<Kind> whyNoVersion(const core::TrackedJob &job)
{
    const bool failedTest = std::ranges::any_of(job.status.steps, [](const protocol::StepStatus &step) {
        return step.name == "test" && step.endedAt > 0 && step.exitCode != 0;
    });
    if (job.status.state == protocol::JobState::Failed && failedTest && !job.isFollower())
        return Kind::TestFailed;
    const bool waits = job.problem || job.status.outputBytes > jobs::automaticFetchBytes;
    return jobs::mayMakeVersion(job) && !job.hasOutputs && waits ? std::optional(Kind::NotDownloaded)
                                                                 : std::nullopt;
}

const QString &idOf(const VersionEntry &entry)
{
    return entry.version.id;
}

QString shortTime(double seconds)
{
    const QDateTime time = QDateTime::fromSecsSinceEpoch(qint64(seconds));
    return time.date() == QDate::currentDate() ? time.toString("HH:mm") : localDay(time);
}

/// The project with the newest entry comes first.
void sortByProject(QList<VersionEntry> &entries)
{
    QHash<QString, double> newest;
    for (const VersionEntry &entry : std::as_const(entries))
        newest[entry.version.project] = std::max(newest[entry.version.project], entry.version.createdAt);
    std::ranges::sort(entries, std::greater(), [&](const VersionEntry &entry) {
        const versions::Version &version = entry.version;
        return std::tuple(newest.value(version.project), version.project, version.createdAt, version.number);
    });
}

} // namespace

VersionList::VersionList(const core::Tracker &tracker)
    : TonedTree("versionList", tr("Versions")), m_tracker(tracker)
{
    setAccessibleDescription(tr("Select several to compare them."));
    setSelectionMode(ExtendedSelection);
    setHeaderLabels({tr("Version"), tr("Tags"), tr("Result"), tr("Made")});
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(TagsColumn, QHeaderView::Stretch);
    for (const auto &[column, width] : {std::pair(NameColumn, 118), {ResultColumn, 104}, {TimeColumn, 58}})
        setColumnWidth(column, width);
    connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (!m_isRebuilding)
            emit changed();
    });
    auto *soon = new QTimer(this);
    soon->setSingleShot(true);
    connect(soon, &QTimer::timeout, this, &VersionList::refresh);
    const auto schedule = [this, soon] {
        if (!soon->isActive())
            soon->start(100);
    };
    connect(&tracker, &core::Tracker::updated, this, schedule);
    connect(&tracker, &core::Tracker::versionsChanged, this, schedule);
    refresh();
}

void VersionList::refresh()
{
    const QMap<QString, versions::Version> &records = m_tracker.modelVersions();
    QList<VersionEntry> unmade;
    QStringList serving;
    for (const core::TrackedJob &job : m_tracker.jobs()) {
        if (job.isService() && job.status.healthy && !job.isFinished())
            serving.append(core::versionOf(job));
        else if (const std::optional<Kind> kind = whyNoVersion(job); kind && !records.contains(job.id))
            unmade.append({*kind, {.id = job.id, .project = job.name(), .createdAt = job.status.endedAt}});
    }
    if (records == m_versions && serving == m_serving && std::ranges::equal(unmade, m_unmade, {}, idOf, idOf))
        return;
    m_versions = records;
    m_serving = serving;
    m_entries = m_unmade = unmade;
    for (const versions::Version &version : versions::listed(records.values()))
        m_entries.append({Kind::Version, version});
    sortByProject(m_entries);
    rebuild();
}

void VersionList::rebuild()
{
    QStringList ids;
    for (const QTreeWidgetItem *row : selectedItems())
        ids.append(row->data(0, idRole).toString());
    m_isRebuilding = true;
    clear();
    for (auto first = m_entries.cbegin(); first != m_entries.cend();) {
        QList<versions::Version> project;
        for (auto entry = first;
             entry != m_entries.cend() && entry->version.project == first->version.project; ++entry)
            project.append(entry->version);
        const QString metric = versions::headlineMetric(project);
        QTreeWidgetItem *heading = addHeading({first->version.project, {}, metric});
        heading->setText(ResultColumn, QString(metric).remove(QRegularExpression("^metrics/")));
        heading->setFont(ResultColumn, theme::font(theme::Text::Caption));
        setTone(heading, ResultColumn, Color::Muted);
        for (const auto last = first + project.size(); first != last; ++first)
            addEntry(*first, metric);
    }
    restoreSelection(ids);
}

void VersionList::addEntry(const VersionEntry &entry, const QString &metric)
{
    const versions::Version &version = entry.version;
    const QString result =
        version.metrics.contains(metric) ? versions::formatMetric(version.metrics[metric]) : QString();
    QTreeWidgetItem *row = addRow({tr("Version %1").arg(version.number), version.tags.join(", "), result,
                                   shortTime(version.createdAt)});
    row->setData(0, idRole, version.id);
    row->setIcon(NameColumn, theme::icon("file", Color::Muted));
    setTone(row, TagsColumn, Color::Accent);
    setTone(row, TimeColumn, Color::Muted);
    if (entry.kind != Kind::Version) {
        const bool failed = entry.kind == Kind::TestFailed;
        row->setIcon(NameColumn,
                     failed ? theme::icon("error", Color::Error) : theme::icon("download", Color::Muted));
        setCell(row, NameColumn, tr("No version"), Color::Muted);
        setCell(row, ResultColumn, failed ? tr("Test failed") : tr("Not fetched"),
                failed ? Color::Error : Color::Muted);
    } else if (m_serving.contains(version.name())) {
        row->setIcon(NameColumn, theme::icon("serve", Color::Success));
        row->setToolTip(NameColumn, tr("It is deployed, and serving"));
        row->setData(NameColumn, Qt::AccessibleDescriptionRole, row->toolTip(NameColumn));
    }
}

void VersionList::restoreSelection(const QStringList &ids)
{
    const bool hasCome = std::ranges::count(m_entries, m_wanted, idOf) > 0;
    const QStringList wanted = hasCome ? QStringList{std::exchange(m_wanted, {})} : ids;
    m_isRebuilding = true;
    clearSelection();
    QList<QTreeWidgetItem *> rows;
    for (int index = 0; index < topLevelItemCount(); ++index) {
        if (wanted.contains(topLevelItem(index)->data(0, idRole).toString()))
            rows.append(topLevelItem(index));
    }
    if (rows.isEmpty() && topLevelItemCount() > 1)
        rows.append(topLevelItem(1));
    setCurrentItem(rows.value(0), 0, QItemSelectionModel::NoUpdate);
    for (QTreeWidgetItem *row : std::as_const(rows))
        row->setSelected(true);
    m_isRebuilding = false;
    emit changed();
}

void VersionList::select(const QString &id)
{
    refresh();
    m_wanted = id;
    restoreSelection({});
}

QList<VersionEntry> VersionList::selected() const
{
    QSet<QString> ids;
    for (const QTreeWidgetItem *row : selectedItems())
        ids.insert(row->data(0, idRole).toString());
    QList<VersionEntry> found;
    for (const VersionEntry &entry : m_entries) {
        if (ids.contains(entry.version.id))
            found.prepend(entry);
    }
    return found;
}

} // namespace sortie::ui
