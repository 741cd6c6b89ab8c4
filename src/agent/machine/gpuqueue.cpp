#include "agent/machine/gpuqueue.h"

#include "base/files.h"
#include "base/lock.h"

#include <algorithm>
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
    std::array<char, 256> host{};
    ::gethostname(host.data(), host.size() - 1);
    return home.path("gpus/line-") + host.data() + "/";
}

bool isReserved(const Home &home, const Gpu &gpu)
{
    return isLocked(lockOf(home, gpu));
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

std::vector<Gpu> GpuQueue::tryReserve(const std::vector<Gpu> &gpus, std::size_t count)
{
    if (Result<Fd> ticket = m_ticket ? Error{} : tryLock(lineFolder(m_home) + m_ticketName))
        m_ticket = std::move(*ticket);
    if (!isFirstInLine())
        return {};
    std::vector<Gpu> chosen;
    std::vector<Fd> locks;
    for (const Gpu &gpu : gpus) {
        if (Result<Fd> lock = gpu.busy || chosen.size() == count ? Error{} : tryLock(lockOf(m_home, gpu))) {
            chosen.push_back(gpu);
            locks.push_back(std::move(*lock));
        }
    }
    if (chosen.size() < count)
        return {};
    m_reservations = std::move(locks);
    leaveLine();
    return chosen;
}

} // namespace sortie::agent
