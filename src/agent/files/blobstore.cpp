#include "agent/files/blobstore.h"

#include "base/bytes.h"
#include "base/phrase.h"
#include "base/units.h"
#include "platform/fd.h"
#include "platform/files.h"
#include "platform/posix/walk.h"

#include <fcntl.h>
#include <random>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

namespace {

// A pack is the size of its table, the table (a digest and a size for each blob), then the blobs as they
// came.
constexpr std::uint64_t lengthSize = sizeof(std::uint32_t);
constexpr std::size_t hexSize = 32;

void indexPack(const std::string &path, BlobIndex &index)
{
    const auto file = openFile(path, O_RDONLY);
    if (!file)
        return;
    const std::uint64_t size = fileSize(path);
    const auto tableSize = ByteReader(readAt(file->get(), 0, lengthSize).valueOr({})).fixed<std::uint32_t>();
    const std::string table =
        readAt(file->get(), lengthSize, std::min<std::uint64_t>(tableSize, size)).valueOr({});
    std::uint64_t offset = lengthSize + tableSize;
    index.addFile(path);
    for (ByteReader reader(table); !reader.atEnd();) {
        const auto digest = reader.fixed<Digest>();
        const auto blobSize = reader.fixed<std::uint32_t>();
        offset += lengthSize + blobSize;
        if (!reader.failed() && offset <= size) // A power cut can leave a pack short.
            index.add(digest, offset - blobSize, blobSize);
    }
}

} // namespace

Result<void> BlobStore::putPack(std::string_view blobs) const
{
    std::string table;
    for (ByteReader reader(blobs); !reader.atEnd();) {
        const std::string_view blob = reader.text();
        if (reader.failed())
            return Error{ErrorCode::Failed, phrase("A pack of files was damaged on its way. Try again.")};
        appendFixed(table, digestOf(blob));
        appendFixed(table, std::uint32_t(blob.size()));
    }
    std::string pack;
    appendText(pack, table);
    SORTIE_TRY(makeFolders(m_folder + "/packs"));
    return replaceFile(m_folder + "/packs/" + digestOf(table).hex(), pack.append(blobs), 0600,
                       Durability::Cached);
}

Result<void> BlobStore::putChunk(const Digest &digest, std::uint64_t offset, std::uint64_t size,
                                 std::string_view bytes) const
{
    const std::string path = blobPath(digest);
    const std::string part = path + ".part";
    const bool isLast = offset + bytes.size() >= size;
    // Two clients may send one blob at once: they write the same bytes to the same places.
    if (pathExists(path) && fileSize(path) == size)
        return {};
    SORTIE_TRY(makeFolders(parentOf(path)));
    SORTIE_LET(file, openFile(part, O_WRONLY | O_CREAT, 0600));
    SORTIE_TRY(writeAt(file.get(), offset, bytes, part));
    if (!isLast || (digestOfFile(part).valueOr({}) == digest && ::rename(part.c_str(), path.c_str()) == 0))
        return {};
    ::unlink(part.c_str());
    if (pathExists(path))
        return {};
    return Error{
        ErrorCode::Busy,
        phrase("A large file changed while it was being uploaded. Launch again once it is at rest.")};
}

