#include "base/log.h"

#include <atomic>
#include <cerrno>
#include <exception>

namespace sortie {

static std::atomic<LogSink> currentSink = nullptr;

static void logException()
{
    try {
        if (const std::exception_ptr thrown = std::current_exception())
            std::rethrow_exception(thrown);
    } catch (const std::exception &exception) {
        writeLog(LogLevel::Warning, std::string("An exception ends the program: ") + exception.what());
    } catch (...) {
        writeLog(LogLevel::Warning, "An unknown exception ends the program.");
    }
}

void setLogSink(LogSink sink)
{
    currentSink = sink;
    static const std::terminate_handler usual = std::set_terminate([] {
        logException();
        usual();
    });
}

void writeLog(LogLevel level, std::string_view line)
{
    const int number = errno; // The caller may be about to report it.
    if (const LogSink sink = currentSink)
        sink(level, line);
    errno = number;
}

LogLevel logLevelOf(const Error &error)
{
    const bool isOrdinary = error.code == ErrorCode::Cancelled || error.code == ErrorCode::Gone ||
                            error.code == ErrorCode::NeedsConsent;
    return isOrdinary ? LogLevel::Debug : LogLevel::Warning;
}

std::string logTextOf(const Error &error)
{
    return error.message.english() + (error.detail.empty() ? "" : "\n" + error.detail);
}

void logFailure(LogLevel level, const Error &error, std::source_location place)
{
    const std::string_view path = place.file_name();
    const std::string file(path.substr(path.rfind('/') + 1));
    writeLog(level, file + ":" + std::to_string(place.line()) + ": " + logTextOf(error));
}

void logFailure(const Error &error, std::source_location place)
{
    logFailure(logLevelOf(error), error, place);
}

} // namespace sortie
