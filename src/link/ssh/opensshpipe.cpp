#include "link/ssh/opensshpipe.h"

#include "base/textutil.h"
#include "base/units.h"
#include "link/ssh/opensshanswers.h"
#include "link/ssh/openssherrors.h"
#include "platform/childprocess.h"
#include "platform/files.h"
#include "platform/localsocket.h"
#include "support/text.h"

#include <QDeadlineTimer>
#include <QFileInfo>

#include <mutex>

namespace sortie::link {

namespace {

using namespace std::chrono_literals;
using Hops = QList<OpenSshHop>;

/// The first that the script prints. Nothing else tells that ssh has signed in.
constexpr std::string_view signedIn = "SORTIE-SIGNED-IN\n";
constexpr auto patience = 90s; // Long enough to approve a sign-in on a phone.
constexpr auto patienceWithMaster = 10s;
constexpr int ownFailure = 255; ///< Any other exit status of ssh is the remote command's.

struct OpenSshPipe : Pipe {
    using Pipe::Pipe;
    [[nodiscard]] std::string errorOutput() const override
    {
        return worthShowing(fromOpenSsh(process.errorOutput()).mid(signInOutput)).toStdString();
    }

    ChildProcess process;
    qsizetype signInOutput = 0; ///< How much of standard error is banners and the like.
};

/// One run of ssh, up to the start of the script.
class Attempt {
public:
    Attempt(Hops hops, const SshUser &user) : m_hops(std::move(hops)), m_user(user), m_shown(m_hops.size())
    {
        for (const OpenSshHop &hop : m_hops)
            m_answers.emplace_back(hop, user);
    }

    Result<std::unique_ptr<Pipe>> run(const std::string &command, const std::stop_token &stop,
                                      std::chrono::seconds firstPatience = patience)
    {
        SORTIE_TRY(start(command));
        if (const Result<void> ready = awaitScript(firstPatience, stop); !ready) {
            end();
            return stop.stop_requested() ? cancelledError() : ready.error();
        }
        keepSecretsBefore(m_hops.size());
        spareMasters();
        m_pipe->signInOutput = outputOf(m_hops.size() - 1).size();
        return std::unique_ptr<Pipe>(std::move(m_pipe));
    }

    [[nodiscard]] bool metSilence() const { return m_metSilence; }
    [[nodiscard]] bool sawOtherHostKey(qsizetype hop) const { return m_answers[hop].sawOtherHostKey(); }

    [[nodiscard]] QString outputOf(qsizetype hop) const
    {
        if (!m_pipe)
            return {};
        return fromOpenSsh(hop + 1 == m_hops.size()
                               ? m_pipe->process.errorOutput()
                               : readFile(errorFileOf(hop, *m_askpass).toStdString()).valueOr({}));
    }

private:
    Result<void> start(const std::string &command)
    {
        SORTIE_LET(askpass, AskpassServer::open());
        m_askpass = std::move(askpass);
        SORTIE_LET(spec, openSshCommand(m_hops, command, *m_askpass));
        SORTIE_LET(sockets, makeSocketPair());
        m_socket = sockets.near.get();
        m_pipe = std::make_unique<OpenSshPipe>(std::move(sockets.near));
        SORTIE_TRY(m_pipe->process.start(spec, sockets.far.get(), sockets.far.get()));
        return {};
    }

    /// Any thread may call it.
    ChildProcess::Ending end()
    {
        const std::scoped_lock lock(m_ending);
        return m_pipe->process.kill();
    }

    /// A master has a session of its own, but the proxy that carries it is still in that of ssh.
    void spareMasters()
    {
        const std::scoped_lock lock(m_ending);
        if (std::ranges::any_of(m_hops, &OpenSshHop::mayStartMaster))
            m_pipe->process.spareChildren();
    }

    Result<void> awaitScript(std::chrono::seconds firstPatience, const std::stop_token &stop)
    {
        const std::stop_callback interrupt(stop, [this] { end(); });
        QDeadlineTimer deadline(firstPatience);
        while (!m_printed.ends_with(signedIn)) {
            if (stop.stop_requested())
                return cancelledError();
            m_metSilence = deadline.hasExpired();
            if (m_metSilence)
                return silence();
            if (waitUntilReadable(m_socket, 20ms)) {
                // A byte at a time, so that nothing behind the greeting is taken.
                char byte = 0;
                if (m_printed.size() > mebibyte || m_pipe->read(&byte, 1).valueOr(0) != 1)
                    return failure();
                m_printed += byte;
            } else if (const std::optional<AskpassQuestion> question = m_askpass->nextQuestion()) {
                SORTIE_TRY(reply(*question));
                deadline.setRemainingTime(patience);
            } else if (patience - deadline.remainingTimeAsDuration() > 5s) {
                passOnAddresses();
            }
        }
        return {};
    }

