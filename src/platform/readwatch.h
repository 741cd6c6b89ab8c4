#pragma once

#include "platform/fd.h"

#include <functional>
#include <map>
#include <set>
#include <thread>

namespace sortie {

/// Notes what any process on this machine opens below a folder, for as long as it lives.
class ReadWatch {
public:
    /// Paths are relative to the root, which is "" itself.
    struct Opened {
        std::set<std::string> files;
        std::set<std::string> folders;
    };

    /// `isWatched` is asked about each folder that exists now.
    ReadWatch(std::string root, const std::function<bool(const std::string &)> &isWatched);

    /// Where the kernel could not tell of everything, all that was watched counts as opened.
    Opened finish();

private:
    void readEvents();

    std::string m_root;
    Fd m_events;
    std::vector<std::string> m_watched;
    std::map<int, std::string> m_folders; ///< By watch.
    Opened m_opened;
    bool m_isComplete = true;
    std::jthread m_reader;
};

} // namespace sortie
