#pragma once

#include "platform/fd.h"

#include <QLoggingCategory>

#include <thread>

/// The log that the window, the commands and the supervisor share. Write to it with qCInfo(jobLog, "...")
/// and its like; base/log.h leads here too. Lines are in English, and never hold a command's arguments.
namespace sortie {

Q_DECLARE_LOGGING_CATEGORY(appLog)
Q_DECLARE_LOGGING_CATEGORY(linkLog)
Q_DECLARE_LOGGING_CATEGORY(jobLog)
Q_DECLARE_LOGGING_CATEGORY(machineLog)
Q_DECLARE_LOGGING_CATEGORY(modelLog)

/// Call it once, before there are threads. Nothing is made on disk until there is a line to write.
/// `isVerbose` adds the debug lines, and copies all lines to standard error.
void startLogging(const QString &program, bool isVerbose);

/// In the XDG state folder, or below SORTIE_HOME. It need not exist.
QString logFile();
/// Makes the folder of logFile(), and returns it.
QString makeLogFolder();

/// Call it wherever a secret enters the program. Returns the secret.
QString hideFromLog(const QString &secret);
QString maskedForLog(const QString &text);

/// "WHAT: MESSAGE", as a warning unless the error is an ordinary one.
void logError(const QLoggingCategory &category, const QString &what, const Error &error);
/// Without an error's detail, which may be a job's output, with secrets that only its agent knows.
void logShownError(const Message &message);

/// While it lives, what the process and its children print is also logged, for one that nobody watches.
class OutputCapture {
public:
    OutputCapture();
    ~OutputCapture();

private:
    Fd m_output;
    std::jthread m_reader;
};

} // namespace sortie
