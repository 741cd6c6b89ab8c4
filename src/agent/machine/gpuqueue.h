#pragma once

#include "agent/job/home.h"
#include "platform/fd.h"
#include "protocol/messages.h"

namespace sortie::agent {

/// Whether a job holds it, or a share of it.
bool isReserved(const Home &home, const protocol::Gpu &gpu);

/// A job's place in the line for GPUs, and then its hold on them. Both are locks, so they end with the job's
/// process.
class GpuQueue {
public:
    GpuQueue(Home home, const std::string &jobId);
    GpuQueue(const GpuQueue &) = delete;
    ~GpuQueue();

    /// Reserves `count` of the GPUs if that many are free and no job has waited longer; else returns none.
    /// It takes the idlest. A `share` below 1 is of one GPU, and goes first to one that is shared already.
    std::vector<protocol::Gpu> tryReserve(std::vector<protocol::Gpu> gpus, std::size_t count, double share);

private:
    [[nodiscard]] bool isFirstInLine() const;
    void leaveLine();

    Home m_home;
    std::string m_ticketName;
    Fd m_ticket;
    std::vector<Fd> m_reservations;
};

} // namespace sortie::agent