    Result<void> reply(const AskpassQuestion &question)
    {
        const qsizetype hop = std::clamp<qsizetype>(question.asker, 0, m_hops.size() - 1);
        keepSecretsBefore(hop);
        m_signedIn = hop;
        Result<void> replied = m_answers[hop].reply(question, takeNewOutput(hop));
        if (!replied)
            end();
        return replied;
    }

    void keepSecretsBefore(qsizetype hop)
    {
        for (qsizetype earlier = 0; earlier < hop; ++earlier)
            m_answers[earlier].keepSecrets();
    }

    QString takeNewOutput(qsizetype hop)
    {
        const QString output = outputOf(hop);
        return worthShowing(output.mid(std::exchange(m_shown[hop], output.size())));
    }

    /// Some servers and proxies ask nothing, and wait for the user to visit a page that they name.
    void passOnAddresses()
    {
        for (qsizetype hop = 0; hop < m_hops.size() && m_user.mayAsk; ++hop) {
            if (outputOf(hop).indexOf("https://", m_shown[hop]) >= 0)
                m_user.tell(takeNewOutput(hop));
        }
    }

    [[nodiscard]] Error silence() const
    {
        const OpenSshHop &last = m_hops.last();
        if (QFileInfo::exists(last.controlPath()))
            return makeError(
                ErrorCode::Unreachable,
                Tr::tr(
                    "The shared connection to %1 does not answer. End it with: ssh -F none -S %2 -O exit %3")
                    .arg(last.endpoint.label(), shellQuoted(last.controlPath().toStdString()),
                         last.endpoint.address.host));
        return brokenOff(
            Tr::tr("Cannot reach %1: it stopped answering during the sign-in. Check the network or VPN.")
                .arg(last.endpoint.label()));
    }

    /// It is tried again only if that cannot repeat a wrong password.
    [[nodiscard]] Error brokenOff(const Message &message) const
    {
        QString output;
        for (qsizetype hop = 0; hop < m_hops.size(); ++hop)
            output += outputOf(hop) + '\n';
        const bool hasSent = std::any_of(m_answers.begin() + m_signedIn, m_answers.end(),
                                         std::mem_fn(&OpenSshAnswers::hasSentSecret));
        return makeError(hasSent ? ErrorCode::Denied : ErrorCode::Unreachable, message, worthShowing(output));
    }

    Error failure()
    {
        const SshEndpoint &last = m_hops.last().endpoint;
        spareMasters();
        if (const ChildProcess::Ending ending = end(); ending.exitCode != ownFailure && !ending.wasKilled)
            return makeError(
                ErrorCode::Denied,
                Tr::tr("%1 let you in, but would not run a command. Sortie needs an account with a shell.")
                    .arg(last.label()),
                worthShowing(fromOpenSsh(m_printed) + '\n' + outputOf(m_hops.size() - 1)));
        for (qsizetype hop = 0; hop < m_hops.size(); ++hop) {
            const QString output = outputOf(hop);
            QList<Message> notes = m_answers[hop].notes();
            if (!m_user.mayAsk && !m_hops[hop].mayPrompt && wantsPrompts(output))
                notes << Tr::tr("It needs a password, passphrase or code.");
            if (std::optional<Error> error = explainOpenSshFailure(output, m_hops[hop].endpoint, notes))
                return *error;
            if (hop + 1 < m_hops.size() && output.contains("forwarding", Qt::CaseInsensitive) &&
                output.contains("failed")) {
                keepSecretsBefore(hop + 1);
                return makeError(
                    ErrorCode::Unreachable,
                    Tr::tr(
                        "Cannot reach %1 from the jump host %2. Check the address as that host sees it, and that it allows forwarding.")
                        .arg(m_hops[hop + 1].endpoint.label(), m_hops[hop].endpoint.label()),
                    worthShowing(output));
            }
        }
        return brokenOff(
            Tr::tr("The connection to %1 closed during the sign-in. Check that \"ssh %2\" works.")
                .arg(last.label(), last.address.host));
    }

