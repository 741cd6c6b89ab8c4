#include "link/sync/credentials.h"

#include "base/hash.h"
#include "base/textutil.h"
#include "base/units.h"
#include "platform/fd.h"
#include "platform/files.h"
#include "protocol/credentialnames.h"
#include "support/paths.h"

#include <algorithm>
#include <cstring>

namespace sortie::link {

namespace {

/// A 16,384-bit RSA key takes 13 KB.
constexpr std::uint64_t largestKeyFile = 64 * kibibyte;
constexpr std::uint64_t smallestKeyFile = 30;

bool isBase64(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '+' || c == '/';
}

bool hasLineOfBase64(std::string_view text)
{
    std::size_t run = 0;
    return std::ranges::any_of(text, [&](char c) { return (run = isBase64(c) ? run + 1 : 0) >= 48; });
}

/// Whether the text of the file `name` holds a private key, and does not merely speak of one.
bool holdsPrivateKey(std::string_view name, std::string_view text)
{
    if (text.starts_with("PuTTY-User-Key-File-") || text.starts_with("AGE-SECRET-KEY-1") ||
        contains(text, "\nAGE-SECRET-KEY-1"))
        return true;
    // Code and manuals quote a key's first line, so in them only a key's own digits count.
    const bool mayQuote = protocol::mayQuoteKeys(name);
    constexpr std::string_view mark = "PRIVATE KEY";
    for (std::size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at + 1)) {
        const std::string_view before = text.substr(0, at).substr(at - std::min<std::size_t>(at, 32));
        const std::size_t dashes = before.rfind("--");
        if (dashes == std::string_view::npos || !trimmed(before.substr(dashes + 2)).starts_with("BEGIN"))
            continue;
        const std::string_view after = text.substr(at + mark.size(), 300);
        const std::string_view body = after.substr(std::min(after.find("----"), after.size()));
        const std::string_view rest = body.substr(std::min(body.find_first_not_of('-'), body.size()));
        const bool endsLine = rest.starts_with('\n') || rest.starts_with('\r') || rest.starts_with("\\n");
        if (hasLineOfBase64(rest) || (endsLine && !mayQuote))
            return true;
    }
    return false;
}

} // namespace

CredentialFinder::CredentialFinder(std::string root)
    : m_root(std::move(root)),
      m_cacheFile(paths::cache().toStdString() + "/keyless/" + digestOf(m_root).hex()), m_now(unixTime())
{
    const std::string bytes = readFile(m_cacheFile).valueOr({});
    m_cleanBefore.resize(bytes.size() / sizeof(std::uint64_t));
    if (!m_cleanBefore.empty())
        std::memcpy(m_cleanBefore.data(), bytes.data(), m_cleanBefore.size() * sizeof(std::uint64_t));
}

bool CredentialFinder::wasClean(std::uint64_t stamp)
{
    // Most files are where they were, give or take a few that came or went.
    constexpr std::size_t nearby = 64;
    for (std::size_t index = m_next; index < std::min(m_cleanBefore.size(), m_next + nearby); ++index) {
        if (m_cleanBefore[index] == stamp) {
            m_next = index + 1;
            return true;
        }
    }
    if (m_sorted.empty()) {
        m_sorted = m_cleanBefore;
        std::ranges::sort(m_sorted);
    }
    return std::ranges::binary_search(m_sorted, stamp);
}

bool CredentialFinder::isCredential(const std::string &path, const FileStatus &status)
{
    if ((!status.isFile() && !status.isLink()) || protocol::isMediaName(fileNameOf(path)))
        return false;
    const std::string absolute = m_root + "/" + path;
    if (protocol::hasCredentialName(absolute))
        return true;
    if (!status.isFile() || status.size < smallestKeyFile || status.size > largestKeyFile)
        return false;
    const std::uint64_t stamp = status.stamp().low;
    if (!wasClean(stamp)) {
        const Result<Fd> file = openFile(absolute, OpenMode::Read);
        const Result<std::string> text = file ? readAt(file->get(), 0, status.size) : file.error();
        if (!text) // Nor can it be uploaded, and that has a message of its own.
            return false;
        if (holdsPrivateKey(fileNameOf(path), *text))
            return true;
        if (!status.hasSettled(m_now))
            return false;
        ++m_opened;
    }
    m_cleanNow.push_back(stamp);
    return false;
}

void CredentialFinder::remember()
{
    constexpr int worthAWrite = 50; // Fewer files are opened again sooner than the list is written.
    if (m_opened < worthAWrite || !makeFolders(parentOf(m_cacheFile)))
        return;
    const std::string_view bytes(reinterpret_cast<const char *>(m_cleanNow.data()),
                                 m_cleanNow.size() * sizeof(std::uint64_t));
    logIfFailed(replaceFile(m_cacheFile, bytes, 0600, Durability::Cached));
}

} // namespace sortie::link
