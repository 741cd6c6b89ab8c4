#pragma once

#include "agent/job/home.h"
#include "net/source.h"
#include "protocol/manifest.h"

/// What was downloaded, unpacked or prepared, kept for later jobs in "downloads/SOURCE/VERSION/files". Jobs
/// get copies of these files. A source that has changed gets a new version beside the one that is in use.
namespace sortie::agent {

class CachedCopy {
public:
    /// The folder of all of a source's copies. Whoever opens one holds the "lock" in it.
    static std::string folderOf(const Home &home, const std::string &source, const std::string &identity);
    static Result<CachedCopy> open(const std::string &sourceFolder, const Digest &version);
    /// Any of the source's copies that isWhole().
    static Result<CachedCopy> openWhole(const std::string &sourceFolder);

    [[nodiscard]] std::string path(const std::string &name) const { return m_folder + "/" + name; }
    [[nodiscard]] std::string files() const { return path("files"); }

    [[nodiscard]] std::string version() const;

    /// Whether it was sealed, and none of its files has been changed or removed since.
    [[nodiscard]] bool isWhole() const;
    /// What it was sealed with. In place of a digest of its contents, each file has one of its version.
    [[nodiscard]] Result<protocol::Manifest> list() const;
    /// Gives those files that an earlier copy has in the same version a second name in this one.
    void inherit(const std::vector<net::RemoteFile> &wanted) const;
    /// Records its files, with the versions of `downloaded` if they came one by one, and removes the source's
    /// other copies unless they are in use.
    Result<void> seal(const std::vector<net::RemoteFile> &downloaded) const;

    /// Removes the source's other idle copies, and then calls `dropSpares` with the bytes that must be free,
    /// until `bytes` more fit on the disk. Fails with DiskFull where that is not enough.
    Result<void> makeRoom(std::uint64_t bytes, const std::string &shownName,
                          const std::function<void(std::uint64_t)> &dropSpares) const;

    /// The folders of a source's copies, for the two below.
    static std::vector<std::string> copiesIn(const std::string &sourceFolder);
    /// Whether no job has it open, or is opening any of its source's.
    static bool isIdle(const std::string &copy);
    static void dropIfIdle(const std::string &copy);

private:
    CachedCopy(std::string folder, Fd lock) : m_folder(std::move(folder)), m_lock(std::move(lock)) {}

    std::string m_folder;
    Fd m_lock; ///< Keeps the copy in place.
};

} // namespace sortie::agent
