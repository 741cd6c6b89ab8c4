#include "agent/machine/gpuqueue.h"

#include "agent/machine/network.h"
#include "platform/files.h"
#include "platform/lock.h"

#include <algorithm>
#include <cmath>
#include <fcntl.h>
#include <unistd.h>

namespace sortie::agent {

using protocol::Gpu;

static std::string lockOf(const Home &home, const Gpu &gpu)
{
    // By UUID, since machines may share one home folder.
    return home.path("gpus/" + std::string(fileNameOf(gpu.uuid)) + "-" + std::to_string(gpu.index));
}

static std::string lineFolder(const Home &home)
{
    return home.path("gpus/line-") + hostName() + "/";
}

/// A job with a share holds the GPU's lock in common with others, and a lock on one byte of this file for
/// each thousandth that is its own.
static std::string sharesOf(const Home &home, const Gpu &gpu)
{
    return lockOf(home, gpu) + ".shares";
}

static bool isShared(const Home &home, const Gpu &gpu)
{
    const Result<Fd> file = openFile(sharesOf(home, gpu), O_RDONLY);
    struct flock any{.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return file && ::fcntl(file->get(), F_OFD_GETLK, &any) == 0 && any.l_type != F_UNLCK;
}

static Result<Fd> tryLockShare(const Home &home, const Gpu &gpu, double share)
{
    constexpr int parts = 1000;
    SORTIE_LET(file, openFile(sharesOf(home, gpu), O_RDWR | O_CREAT));
    int lacking = std::max(1, int(std::floor(share * parts + 1e-6)));
    for (int part = 0; part < parts && lacking > 0; ++part) {
        struct flock byte{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = part, .l_len = 1};
        lacking -= ::fcntl(file.get(), F_OFD_SETLK, &byte) == 0 ? 1 : 0;
    }
    if (lacking > 0)
        return Error{ErrorCode::Busy};
    return std::move(file);
}

bool isReserved(const Home &home, const Gpu &gpu)
{
    return isLocked(lockOf(home, gpu)) || isShared(home, gpu);
}

GpuQueue::GpuQueue(Home home, const std::string &jobId)
    : m_home(std::move(home)), m_ticketName(std::to_string(unixTime()) + "-" + jobId)
{
    logIfFailed(makeFolders(lineFolder(m_home)));
}

GpuQueue::~GpuQueue()
{
    leaveLine();
}

void GpuQueue::leaveLine()
{
    ::unlink((lineFolder(m_home) + m_ticketName).c_str());
    m_ticket.close();
}

bool GpuQueue::isFirstInLine() const
{
    const std::string line = lineFolder(m_home);
    return std::ranges::none_of(listFolder(line), [&](const std::string &name) {
        return name < m_ticketName && isLocked(line + name);
    });
}

std::vector<Gpu> GpuQueue::tryReserve(std::vector<Gpu> gpus, std::size_t count, double share)
{
    if (Result<Fd> ticket = m_ticket ? Error{} : tryLock(lineFolder(m_home) + m_ticketName))
        m_ticket = std::move(*ticket);
    if (!isFirstInLine())
        return {};
    // In coarse steps, so that GPUs that are much alike keep their order.
    std::ranges::stable_sort(gpus, {}, [](const Gpu &gpu) {
        return std::pair(int(gpu.usePercent / 25), -std::lround((gpu.memoryMib - gpu.usedMib) / 1024));
    });
    const bool isShare = share < 1;
    if (isShare) {
        // What keeps a shared GPU busy is the other shares.
        const auto rest =
            std::ranges::stable_partition(gpus, [&](const Gpu &gpu) { return isShared(m_home, gpu); });
        std::for_each(gpus.begin(), rest.begin(), [](Gpu &gpu) { gpu.busy = false; });
    }
    std::vector<Gpu> chosen;
    std::vector<Fd> locks;
    for (const Gpu &gpu : gpus) {
        if (gpu.busy || chosen.size() == count)
            continue;
        Result<Fd> lock = tryLock(lockOf(m_home, gpu), isShare ? LockMode::Shared : LockMode::Exclusive);
        Result<Fd> part = lock && isShare ? tryLockShare(m_home, gpu, share) : Fd();
        if (lock && part) {
            chosen.push_back(gpu);
            locks.push_back(std::move(*lock));
            locks.push_back(std::move(*part));
        }
    }
    std::ranges::stable_sort(chosen, {}, &Gpu::index);
    if (chosen.size() < count)
        return {};
    m_reservations = std::move(locks);
    leaveLine();
    return chosen;
}

} // namespace sortie::agent
