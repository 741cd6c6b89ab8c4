#pragma once

#include "base/result.h"

#include <string_view>

/// The log as code without Qt sees it. Each program says where its lines go.
namespace sortie {

enum class LogLevel { Debug, Info, Warning };

using LogSink = void (*)(LogLevel level, std::string_view line);

/// Lines are dropped until there is a sink. It may be called from any thread. From then on, an exception that
/// ends the program is logged too.
void setLogSink(LogSink sink);
void writeLog(LogLevel level, std::string_view line);

/// Debug for what is no fault: a cancellation, a released machine, a question that nobody may be asked.
LogLevel logLevelOf(const Error &error);
/// The message, then the detail.
std::string logTextOf(const Error &error);

void logFailure(LogLevel level, const Error &error,
                std::source_location place = std::source_location::current());

/// Like logIfFailed(), for a failure that is ordinary, or that the user learns of in another way.
template <typename T>
void debugIfFailed(const Result<T> &result, std::source_location place = std::source_location::current())
{
    if (!result)
        logFailure(LogLevel::Debug, result.error(), place);
}

} // namespace sortie