Result<std::string> BlobStore::unpack(const Entry &entry, const BlobPlace &place) const
{
    // A link, unlike a rename, never replaces a file that another job has begun to use.
    const auto publish = [&](const std::string &file, const Digest &digest) -> Result<void> {
        const std::array<timespec, 2> times{{{entry.modified, 0}, {entry.modified, 0}}};
        const std::string shared = sharedPath(digest);
        if (!pathExists(shared) && (::utimensat(AT_FDCWD, file.c_str(), times.data(), 0) != 0 ||
                                    ::link(file.c_str(), shared.c_str()) != 0)) {
            if (const Error error = systemError(phrase("create %1", shared)); !pathExists(shared))
                return error;
        }
        ::unlink(file.c_str());
        return {};
    };
    const std::string path = sharedPath(entry.digest);
    if (pathExists(path))
        return path;
    SORTIE_TRY(makeFolders(parentOf(path)));
    if (!place.inPack) {
        SORTIE_TRY(publish(place.file, entry.digest));
        return path;
    }
    BlobIndex packed;
    indexPack(place.file, packed);
    const std::string pack = readFile(place.file).valueOr({});
    const std::string scratch = path + "." + std::to_string(std::random_device()());
    for (const BlobIndex::Blob &blob : packed.blobs()) {
        const std::string_view bytes =
            std::string_view(pack).substr(std::min<std::size_t>(blob.offset, pack.size()), blob.size);
        if (digestOf(bytes) != blob.digest)
            continue;
        SORTIE_TRY(replaceFile(scratch, bytes, 0600, Durability::Cached));
        SORTIE_TRY(publish(scratch, blob.digest));
    }
    ::unlink(place.file.c_str());
    return path;
}

BlobIndex BlobStore::index() const
{
    BlobIndex index;
    for (const std::string &name : listFolder(m_folder + "/packs")) {
        if (name.size() == hexSize)
            indexPack(m_folder + "/packs/" + name, index);
    }
    // In the order in which unpack() moves a blob, so that none is missed on its way.
    for (const bool isShared : {false, true}) {
        const std::string folder = m_folder + (isShared ? "/shared/" : "/blobs/");
        walkTree(folder, [&](const std::string &name, const struct stat &status) {
            if (name.size() != hexSize)
                return false;
            if (isShared && status.st_mtim.tv_nsec != 0) {
                ::unlink((folder + name).c_str());
                return false;
            }
            index.addFile(folder + name);
            index.add(Digest::fromHex(name), 0, status.st_size);
            return false;
        });
    }
    return index;
}

std::map<std::string, std::uint64_t> BlobStore::begun() const
{
    std::map<std::string, std::uint64_t> sizes;
    for (const std::string &name : listFolder(m_folder + "/blobs")) {
        if (name.ends_with(".part"))
            sizes.emplace(name.substr(0, hexSize), fileSize(m_folder + "/blobs/" + name));
    }
    return sizes;
}

Result<Manifest> BlobStore::manifest(const Digest &digest) const
{
    const Result<std::string> bytes = readFile(blobPath(digest));
    if (bytes && digestOf(*bytes) == digest)
        return decodeManifest(*bytes);
    if (bytes)
        ::unlink(blobPath(digest).c_str());
    return Error{ErrorCode::NotFound,
                 phrase("The job's files are no longer on the machine. Launch it again from its project.")};
}

std::vector<std::string> BlobStore::filesBesides(const BlobIndex &wanted, double secondsForUnfinished) const
{
    constexpr double secondsForScratch = 24 * 3600;
    const double now = unixTime();
    const auto isUnwanted = [&](const std::string &folder, const std::string &name,
                                const struct stat &status) {
        const double age = std::max(0.0, now - double(status.st_ctime));
        if (name.size() != hexSize && !name.ends_with(".part"))
            return age >= secondsForScratch;
        if (!folder.ends_with("/packs"))
            return !wanted.find(Digest::fromHex(name.substr(0, hexSize))) &&
                   (name.size() == hexSize || age >= secondsForUnfinished);
        BlobIndex packed;
        indexPack(folder + "/" + name, packed);
        return std::ranges::none_of(packed.blobs(),
                                    [&](const auto &blob) { return wanted.find(blob.digest).has_value(); });
    };
    std::vector<std::string> paths;
    for (const std::string &folder : {m_folder + "/packs", m_folder + "/blobs", m_folder + "/shared"}) {
        walkTree(folder, [&](const std::string &name, const struct stat &status) {
            if (S_ISREG(status.st_mode) && isUnwanted(folder, name, status))
                paths.push_back(folder + "/" + name);
            return false;
        });
    }
    return paths;
}

} // namespace sortie::agent
