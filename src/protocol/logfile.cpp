#include "protocol/logfile.h"

#include "platform/fd.h"
#include "platform/files.h"
#include "protocol/logmask.h"

#include <array>
#include <ctime>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace sortie::protocol {

namespace {

constexpr std::size_t longestText = 4000;
constexpr std::size_t mostRemembered = 256;

/// In UTC, so that the lines of two machines can be compared.
std::string timeStamp()
{
    timespec now{};
    std::timespec_get(&now, TIME_UTC);
    std::tm parts{};
    ::gmtime_r(&now.tv_sec, &parts);
    std::array<char, 32> text{};
    std::strftime(text.data(), text.size(), "%FT%T.", &parts);
    return text.data() + std::to_string(1000 + now.tv_nsec / 1'000'000).substr(1) + "Z";
}

/// Another machine's words must not pass for a line of their own, nor command a terminal.
std::string onOneLine(std::string_view text)
{
    std::string line;
    for (const char c : text.substr(0, text.find_last_not_of('\n') + 1)) {
        const auto byte = static_cast<unsigned char>(c);
        if (line.size() >= longestText && (byte & 0xc0) != 0x80)
            return line + "…";
        if (c == '\n')
            line += " | ";
        else
            line += byte < ' ' || byte == 0x7f ? ' ' : c;
    }
    return line;
}

/// The lock and the comparison keep two writers from both renaming, which would lose the older file.
bool rotate(const std::string &path, const Fd &file, const struct stat &opened)
{
    struct stat named{};
    return ::flock(file.get(), LOCK_EX | LOCK_NB) == 0 &&
           (::stat(path.c_str(), &named) != 0 || named.st_ino != opened.st_ino ||
            ::rename(path.c_str(), (path + ".1").c_str()) == 0);
}

std::string endOfFile(const std::string &path, std::size_t size)
{
    const std::uint64_t whole = fileSize(path);
    const Result<Fd> file = openFile(path, O_RDONLY | O_NONBLOCK);
    return file ? readAt(file->get(), whole > size ? whole - size : 0, size).valueOr({}) : std::string();
}

} // namespace

std::string LogFormatter::line(LogLevel level, std::string_view category, std::string_view text)
{
    static constexpr std::array levels{"debug", "info", "warning"};
    std::string body = std::string(levels.at(std::size_t(level))) + " " + std::string(category) + ": " +
                       onOneLine(maskedForLog(text));
    if (level != LogLevel::Info) {
        const std::scoped_lock lock(m_mutex);
        if (m_repeats.size() > mostRemembered)
            m_repeats.clear();
        Repeat &repeat = m_repeats[body];
        const auto now = std::chrono::steady_clock::now();
        if (++repeat.count; now < repeat.quietUntil)
            return {};
        if (repeat.count > 1)
            body += " (" + std::to_string(repeat.count) + " times since it was last logged)";
        repeat = {now + std::chrono::minutes(1)};
    }
    return timeStamp() + " " + m_program + "[" + std::to_string(::getpid()) + "] " + body + "\n";
}

Result<void> appendToLog(const std::string &path, std::uint64_t limit, std::string_view line)
{
    if (line.empty())
        return {};
    // Opened for each line, since another process may have renamed it.
    for (bool mayRotate = true;; mayRotate = false) {
        SORTIE_LET(file, openFile(path, O_WRONLY | O_CREAT | O_APPEND | O_NONBLOCK, 0600));
        struct stat opened{};
        ::fstat(file.get(), &opened);
        if (S_ISREG(opened.st_mode) && (opened.st_mode & 077) != 0)
            ::fchmod(file.get(), 0600);
        if (mayRotate && std::uint64_t(opened.st_size) >= limit && rotate(path, file, opened))
            continue;
        if (std::uint64_t(opened.st_size) >= 2 * limit)
            return Error{ErrorCode::TooLarge, path + " is full, and cannot be renamed."};
        return writeAll(file.get(), line, path);
    }
}

std::string endOfLog(const std::string &path, std::size_t size)
{
    std::string text = endOfFile(path, size);
    text.insert(0, endOfFile(path + ".1", size - text.size()));
    return text.size() < size ? text : text.substr(text.find('\n') + 1);
}

} // namespace sortie::protocol
