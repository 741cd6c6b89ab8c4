#pragma once

#include "agent/job/jobfolder.h"

#include <functional>
#include <map>
#include <vector>

namespace sortie::agent {

struct KnownJob {
    JobFolder folder;
    protocol::JobRequest request;
    protocol::JobStatus status;

    /// It is queued or running, whichever client launched it.
    [[nodiscard]] bool isActive() const { return !isFinal(status.state); }
    /// It may still need caches that it has not locked yet.
    [[nodiscard]] bool isStaging() const;
};

/// The machine's jobs at one moment, which tell what is in use where no lock does.
class Census {
public:
    enum class Scope { All, Active };
    using Test = std::function<bool(const KnownJob &)>;

    /// `asker` is the id of a job that is making room for itself.
    Census(Home home, std::string asker, Scope scope = Scope::All);

    [[nodiscard]] const Home &home() const { return m_home; }
    [[nodiscard]] const std::vector<KnownJob> &jobs() const { return m_jobs; }
    [[nodiscard]] const KnownJob *find(const std::string &id) const;
    /// False if a job's request cannot be read, so that there is no telling what it needs.
    [[nodiscard]] bool isComplete() const { return m_isComplete; }

    /// An active job whose request cannot be read passes any test.
    [[nodiscard]] bool anyActive(const Test &test) const;
    /// Leaves out the asker, which can fetch again what it turns out to need. One on a Slurm node may have no
    /// internet, and so counts.
    [[nodiscard]] bool anyOtherActive(const Test &test) const;
    /// The active jobs as they are now, for a last look before something is deleted.
    [[nodiscard]] Census again() const { return {m_home, m_asker, Scope::Active}; }

    /// The name of the last job that used a store. Without one, a project's store goes by its folder's name,
    /// and an input's belongs to no project.
    [[nodiscard]] std::string projectOf(const std::string &store) const;

private:
    Home m_home;
    std::string m_asker;
    std::vector<KnownJob> m_jobs; ///< By id.
    std::map<std::string, std::pair<double, std::string>> m_projects;
    bool m_isComplete = true;
    bool m_hasUnknownUser = false;
};

/// The stores in "projects" or "inputs", such as "inputs/coco-1f2e3d4c". Sortie's folder may be one that the
/// user keeps other things in, which are none of these.
std::vector<std::string> storesIn(const Home &home, const std::string &kind);

/// Whether the text is hexadecimal and this long.
bool isHex(std::string_view text, std::size_t size);

} // namespace sortie::agent
