#include "targets/slurm/login.h"

#include "base/log.h"
#include "base/textutil.h"
#include "jobs/context.h"
#include "link/remotestream.h"
#include "platform/process.h"
#include "platform/socket.h"
#include "support/text.h"
#include "targets/hostid.h"

#include <thread>

namespace sortie::slurm {

using link::RemoteStream;
using protocol::OpenShell;

namespace {

constexpr int commandNotFound = 127;

class StreamPipe : public link::Pipe {
public:
    StreamPipe(std::shared_ptr<RemoteStream> stream, SocketPair sockets)
        : Pipe(std::move(sockets.near)), m_far(std::move(sockets.far)), m_errors(makeMemoryFile()),
          m_carrier([this, stream = std::move(stream)](const std::stop_token &stop) {
              const int far = m_far.get();
              const std::stop_callback interrupt(stop, [this] { shutDown(m_far); });
              debugIfFailed(stream->bridge(far, far, m_errors.get(), stop));
              shutDown(m_far);
          })
    {
    }

    [[nodiscard]] std::string errorOutput() const override
    {
        return readAt(m_errors.get(), 0, 64 * kibibyte).valueOr({});
    }

private:
    Fd m_far;
    Fd m_errors;
    std::jthread m_carrier;
};

} // namespace

Result<Login> loginTo(jobs::Context &context, const QString &host, jobs::Asking asking,
                      const std::stop_token &stop)
{
    SORTIE_LET(agent, context.connect(jobs::hostId(host), asking, stop));
    return Login{host, agent, stop};
}

Result<Login::Reply> Login::run(const QString &script) const
{
    // On standard input, since the user's own shell may be one that quotes in another way.
    SORTIE_LET(stream, RemoteStream::open(agent, OpenShell{.command = "exec sh"}, stop));
    SORTIE_TRY(stream->write("{\n" + script.toStdString() + "\n} </dev/null; exit\n", stop));
    std::string out;
    std::string err;
    protocol::StreamData last;
    while (!last.ended) {
        SORTIE_LET(data, stream->read(stop));
        last = data.reply;
        (last.isErrorOutput ? err : out) += data.body;
    }
    if (last.exitCode == commandNotFound)
        return makeError(
            ErrorCode::NotFound,
            Tr::tr("%1 has no Slurm on the PATH of your login shell. Name the cluster's login node, or "
                   "load its Slurm module in your ~/.profile there.")
                .arg(name));
    if (last.exitCode != 0 && contains(err, "Unable to contact slurm controller"))
        return makeError(ErrorCode::Unreachable,
                         Tr::tr("Slurm's controller does not answer on %1. Try again later.").arg(name));
    return Reply{last.exitCode, toQt(out), toQt(plainText(err)).trimmed()};
}

Result<QString> Login::output(const QString &script) const
{
    SORTIE_LET(reply, run(script));
    if (reply.status != 0)
        return makeError(
            ErrorCode::Failed,
            Tr::tr("Slurm gave an error on %1. Check that \"sinfo\" works for you there.").arg(name),
            reply.err);
    return reply.out;
}

Result<std::unique_ptr<link::Pipe>> Login::runBeside(const QString &jobFolder,
                                                     const std::string &script) const
{
    // Without --unbuffered, Slurm holds output back until the end of a line.
    const std::string step = "read -r job node <" + shellQuoted(jobFolder.toStdString() + "/allocation") +
                             " && exec srun --jobid=$job --nodelist=$node --nodes=1 --ntasks=1 --overlap"
                             " --cpu-bind=none --job-name=sortie-console --quiet --unbuffered sh -c " +
                             shellQuoted(script);
    SORTIE_LET(stream,
               RemoteStream::open(agent, OpenShell{.command = "exec sh -c " + shellQuoted(step)}, stop));
    SORTIE_LET(sockets, makeSocketPair());
    return std::unique_ptr<link::Pipe>(new StreamPipe(stream, std::move(sockets)));
}

} // namespace sortie::slurm
