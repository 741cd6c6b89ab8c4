#include "jobs/outages.h"

#include "base/wait.h"
#include "jobs/context.h"
#include "support/localised.h"
#include "support/logging.h"
#include "support/text.h"

namespace sortie::jobs {

using namespace std::chrono_literals;

std::chrono::seconds transferPatience()
{
    bool isSet = false;
    const int seconds = qEnvironmentVariableIntValue("SORTIE_TRANSFER_PATIENCE", &isSet);
    return isSet ? std::chrono::seconds(seconds) : 30min;
}

Outages::Outages(const link::Transfer &transfer, bool wasConnected)
    : m_noting(transfer), m_wasConnected(wasConnected)
{
    m_noting.progress = [this, progress = transfer.progress](std::uint64_t done, std::uint64_t total) {
        m_position = {done, total};
        progress(done, total);
    };
}

Result<void> Outages::waitAfter(const Error &error)
{
    m_wasConnected |= error.code == ErrorCode::Disconnected;
    if (!isConnectionProblem(error) || !m_wasConnected)
        return error;
    const auto now = std::chrono::steady_clock::now();
    if (m_position && m_stops.insert(*m_position).second)
        m_failures = 0;
    if (m_failures++ == 0) { // A connection that was merely cut is made again at once.
        m_firstFailure = now;
        return {};
    }
    if (!m_noting.onOutage)
        return error;
    if (now - m_firstFailure >= transferPatience())
        return Error{ErrorCode::Unreachable,
                     error.message + ' ' +
                         Tr::tr("Sortie stopped trying after %1. What has arrived is kept for the next try.")
                             .arg(localDuration(double(transferPatience().count()))),
                     error.detail};
    if (m_failures == 2) {
        logError(linkLog(), "A transfer waits for the connection", error);
        // Its own remedy, such as to check the address, is seldom the one for an address that has just
        // worked.
        m_noting.onOutage({error.code, Tr::tr("The connection was lost.") + ' ' + waitingForConnection(),
                           QString(error.message).toStdString()});
    }
    if (!sleepFor(std::min<std::chrono::milliseconds>(125ms * (1 << std::min(m_failures, 7)), 10s),
                  m_noting.stop))
        return cancelledError();
    return {};
}

Message waitingForConnection()
{
    return Tr::tr("Sortie keeps trying, and will go on where it stopped.");
}

} // namespace sortie::jobs