    Hops m_hops;
    const SshUser &m_user;
    std::vector<OpenSshAnswers> m_answers;
    std::vector<qsizetype> m_shown; ///< How much of each hop's standard error the user has had.
    qsizetype m_signedIn = 0;       ///< How many hops are known to have let the user in.
    std::unique_ptr<AskpassServer> m_askpass;
    std::unique_ptr<OpenSshPipe> m_pipe;
    int m_socket = -1;
    bool m_metSilence = false;
    std::string m_printed;
    std::mutex m_ending;
};

Result<Hops> hopsOf(const QList<SshEndpoint> &route, const QString &pinned, const SshUser &user)
{
    Hops hops;
    for (const SshEndpoint &endpoint : route) {
        const bool isPinned = !pinned.isEmpty() && hops.size() + 1 == route.size();
        SORTIE_LET(trusted, isPinned ? pinned : user.delegate.trustedFingerprint(endpoint.serverName()));
        hops.append({endpoint,
                     readKnownKeys(endpoint),
                     trusted,
                     isPinned,
                     {},
                     user.mayAsk && endpoint.setting("batchmode") != "yes"});
    }
    return hops;
}

/// Changes what made the attempt fail, where another has a chance.
bool prepareAnother(Hops &hops, const Attempt &attempt, const SshUser &user)
{
    for (qsizetype index = 0; index < hops.size(); ++index) {
        OpenSshHop &hop = hops[index];
        const QString output = attempt.outputOf(index);
        if (attempt.sawOtherHostKey(index) ||
            (!hop.keyTypes.isEmpty() && output.contains("no matching host key type"))) {
            // The first kind is the one that ssh takes by itself.
            const auto *const tried =
                hop.keyTypes.isEmpty() ? hostKeyKinds.begin() : std::ranges::find(hostKeyKinds, hop.keyTypes);
            if (tried + 1 == hostKeyKinds.end())
                return false;
            hop.keyTypes = *(tried + 1);
            return true;
        }
        // Only now, since a look at the keychain may make it ask to be unlocked.
        if (!user.mayAsk && !hop.mayPrompt && wantsPrompts(output) &&
            hop.endpoint.setting("batchmode") != "yes" &&
            user.delegate.secret({.key = hop.endpoint.passwordKey()})) {
            hop.mayPrompt = true;
            return true;
        }
    }
    return false;
}

/// A master whose network has gone stays for minutes, and holds up all who join it. Where keys are enough, a
/// connection of its own does without it. Nothing if the usual way is still to be tried.
std::optional<Result<std::unique_ptr<Pipe>>>
joinOrPassMaster(Hops hops, const std::string &command, const SshUser &user, const std::stop_token &stop)
{
    const QString socket = hops.last().controlPath();
    if (socket.isEmpty() || !connectLocally(socket.toStdString()))
        return std::nullopt;
    Attempt joining(hops, user);
    Result<std::unique_ptr<Pipe>> pipe = joining.run(command, stop, patienceWithMaster);
    if (pipe || !joining.metSilence())
        return pipe;
    for (OpenSshHop &hop : hops) {
        hop.avoidsMaster = true;
        hop.mayPrompt = false; // The master may only be slow, which is not worth a second factor.
    }
    pipe = Attempt(hops, user).run(command, stop);
    if (pipe || pipe.error().code == ErrorCode::Cancelled || pipe.error().code == ErrorCode::Unreachable)
        return pipe;
    return std::nullopt;
}

} // namespace

Result<std::unique_ptr<Pipe>> openOpenSshPipe(const QList<SshEndpoint> &route,
                                              const QString &pinnedFingerprint, const std::string &script,
                                              const SshUser &user, const std::stop_token &stop)
{
    SORTIE_LET(hops, hopsOf(route, pinnedFingerprint, user));
    // X11 stays on for the terminals that join a master. A job would die with its display, when the
    // connection ends.
    const std::string start = route.last().setting("forwardx11") == "yes" ? "unset DISPLAY; echo " : "echo ";
    const std::string command =
        "exec sh -c " + shellQuoted(start + std::string(trimmed(signedIn)) + "; " + script);
    if (auto pipe = joinOrPassMaster(hops, command, user, stop))
        return std::move(*pipe);
    std::optional<Error> otherKey;
    for (;;) {
        Attempt attempt(hops, user);
        Result<std::unique_ptr<Pipe>> pipe = attempt.run(command, stop);
        if (pipe || pipe.error().code == ErrorCode::Cancelled)
            return pipe;
        const ErrorCode code = pipe.error().code;
        if (code == ErrorCode::HostKeyChanged && !otherKey)
            otherKey = pipe.error();
        if (!prepareAnother(hops, attempt, user))
            return otherKey && (code == ErrorCode::HostKeyChanged || code == ErrorCode::Unsupported)
                       ? *otherKey
                       : pipe.error();
    }
}

} // namespace sortie::link
