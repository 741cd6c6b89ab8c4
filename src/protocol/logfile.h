#pragma once

#include "base/log.h"

#include <chrono>
#include <map>
#include <mutex>

/// The file that holds a program's log, which is the same for the client and the agent.
namespace sortie::protocol {

/// Makes one program's lines: "TIME PROGRAM[PID] LEVEL CATEGORY: TEXT". Thread-safe.
class LogFormatter {
public:
    explicit LogFormatter(std::string program) : m_program(std::move(program)) {}

    /// One line of bounded length with no secret in it. It is empty for a warning or a debug line that was
    /// made in the last minute, since work that is retried would push all else out of the file.
    std::string line(LogLevel level, std::string_view category, std::string_view text);

private:
    struct Repeat {
        std::chrono::steady_clock::time_point quietUntil;
        int count = 0;
    };

    std::string m_program;
    std::mutex m_mutex;
    std::map<std::string, Repeat> m_repeats;
};

/// Any number of processes may append at once, and none waits for another. A file that has reached `limit`
/// becomes PATH.1. Only the user may read them.
Result<void> appendToLog(const std::string &path, std::uint64_t limit, std::string_view line);

/// The whole lines among the last `size` bytes of PATH.1 and PATH.
std::string endOfLog(const std::string &path, std::size_t size);

} // namespace sortie::protocol
