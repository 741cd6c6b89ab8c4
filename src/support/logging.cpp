#include "support/logging.h"

#include "base/units.h"
#include "platform/console.h"
#include "platform/process.h"
#include "protocol/logfile.h"
#include "protocol/logmask.h"
#include "support/text.h"

#include <QDir>

namespace sortie {

// Silent until startLogging().
Q_LOGGING_CATEGORY(appLog, "sortie.app", QtCriticalMsg)
Q_LOGGING_CATEGORY(linkLog, "sortie.link", QtCriticalMsg)
Q_LOGGING_CATEGORY(jobLog, "sortie.job", QtCriticalMsg)
Q_LOGGING_CATEGORY(machineLog, "sortie.machine", QtCriticalMsg)
Q_LOGGING_CATEGORY(modelLog, "sortie.model", QtCriticalMsg)

namespace {

constexpr std::uint64_t limit = 2 * mebibyte;

struct Log {
    protocol::LogFormatter formatter;
    bool isVerbose = false;
    std::string path = logFile().toStdString();
    std::once_flag begun;
};

Log *current = nullptr; ///< Never destroyed, since threads may log while the program ends.
std::atomic<int> shownErrors = standardError;

// There is nowhere to report a failure of these two.

void show(std::string_view text)
{
    std::ignore = writeAll(shownErrors, text, {});
}

void append(const std::string &line)
{
    const Result<void> written = protocol::appendToLog(current->path, limit, line);
    if (!written && written.error().code == ErrorCode::NotFound) {
        makeLogFolder();
        std::ignore = protocol::appendToLog(current->path, limit, line);
    }
    if (current->isVerbose)
        show(line);
}

void handleMessage(QtMsgType type, const QMessageLogContext &context, const QString &message)
{
    std::call_once(current->begun, [] {
        append(current->formatter.line(LogLevel::Info, appLog().categoryName(),
                                       "Sortie " SORTIE_VERSION " started, on Qt " + std::string(qVersion()) +
                                           "."));
    });
    const LogLevel level = type == QtDebugMsg  ? LogLevel::Debug
                           : type == QtInfoMsg ? LogLevel::Info
                                               : LogLevel::Warning;
    const std::string_view category = context.category ? context.category : "default";
    append(current->formatter.line(level, category, message.toStdString()));
    // Qt's own may be all that tells why the window does not open.
    if (!category.starts_with("sortie.") && !current->isVerbose)
        show(protocol::maskedForLog(qFormatLogMessage(type, context, message).toStdString()) + "\n");
}

void logAt(const QLoggingCategory &category, LogLevel level, std::string_view text)
{
    const QtMsgType type = level == LogLevel::Debug  ? QtDebugMsg
                           : level == LogLevel::Info ? QtInfoMsg
                                                     : QtWarningMsg;
    if (category.isEnabled(type))
        qt_message_output(type, {nullptr, 0, nullptr, category.categoryName()}, toQt(text));
}

void makePrivateFolders(const QString &path)
{
    if (!QFileInfo::exists(path) && !QDir(path).isRoot()) {
        makePrivateFolders(QFileInfo(path).path());
        QDir().mkdir(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }
}

/// By whole lines, so that no secret is cut in two.
void logOutput(const Fd &pipe, const std::stop_token &stop)
{
    std::string text;
    std::array<char, 4096> bytes{};
    for (bool goesOn = true; goesOn;) {
        goesOn = waitUntilReadable(pipe.get(), stop);
        for (std::size_t count = 1; count > 0 && text.size() < mebibyte &&
                                    waitUntilReadable(pipe.get(), std::chrono::milliseconds(0));) {
            count = readAvailable(pipe.get(), bytes.data(), bytes.size());
            text.append(bytes.data(), count);
            goesOn &= count > 0;
        }
        const std::size_t whole = goesOn && text.size() < mebibyte ? text.rfind('\n') + 1 : text.size();
        if (whole > 0 && !current->isVerbose)
            show(text.substr(0, whole));
        if (whole > 0)
            logAt(appLog(), LogLevel::Warning, "Printed: " + text.substr(0, whole));
        text.erase(0, whole);
    }
}

} // namespace

void startLogging(const QString &program, bool isVerbose)
{
    current = new Log{protocol::LogFormatter(program.toStdString()), isVerbose};
    ignoreWriteSignals();
    protocol::hideVariablesFromLog();
    QLoggingCategory::setFilterRules(isVerbose ? "sortie.*=true" : "sortie.*=true\nsortie.*.debug=false");
    qInstallMessageHandler(handleMessage);
    setLogSink([](LogLevel level, std::string_view text) { logAt(appLog(), level, text); });
}

QString logFile()
{
    // QStandardPaths knows the state folder only from Qt 6.7 on.
    const QString home = qEnvironmentVariable("SORTIE_HOME");
    const QString state = qEnvironmentVariable("XDG_STATE_HOME");
    const QString folder = !home.isEmpty()               ? home + "/state"
                           : QDir::isAbsolutePath(state) ? state + "/sortie"
                                                         : QDir::homePath() + "/.local/state/sortie";
    return QDir::cleanPath(QDir(folder).absoluteFilePath("sortie.log"));
}

QString makeLogFolder()
{
    QString folder = QFileInfo(logFile()).path();
    makePrivateFolders(folder);
    return folder;
}

QString hideFromLog(const QString &secret)
{
    protocol::hideFromLog(secret.toStdString());
    return secret;
}

QString maskedForLog(const QString &text)
{
    return toQt(protocol::maskedForLog(text.toStdString()));
}

void logError(const QLoggingCategory &category, const QString &what, const Error &error)
{
    logAt(category, logLevelOf(error), what.toStdString() + ": " + logTextOf(error));
}

void logShownError(const Message &message)
{
    if (!message.empty())
        qCWarning(appLog, "Shown to the user: %s", message.english().c_str());
}

OutputCapture::OutputCapture() : m_output(duplicateOf(standardOutput))
{
    Result<PipeEnds> pipe = makePipe();
    if (!pipe) {
        logFailure(pipe.error());
        return;
    }
    shownErrors = duplicateOf(standardError).release();
    redirect(standardOutput, pipe->write.get());
    redirect(standardError, pipe->write.get());
    m_reader =
        std::jthread([end = std::move(pipe->read)](const std::stop_token &stop) { logOutput(end, stop); });
}

OutputCapture::~OutputCapture()
{
    redirect(standardOutput, m_output.get());
    redirect(standardError, shownErrors);
}

} // namespace sortie
