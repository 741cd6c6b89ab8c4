#include "widgets/filewatch.h"

#include <QFileInfo>

namespace sortie::ui {

namespace {

constexpr int settleMilliseconds = 50;
constexpr int pollMilliseconds = 400;

} // namespace

FileWatch::FileWatch(QString path, QObject *parent) : QObject(parent), m_path(std::move(path))
{
    m_timer.setSingleShot(true);
    const auto schedule = [this] {
        if (!m_timer.isActive())
            m_timer.start(settleMilliseconds);
    };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, schedule);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, schedule);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        arm();
        emit changed();
    });
    if (!m_path.isEmpty())
        arm();
}

void FileWatch::arm()
{
    // A replaced file takes its watch with it, and a missing one is awaited in its folder.
    const QStringList watched = m_watcher.files() + m_watcher.directories();
    const QFileInfo file(m_path);
    const QString target = file.exists() ? m_path : file.absolutePath();
    if (watched.contains(target))
        return;
    if (!watched.isEmpty())
        m_watcher.removePaths(watched);
    const bool isWatched = QFileInfo::exists(target) && m_watcher.addPath(target);
    if (!isWatched || (target != m_path && QFileInfo::exists(m_path)))
        m_timer.start(pollMilliseconds);
}

} // namespace sortie::ui
