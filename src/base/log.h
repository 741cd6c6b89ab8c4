#pragma once

#include <string_view>

/// The log as code without Qt sees it. Each program says where its lines go.
namespace sortie {

enum class LogLevel { Debug, Info, Warning };

using LogSink = void (*)(LogLevel level, std::string_view line);

/// Lines are dropped until there is a sink. It may be called from any thread.
void setLogSink(LogSink sink);
void writeLog(LogLevel level, std::string_view line);

} // namespace sortie
