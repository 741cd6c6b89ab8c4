#include "link/ssh/askpass.h"

#include "base/log.h"
#include "base/textutil.h"
#include "base/units.h"
#include "platform/childprocess.h"
#include "platform/console.h"
#include "platform/files.h"
#include "platform/localsocket.h"
#include "platform/socket.h"
#include "support/paths.h"
#include "support/text.h"

#include <QDir>
#include <QFileInfo>

namespace sortie::link {

namespace {

// A question is three lines: the asker's number, SSH_ASKPASS_PROMPT and the text. A reply is one of these
// letters, and then the answer.
constexpr char answered = 'y';
constexpr char declined = 'n';

constexpr std::string_view namePrefix = "sortie-askpass-";
constexpr const char *folderPrefix = "sortie-ssh-";
constexpr const char *socketName = "socket";

std::string readToEnd(const Fd &socket)
{
    std::string bytes(16 * kibibyte, '\0');
    bytes.resize(readFully(socket.get(), bytes.data(), bytes.size()).valueOr(0));
    return bytes;
}

QString temporaryFolder()
{
    const QFileInfo runtime(qEnvironmentVariable("XDG_RUNTIME_DIR"));
    return runtime.isAbsolute() && runtime.isWritable() ? runtime.filePath() : QDir::tempPath();
}

} // namespace

void AskpassQuestion::answer(const QString &words) const
{
    debugIfFailed(writeAll(connection.get(), answered + words.toStdString(), "to ssh"));
    shutDown(connection);
}

void AskpassQuestion::decline() const
{
    debugIfFailed(writeAll(connection.get(), {&declined, 1}, "to ssh"));
    shutDown(connection);
}

AskpassServer::AskpassServer() : m_folder(temporaryFolder() + '/' + folderPrefix + "XXXXXX") {}

Result<std::unique_ptr<AskpassServer>> AskpassServer::open()
{
    std::unique_ptr<AskpassServer> server(new AskpassServer);
    if (!server->m_folder.isValid())
        return makeError(
            ErrorCode::Failed,
            Tr::tr("Cannot make a folder in %1. Free some space, or set TMPDIR to another folder.")
                .arg(temporaryFolder()),
            server->m_folder.errorString());
    SORTIE_LET(listener, listenLocally(server->path(socketName).toStdString()));
    server->m_listener = std::move(listener);
    return server;
}

Result<QString> AskpassServer::program(int asker) const
{
    // Without it, ssh would answer each question with nothing.
    const QFileInfo sortie(paths::program("sortie"));
    if (!sortie.isExecutable())
        return makeError(ErrorCode::Unsupported,
                         Tr::tr("%1 is missing. Install Sortie again.").arg(sortie.filePath()));
    const QString link = path(toQt(namePrefix) + QString::number(asker));
    SORTIE_TRY(makeLink(link.toStdString(), sortie.absoluteFilePath().toStdString()));
    return link;
}

std::optional<AskpassQuestion> AskpassServer::nextQuestion() const
{
    using Kind = AskpassQuestion::Kind;
    if (!waitUntilReadable(m_listener.get(), std::chrono::milliseconds(0)))
        return std::nullopt;
    Fd connection = acceptConnection(m_listener);
    setReadTimeout(connection, std::chrono::seconds(10));
    const QString lines = fromOpenSsh(readToEnd(connection));
    if (lines.isEmpty())
        return std::nullopt;
    const QString hint = lines.section('\n', 1, 1);
    return AskpassQuestion{lines.section('\n', 0, 0).toInt(),
                           hint == "none"      ? Kind::Notice
                           : hint == "confirm" ? Kind::Confirmation
                                               : Kind::Answer,
                           lines.section('\n', 2).trimmed(), std::move(connection)};
}

bool isAskpass(std::string_view program)
{
    return fileNameOf(program).starts_with(namePrefix);
}

int runAskpass(std::string_view program, std::string_view question)
{
    ignoreWriteSignals();
    const std::string lines = std::string(fileNameOf(program).substr(namePrefix.size())) + '\n' +
                              valueOf(currentVariables(), "SSH_ASKPASS_PROMPT") + '\n' +
                              std::string(question);
    std::string reply;
    if (const Result<Fd> socket = connectLocally(parentOf(program) + '/' + socketName);
        socket && writeAll(socket->get(), lines, "to Sortie")) {
        shutDownWriting(socket->get());
        reply = readToEnd(*socket);
    }
    // Sortie has gone, as after Ctrl+C. Left alone, ssh would try empty passwords, and could lock the
    // account.
    if (reply.empty()) {
        if (const std::string folder = parentOf(program); fileNameOf(folder).starts_with(folderPrefix))
            removeTree(folder);
        endOwnProcessGroup();
    }
    return reply.starts_with(answered) && writeAll(standardOutput, reply.substr(1) + '\n', "to ssh") ? 0 : 1;
}

QString fromOpenSsh(std::string_view output)
{
    std::string bytes;
    for (std::size_t at = 0; at < output.size(); ++at) {
        const std::string digits(output.substr(at + 1, 3));
        const bool isEscape = output[at] == '\\' && digits.size() == 3 &&
                              (digits[0] == '2' || digits[0] == '3') &&
                              digits.find_first_not_of("01234567") == std::string::npos;
        bytes += isEscape ? char(std::stoi(digits, nullptr, 8)) : output[at];
        at += isEscape ? 3 : 0;
    }
    return toQt(plainText(bytes));
}

} // namespace sortie::link
