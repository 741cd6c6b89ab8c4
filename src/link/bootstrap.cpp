#include "link/bootstrap.h"

#include "base/log.h"
#include "base/textutil.h"
#include "link/installedagents.h"
#include "platform/files.h"
#include "protocol/frame.h"
#include "support/logging.h"
#include "support/processors.h"
#include "support/text.h"

namespace sortie::link {

namespace {

constexpr std::string_view wantsAgent = "SORTIE-SEND ";

/// Reads a byte at a time, so that nothing of the frames behind the greeting is taken.
std::optional<std::string> readLine(Pipe &pipe)
{
    std::string line;
    for (char byte = 0; line.size() < mebibyte; line += byte) {
        if (pipe.read(&byte, 1).valueOr(0) != 1)
            break;
        if (byte == '\n')
            return line;
    }
    return std::nullopt;
}

std::optional<std::string> textAfter(std::string_view marker, const std::string &line)
{
    const std::size_t at = line.find(marker);
    return at == std::string::npos ? std::nullopt : std::optional(line.substr(at + marker.size()));
}

Error noAgentFor(const std::string &platform, const std::vector<InstalledAgent> &agents,
                 const AgentSetup &setup)
{
    if (agents.empty())
        return makeError(ErrorCode::Unsupported,
                         Tr::tr("%1 is missing, so nothing can run on %2. Install Sortie again.")
                             .arg(processors::agentPath(processors::own()), setup.machineName));
    QStringList known;
    for (const InstalledAgent &agent : agents)
        known.append(toQt(agent.platform()));
    return makeError(
        ErrorCode::Unsupported,
        Tr::tr("Sortie has no agent for %1, which is %2. Choose another machine: it has agents for %3.")
            .arg(setup.machineName, toQt(plainText(platform)), known.join(", ")));
}

Error explainFailure(const std::string &output, const AgentSetup &setup)
{
    const QString detail = toQt(lastLines(output, 8));
    if (contains(output, "No space left") || contains(output, "quota exceeded"))
        return makeError(
            ErrorCode::DiskFull,
            Tr::tr("The disk of %1 is full, so Sortie cannot put its agent in %2. Free some space, or "
                   "give the host another folder.")
                .arg(setup.machineName, setup.folder),
            detail);
    // A pod that is on its way out still takes commands, and kubectl reports the signal that then ends them.
    const bool wasKilled = detail.endsWith("with exit code 137") || detail.endsWith("with exit code 143");
    if (detail.isEmpty() || wasKilled)
        return makeError(
            ErrorCode::Disconnected,
            Tr::tr("The connection to %1 closed before the agent started.").arg(setup.machineName));
    return makeError(ErrorCode::Failed,
                     Tr::tr("The agent did not start on %1. It needs a shell, and the right to write and run "
                            "programs in %2; if that folder will not do, give the host another.")
                         .arg(setup.machineName, setup.folder),
                     detail);
}

} // namespace

std::string bootstrapScript()
{
    // One line with no single quote and no "!", so that it passes unharmed through any login shell, csh
    // included. The new file proves that it is whole, and can run here, by printing its own digest.
    // It is offered each agent on a line of its own, and so can choose without asking.
    return "IFS= read -r root; read -r mode; uname=$(uname -sm); hash=; "
           "while read -r its_hash its_size its_uname && test -n \"$its_hash\"; do "
           "test \"$its_uname\" = \"$uname\" && hash=$its_hash size=$its_size; done; "
           "test -n \"$hash\" || { echo SORTIE-SEND $uname; exit 1; }; "
           "case $root in /*) ;; *) root=$HOME/$root;; esac; agent=$root/agents/$hash; "
           "test -x \"$agent\" || { "
           "new=$agent.$$; mkdir -p -m 700 \"$root\" && mkdir -p \"$root/agents\" && "
           "echo SORTIE-SEND $uname && head -c $size >\"$new\" && chmod 700 \"$new\" && "
           "test \"$(\"$new\" digest)\" = $hash && mv -f \"$new\" \"$agent\" || { rm -f \"$new\"; exit 1; }; }; "
           "exec \"$agent\" serve \"$root\" $mode";
}

Result<void> startAgent(Pipe &pipe, const AgentSetup &setup)
{
    SORTIE_LET(agents, installedAgents());
    std::string parameters = setup.folder.toStdString() + (setup.useLoginShell ? "\nlogin\n" : "\ninherit\n");
    for (const InstalledAgent &agent : agents)
        parameters += agent.digest + " " + std::to_string(agent.size) + " " + agent.platform() + "\n";
    // If a write fails, the script has ended, and its own output says why.
    debugIfFailed(pipe.write(parameters + "\n"));

    pipe.setTimeout(std::chrono::minutes(2));
    std::string noise;
    while (const std::optional<std::string> line = readLine(pipe)) {
        if (const auto version = textAfter(protocol::greeting, *line)) {
            if (*version == std::to_string(protocol::protocolVersion))
                return {};
            return makeError(
                ErrorCode::Unsupported,
                Tr::tr("The agent speaks version %1 of the protocol, which this Sortie does not. "
                       "Install Sortie again.")
                    .arg(toQt(plainText(*version))));
        }
        if (const auto platform = textAfter(wantsAgent, *line)) {
            const auto agent = std::ranges::find(agents, *platform, &InstalledAgent::platform);
            if (agent == agents.end())
                return noAgentFor(*platform, agents, setup);
            qCInfo(linkLog, "Installing the agent on %s, in %s.", setup.machineName.english().c_str(),
                   qUtf8Printable(setup.folder));
            SORTIE_LET(bytes, readFile(agent->path));
            debugIfFailed(pipe.write(bytes));
        } else if (noise += *line + "\n"; noise.size() > mebibyte) {
            break;
        }
    }
    return explainFailure(noise + pipe.errorOutput(), setup);
}

} // namespace sortie::link
