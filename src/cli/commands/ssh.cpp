#include "base/log.h"
#include "base/textutil.h"
#include "cli/attach.h"
#include "cli/output.h"
#include "cli/terminalprompter.h"
#include "jobs/portforward.h"
#include "link/remotestream.h"
#include "platform/console.h"
#include "support/text.h"
#include "targets/targets.h"

namespace sortie::cli {
namespace {

struct Place {
    TargetId target;
    QString jobId;
};

/// A job that was last seen in a cluster's queue may have a pod or a node by now.
Place placeOf(jobs::Context &context, const store::Job &job)
{
    const bool isQueued = context.target(job.targetId())->capabilities().queued;
    return {jobs::consoleTarget(isQueued ? refreshed(context, job, true) : job), job.id};
}

Result<Place> placeNamed(jobs::Context &context, const QString &name)
{
    SORTIE_LET(target, context.parse(name));
    return Place{target};
}

/// With no name: the newest job that is running, else the newest job, else the only host.
Result<Place> findPlace(jobs::Context &context, const QString &name)
{
    const store::Store &store = context.store();
    SORTIE_LET(hosts, store.hosts());
    SORTIE_LET(isMachine, targets::namesMachine(store, name));
    if (isMachine)
        return placeNamed(context, name);
    if (!name.isEmpty()) {
        const Result<store::Job> job = store.job(name);
        if (job)
            return placeOf(context, *job);
        if (job.error().code != ErrorCode::NotFound)
            return job.error();
        return makeError(
            ErrorCode::NotFound,
            Tr::tr(
                "\"%1\" names no host and no single job. See \"sortie host list\" and \"sortie job list\".")
                .arg(name));
    }
    SORTIE_LET(all, store.jobs());
    all.removeIf([](const store::Job &job) { return job.status.startedAt == 0; });
    std::ranges::stable_partition(all, std::not_fn(&store::Job::isFinished));
    if (!all.isEmpty())
        return placeOf(context, all.first());
    if (hosts.size() == 1)
        return placeNamed(context, hosts.first().name);
    return makeError(ErrorCode::BadInput,
                     Tr::tr("There is no job yet to take the machine from. Name a host."));
}

/// One word is a line for the shell; several are a program and its arguments, and stay as they are.
std::string commandLine(const QStringList &words)
{
    std::string line;
    for (const QString &word : words)
        line += words.size() == 1 ? word.toStdString() : shellQuoted(word.toStdString()) + " ";
    return line;
}

Result<int> bridgeTerminal(link::RemoteStream &stream)
{
    // Looking is simpler than a signal handler in a program with several threads.
    const std::jthread resizer([&stream, last = terminalSize()](const std::stop_token &stop) mutable {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
            if (const TerminalSize now = terminalSize(); now != last) {
                debugIfFailed(stream.resize(now.columns, now.rows, stop));
                last = now;
            }
        }
    });
    Result<int> exitCode = 0;
    inTerminalMode(TerminalMode::Raw,
                   [&] { exitCode = stream.bridge(standardInput, standardOutput, standardError, {}); });
    return exitCode;
}

Result<int> runShell(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    SORTIE_LET(place, findPlace(*context, arguments.positional.value(0)));
    SORTIE_LET(agent, context->connect(place.target, jobs::Asking::Allowed, {}));
    const bool onTerminal = isTerminal(standardInput) && isTerminal(standardOutput);
    const std::string command = commandLine(arguments.command);
    const protocol::OpenShell request{place.jobId.toStdString(),
                                      command.empty() && !onTerminal ? "exec sh" : command,
                                      onTerminal ? qEnvironmentVariable("TERM", "xterm").toStdString() : "",
                                      terminalSize().columns, terminalSize().rows};
    SORTIE_LET(stream, link::RemoteStream::open(agent, request, {}));
    return onTerminal ? bridgeTerminal(*stream)
                      : stream->bridge(standardInput, standardOutput, standardError, {});
}

Result<void> forwardPort(const Arguments &arguments)
{
    SORTIE_LET(port, arguments.integer("forward", 0, 1, 65535));
    SORTIE_LET(context, openContext(arguments));
    SORTIE_LET(place, findPlace(*context, arguments.positional.value(0)));
    SORTIE_TRY(context->connect(place.target, jobs::Asking::Allowed, {}));
    SORTIE_LET(forward, jobs::PortForward::listen(place.target, port));
    printLine("http://127.0.0.1:" + QString::number(forward.localPort()));
    printNote(
        Tr::tr("That leads to port %1 on %2, until Ctrl+C.").arg(QString::number(port), place.target.name));
    forward.serve(*context, {}, [](const Error &error) { printWarning(error.message); });
    return {};
}

Result<void> ssh(const Arguments &arguments)
{
    if (arguments.has("forward"))
        return forwardPort(arguments);
    const Result<int> exitCode = runShell(arguments);
    if (!exitCode) // As after "| head", which needs no message.
        return hasLostReader(standardOutput) ? Error{} : exitCode.error();
    std::_Exit(*exitCode); // The remote command's own, as with ssh.
}

const Registration registration{
    {.name = "ssh",
     .arguments = "[JOB_OR_HOST]",
     .summary = Tr::tr("Open a shell in a job's folder or on a host, or run what follows -- there"),
     .options = {{"forward", "PORT", Tr::tr("Instead, forward this port, such as TensorBoard's 6006")}},
     .run = ssh,
     .takesCommand = true},
};

} // namespace
} // namespace sortie::cli
