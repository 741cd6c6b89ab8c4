#include "base/log.h"

#include "base/result.h"

#include <atomic>

namespace sortie {

static std::atomic<LogSink> currentSink = nullptr;

void setLogSink(LogSink sink)
{
    currentSink = sink;
}

void writeLog(LogLevel level, std::string_view line)
{
    if (const LogSink sink = currentSink)
        sink(level, line);
}

void logFailure(const Error &error, std::source_location place)
{
    const std::string_view path = place.file_name();
    const std::string file(path.substr(path.rfind('/') + 1));
    writeLog(error.code == ErrorCode::Cancelled ? LogLevel::Debug : LogLevel::Warning,
             file + ":" + std::to_string(place.line()) + ": " + error.message);
}

} // namespace sortie
