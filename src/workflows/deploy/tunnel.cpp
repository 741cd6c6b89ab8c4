#include "workflows/deploy/tunnel.h"

#include "base/wait.h"
#include "link/remotestream.h"
#include "protocol/service.h"
#include "support/text.h"

namespace sortie::core {

namespace {

using Stream = std::shared_ptr<link::RemoteStream>;

/// Finds the serving job anew for each connection. Its agent lets one in only to a version that has been
/// healthy, so the stored statuses need not be up to date.
class Router {
public:
    explicit Router(QString name) : m_name(std::move(name)) {}

    Result<Stream> open(jobs::Context &context, const std::stop_token &stop)
    {
        Result<Stream> stream = tryJobs(context, false, stop);
        // One version may just have handed over to the next.
        for (int attempt = 0; attempt < 3 && !stream && stream.error().code == ErrorCode::NotFound;
             ++attempt) {
            sleepFor(std::chrono::milliseconds(200 * attempt), stop);
            stream = tryJobs(context, true, stop);
        }
        return stream;
    }

private:
    Result<QList<store::Job>> runningJobs(jobs::Context &context, bool mustBeFresh)
    {
        const std::scoped_lock lock(m_mutex);
        if (mustBeFresh || std::abs(unixTime() - m_readAt) > 2) {
            const Result<Deployment> found = findDeployment(context.store(), m_name);
            if (!found && found.error().code != ErrorCode::NotFound)
                return found.error();
            m_jobs = found ? found->jobs : QList<store::Job>();
            m_jobs.removeIf([](const store::Job &job) {
                return job.isFinished() || job.status.state == protocol::JobState::Uploading;
            });
            m_readAt = unixTime();
        }
        return m_jobs;
    }

    Result<Stream> tryJobs(jobs::Context &context, bool mustBeFresh, const std::stop_token &stop)
    {
        SORTIE_LET(running, runningJobs(context, mustBeFresh));
        Result<Stream> stream =
            makeError(ErrorCode::NotFound, Tr::tr("The deployment %1 is not running.").arg(m_name));
        for (auto job = running.begin(); job != running.end() && !stream; ++job) {
            const auto agent = context.connect(job->targetId(), jobs::Asking::Never, stop);
            stream =
                agent ? link::RemoteStream::open(*agent, protocol::OpenService{job->id.toStdString()}, stop)
                      : agent.error();
        }
        return stream;
    }

    QString m_name;
    std::mutex m_mutex;
    QList<store::Job> m_jobs;
    double m_readAt = 0;
};

} // namespace

Result<jobs::PortForward> openTunnelNear(const QString &name, int wantedPort)
{
    return jobs::PortForward::listen(wantedPort, [router = std::make_shared<Router>(name)](
                                                     jobs::Context &context, const std::stop_token &stop) {
        return router->open(context, stop);
    });
}

Result<jobs::PortForward> openTunnel(const Deployment &deployment, int localPort)
{
    const store::Job &job = deployment.current();
    // The service's number is left alone where a version on this computer may yet want it.
    const bool mayBeWanted = !deployment.serving() ||
                             std::ranges::count(deployment.jobs, jobs::localTarget, &store::Job::target) > 0;
    const int wanted = localPort != 0 ? localPort : mayBeWanted ? 0 : job.request.service.port;
    SORTIE_LET(forward, openTunnelNear(deployment.name, wanted));
    if (localPort != 0 && forward.localPort() != localPort)
        return makeError(ErrorCode::Busy,
                         Tr::tr("Port %1 on this computer is in use. Choose another.").arg(localPort));
    return forward;
}

QString loopbackUrl(int port)
{
    return "http://127.0.0.1:" + QString::number(port);
}

} // namespace sortie::core
