#include "agent/files/checkout.h"

#include "base/phrase.h"
#include "platform/files.h"
#include "protocol/messages.h"

#include <array>
#include <fcntl.h>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

std::int64_t nanosecondsOf(const timespec &time)
{
    return std::int64_t(std::uint64_t(time.tv_sec) * 1'000'000'000 + std::uint64_t(time.tv_nsec));
}

Stamp Stamp::of(const struct stat &status)
{
    const std::array<std::int64_t, 3> facts{std::int64_t(status.st_ino), status.st_size,
                                            nanosecondsOf(status.st_mtim)};
    return {digestOf({reinterpret_cast<const char *>(facts.data()), sizeof facts}).low,
            nanosecondsOf(status.st_ctim)};
}

bool Stamp::fits(const struct stat &status) const
{
    const Stamp now = of(status);
    return now.identity == identity &&
           (changedAt == 0 || (now.changedAt == changedAt && status.st_nlink == 1));
}

Entry entryOf(const std::string &folder, const std::string &path, const struct stat &status)
{
    if (S_ISDIR(status.st_mode))
        return {path, Entry::Kind::Folder, status.st_mode & 0777};
    if (S_ISLNK(status.st_mode))
        return {.path = path, .kind = Entry::Kind::Link, .target = targetOfLink(folder + "/" + path)};
    return {path, Entry::Kind::File, status.st_mode & 0777, status.st_mtime, std::uint64_t(status.st_size)};
}

static Result<Stamp> stampAt(const std::string &path)
{
    struct stat status{};
    if (::lstat(path.c_str(), &status) != 0)
        return systemError(phrase("read %1", path));
    return Stamp::of(status);
}

Checkout::Checkout(std::string folder, const Contents &contents, std::vector<SharedFile> *shared)
    : m_folder(std::move(folder)), m_contents(contents), m_shared(shared), m_store(contents.store),
      m_umask(::umask(0))
{
}

Checkout::~Checkout()
{
    ::umask(m_umask);
}

unsigned Checkout::modeOf(const Entry &entry)
{
    return entry.mode | (entry.kind == Entry::Kind::Folder ? 0700 : 0400);
}

Result<Stamp> Checkout::write(const Entry &entry)
{
    const std::string path = m_folder + "/" + entry.path;
    if (entry.kind == Entry::Kind::File) {
        SORTIE_LET(place, locate(entry));
        return m_shared && entry.size > 0 ? share(entry, place, path) : copy(entry, place, path);
    }
    const bool isLink = entry.kind == Entry::Kind::Link;
    if ((isLink ? ::symlink(entry.target.c_str(), path.c_str()) : ::mkdir(path.c_str(), modeOf(entry))) != 0)
        return systemError(phrase("create %1", path));
    return stampAt(path);
}

Result<BlobPlace> Checkout::locate(const Entry &entry)
{
    if (m_contents.fileOf)
        return BlobPlace{m_contents.fileOf(entry), 0, entry.size};
    if (!m_blobs)
        m_blobs = m_store.index();
    const auto blob = m_blobs->find(entry.digest);
    if (!blob || blob->size != entry.size)
        return Error{
            ErrorCode::NotFound,
            phrase("%1 is no longer on the machine. Launch the job again from its project.", entry.path)};
    return *blob;
}

Result<Stamp> Checkout::copy(const Entry &entry, const BlobPlace &place, const std::string &path)
{
    if (place.file != m_sourceName) {
        Result<Fd> source = openFile(place.file, O_RDONLY);
        // Another job may have begun to share it since the index was read.
        if (const std::string moved = m_store.sharedPath(entry.digest);
            !source && !m_contents.fileOf && place.file != moved)
            return copy(entry, {moved, 0, entry.size}, path);
        SORTIE_TRY(source);
        m_source = std::move(*source);
        m_sourceName = place.file;
    }
    SORTIE_LET(file, openFile(path, O_WRONLY | O_CREAT | O_EXCL, modeOf(entry)));
    m_hasher.reset();
    for (std::uint64_t done = 0; done < place.size; done += chunkSize) {
        SORTIE_LET(bytes,
                   readAt(m_source.get(), place.offset + done, std::min(chunkSize, place.size - done)));
        SORTIE_TRY(writeAll(file.get(), bytes, path));
        m_hasher.add(bytes);
    }
    const Digest digest = m_hasher.digest();
    if (!m_contents.fileOf && digest != entry.digest) {
        ::unlink(place.file.c_str()); // So that the next launch sends it anew.
        return Error{ErrorCode::Failed,
                     phrase("The machine's copy of %1 was damaged. Launch the job again from its project.",
                            entry.path)};
    }
    const std::array<timespec, 2> times{{{entry.modified, 0}, {entry.modified, 0}}};
    struct stat status{};
    ::futimens(file.get(), times.data());
    ::fstat(file.get(), &status);
    Stamp stamp = Stamp::of(status);
    stamp.checksum = digest.low;
    return stamp;
}

Result<Stamp> Checkout::share(const Entry &entry, BlobPlace place, const std::string &path)
{
    if (!m_contents.fileOf) {
        SORTIE_LET(file, m_store.unpack(entry, place));
        place = {file, 0, entry.size};
    }
    ::chmod(place.file.c_str(), modeOf(entry) & 0555);
    if (::link(place.file.c_str(), path.c_str()) != 0) // A file can have only so many names.
        return copy(entry, place, path);
    SORTIE_LET(stamp, stampAt(path));
    stamp.changedAt = 0;
    m_shared->push_back({place.file, stamp});
    return stamp;
}

} // namespace sortie::agent
