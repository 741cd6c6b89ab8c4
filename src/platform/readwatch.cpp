#include "platform/readwatch.h"

#include "platform/files.h"
#include "platform/posix/walk.h"

#include <array>
#include <cstring>
#include <sys/inotify.h>
#include <unistd.h>

namespace sortie {

static std::string joined(const std::string &folder, const std::string &name)
{
    return folder.empty() ? name : folder + "/" + name;
}

ReadWatch::ReadWatch(std::string root, const std::function<bool(const std::string &)> &isWatched)
    : m_root(std::move(root)), m_events(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)), m_watched{""}
{
    walkTree(m_root, [&](const std::string &path, const struct stat &status) {
        const bool goesInside = S_ISDIR(status.st_mode) && isWatched(path);
        if (goesInside)
            m_watched.push_back(path);
        return goesInside;
    });
    for (const std::string &folder : m_watched) {
        const int watch = ::inotify_add_watch(m_events.get(), (m_root + "/" + folder).c_str(), IN_OPEN);
        m_isComplete = m_isComplete && watch >= 0;
        m_folders[watch] = folder;
    }
    // The kernel's queue holds only some thousands of events.
    if (m_isComplete) {
        m_reader = std::jthread([this](const std::stop_token &stop) {
            while (waitUntilReadable(m_events.get(), stop))
                readEvents();
        });
    }
}

void ReadWatch::readEvents()
{
    std::array<char, 65536> buffer{};
    for (ssize_t count = 0; (count = ::read(m_events.get(), buffer.data(), buffer.size())) > 0;) {
        for (std::size_t at = 0; at < std::size_t(count);) {
            inotify_event event{};
            std::memcpy(&event, buffer.data() + at, sizeof event);
            const std::string name = event.len > 0 ? buffer.data() + at + sizeof event : "";
            at += sizeof event + event.len;
            if ((event.mask & IN_Q_OVERFLOW) != 0)
                m_isComplete = false;
            else if ((event.mask & IN_OPEN) != 0 && name.empty())
                m_opened.folders.insert(m_folders[event.wd]);
            else if ((event.mask & IN_OPEN) != 0 && (event.mask & IN_ISDIR) == 0)
                m_opened.files.insert(joined(m_folders[event.wd], name));
        }
    }
}

ReadWatch::Opened ReadWatch::finish()
{
    m_reader = {};
    readEvents();
    m_events.close();
    for (const std::string &folder : m_isComplete ? std::vector<std::string>() : m_watched) {
        m_opened.folders.insert(folder);
        for (const std::string &name : listFolder(m_root + "/" + folder))
            m_opened.files.insert(joined(folder, name));
    }
    return std::move(m_opened);
}

} // namespace sortie
