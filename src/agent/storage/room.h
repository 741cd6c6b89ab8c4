#pragma once

#include "agent/job/ending.h"
#include "agent/job/home.h"

#include <cstdint>

namespace sortie::agent {

/// Makes room on the agent's disk by deleting caches that nothing is using: first the idle copies, then the
/// rest, and of each the longest unused first. While there is room, it costs one question to the disk.
class Room {
public:
    /// For a need whose size is not known.
    static constexpr std::uint64_t all = UINT64_MAX;

    /// `dropWorkspace` is Workspace::dropIfIdle(). `asker` is the id of the job that needs the room, if any.
    Room(Home home, void (*dropWorkspace)(const Home &, const std::string &), std::string asker = {})
        : m_home(std::move(home)), m_dropWorkspace(dropWorkspace), m_asker(std::move(asker))
    {
    }

    /// Sees to it that `bytes` are free, and returns how many are. Where even all the caches would not be
    /// enough, it deletes none, and returns how many would then be free.
    std::uint64_t make(std::uint64_t bytes) const; // NOLINT(modernize-use-nodiscard)
    /// Leaves a job that is about to run some room to write in: a tenth of the disk, and at most 2 GB.
    void keepReserve() const;

    /// After a write has failed for lack of space, which under a quota does not show in the free space.
    /// Returns whether it freed anything.
    [[nodiscard]] bool giveWay() const { return release(1, false) > 0; }

    /// Repeats work that can go on where it stopped, for as long as it fills the disk and a cache gives way.
    template <typename Work>
    auto retrying(const Work &work) const
    {
        for (;;) {
            if (auto result = work(); result || result.error().code != ErrorCode::DiskFull || !giveWay())
                return result;
        }
    }

    /// Repeats a step once, if it filled the disk and caches gave way. Such a step starts from its beginning,
    /// so they give way generously.
    template <typename Step>
    Outcome retryingStep(const Step &step) const
    {
        const Outcome outcome = step();
        return outcome && giveWayAfter(*outcome) ? step() : outcome;
    }

private:
    /// Returns how much it freed or, if it is to be `wholly` and cannot be, how much it could.
    [[nodiscard]] std::uint64_t release(std::uint64_t bytes, bool wholly) const;
    [[nodiscard]] std::uint64_t approach(std::uint64_t freeBytes) const;
    [[nodiscard]] bool giveWayAfter(const Ending &ending) const;

    Home m_home;
    void (*m_dropWorkspace)(const Home &, const std::string &);
    std::string m_asker;
};

} // namespace sortie::agent
