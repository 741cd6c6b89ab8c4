#include "protocol/logfile.h"

#include "platform/fd.h"
#include "platform/files.h"
#include "platform/filestatus.h"
#include "platform/lock.h"
#include "platform/permissions.h"
#include "platform/system.h"
#include "protocol/logmask.h"

#include <array>
#include <ctime>

namespace sortie::protocol {

namespace {

constexpr std::size_t longestText = 4000;
constexpr std::size_t mostRemembered = 256;

/// In UTC, so that the lines of two machines can be compared.
std::string timeStamp()
{
    std::timespec now{};
    std::timespec_get(&now, TIME_UTC);
    return formatUtc("%FT%T.", now.tv_sec) + std::to_string(1000 + now.tv_nsec / 1'000'000).substr(1) + "Z";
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
bool rotate(const std::string &path, const Fd &file, const FileStatus &opened)
{
    return tryLockOpenFile(file) && (fileStatus(path).inode != opened.inode || renameFile(path, path + ".1"));
}

std::string endOfFile(const std::string &path, std::size_t size)
{
    const std::uint64_t whole = fileSize(path);
    const Result<Fd> file = openFile(path, OpenMode::Read);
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
    return timeStamp() + " " + m_program + "[" + std::to_string(currentProcessId()) + "] " + body + "\n";
}

Result<void> appendToLog(const std::string &path, std::uint64_t limit, std::string_view line)
{
    if (line.empty())
        return {};
    // Opened for each line, since another process may have renamed it.
    for (bool mayRotate = true;; mayRotate = false) {
        SORTIE_LET(file, openFile(path, OpenMode::Append, 0600));
        const FileStatus opened = fileStatus(file.get());
        if (opened.isFile() && (opened.permissions & 077) != 0)
            closeToOthers(path);
        if (mayRotate && opened.size >= limit && rotate(path, file, opened))
            continue;
        if (opened.size >= 2 * limit)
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
