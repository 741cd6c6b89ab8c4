#include "jobs/jobmodel.h"

#include "jobs/jobwording.h"
#include "widgets/controls.h"

namespace sortie::ui {

JobModel::JobModel(const app::Tracker &tracker, QObject *parent)
    : QAbstractListModel(parent), m_tracker(tracker)
{
    connect(&tracker, &app::Tracker::aboutToChangeList, this, &JobModel::beginResetModel);
    connect(&tracker, &app::Tracker::listChanged, this, &JobModel::endResetModel);
    connect(&tracker, &app::Tracker::jobChanged, this,
            [this](const QString &id) { emit dataChanged(indexOf(id), indexOf(id)); });
}

int JobModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_tracker.jobs().size());
}

QModelIndex JobModel::indexOf(const QString &id) const
{
    const app::TrackedJob *job = m_tracker.find(id);
    return job ? index(int(job - m_tracker.jobs().constData())) : QModelIndex();
}

QVariant JobModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const app::TrackedJob &job = m_tracker.jobs().at(index.row());
    switch (role) {
    case Qt::DisplayRole:
    case SearchRole:
        return QStringList{job.name(), job.id, stateName(job), targetName(job.target), parametersOf(job)}
            .join(' ');
    case Qt::ToolTipRole:
        return plainToolTip((job.name() + "  " + job.id + '\n' + parametersOf(job)).trimmed());
    case IdRole:
        return job.id;
    case NewestRole:
        return index.row();
    case NameRole:
        return job.name().toCaseFolded();
    case StateRole:
        return int(job.status.state);
    case LongestRole:
        return -job.seconds();
    case MachineRole:
        return job.target;
    default:
        return {};
    }
}

} // namespace sortie::ui
