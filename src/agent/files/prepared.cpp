#include "agent/files/prepared.h"

#include "agent/files/written.h"
#include "base/phrase.h"
#include "base/textutil.h"
#include "base/units.h"
#include "platform/files.h"
#include "platform/filestatus.h"
#include "platform/posix/walk.h"
#include "protocol/preparedplace.h"
#include "protocol/storage.h"

#include <algorithm>
#include <array>
#include <fcntl.h>
#include <filesystem>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

namespace {

/// Python checks its compiled files by time and size alone, so they must not outlive their sources.
void walkWorkspace(const std::string &workspace, const Visitor &visit)
{
    walkTree(workspace, [&](const std::string &path, const struct stat &status) {
        return path != ".git" && fileNameOf(path) != "__pycache__" && visit(path, status);
    });
}

/// Paths are written to lists and settings. Larger files are data.
bool names(const std::string &file, const std::string &workspace)
{
    const Result<std::string> bytes = readFile(file, 256 * mebibyte);
    return bytes && contains(*bytes, workspace);
}

/// A file that the step only gave a second name is none of its making.
bool isUnchanged(const Stamp &before, const struct stat &status)
{
    return status.st_nlink > 1 ? Stamp::of(status).identity == before.identity : before.fits(status);
}

bool isScriptOrNote(std::string_view name)
{
    const auto endings = {".py", ".sh", ".ipynb", ".md", ".dvc"};
    return isPlaceholder(name) ||
           std::ranges::any_of(endings, [name](const char *ending) { return name.ends_with(ending); });
}

} // namespace

bool cameWithData(const std::string &workspace, const std::string &creates,
                  const std::vector<InputRequest> &inputs)
{
    if (!isSafeRelativePath(creates) || !liesInside(workspace, creates))
        return false;
    bool found = fileStatus(workspace + "/" + creates).isFile();
    walkTree(workspace + "/" + creates, [&](const std::string &below, const struct stat &status) {
        if (found || std::ranges::find(inputs, creates + "/" + below, &InputRequest::to) != inputs.end())
            return false;
        found = !S_ISDIR(status.st_mode) && !isScriptOrNote(fileNameOf(below));
        return true;
    });
    return found;
}

Inventory::Inventory(std::string workspace) : m_workspace(std::move(workspace))
{
    walkWorkspace(m_workspace, [this](const std::string &path, const struct stat &status) {
        // Another job's link to a shared file changes that one time.
        Stamp stamp = S_ISDIR(status.st_mode) ? Stamp() : Stamp::of(status);
        stamp.changedAt = status.st_nlink > 1 ? 0 : stamp.changedAt;
        m_stamps.emplace_hint(m_stamps.end(), path, stamp);
        return true;
    });
}

Inventory::Changes Inventory::changes() const
{
    Changes changes;
    std::set<std::string_view> stayed;
    std::vector<Entry> unlistedFolders;
    walkWorkspace(m_workspace, [&](const std::string &path, const struct stat &status) {
        const bool isFolder = S_ISDIR(status.st_mode);
        if (!isFolder && !S_ISREG(status.st_mode) && !S_ISLNK(status.st_mode))
            return false;
        while (!unlistedFolders.empty() && !path.starts_with(unlistedFolders.back().path + "/"))
            unlistedFolders.pop_back();
        const auto before = m_stamps.find(path);
        const bool isSameKind = before != m_stamps.end() && isFolder == (before->second.identity == 0);
        if (isSameKind)
            stayed.insert(before->first);
        if (isSameKind && isFolder) {
            unlistedFolders.push_back(entryOf(m_workspace, path, status));
        } else if (!isSameKind || !isUnchanged(before->second, status)) {
            changes.made.insert(changes.made.end(), unlistedFolders.begin(), unlistedFolders.end());
            unlistedFolders.clear();
            changes.made.push_back(entryOf(m_workspace, path, status));
        }
        return true;
    });
    for (const auto &[path, stamp] : m_stamps) {
        if (const std::string parent = parentOf(path);
            !stayed.contains(path) && (parent.empty() || stayed.contains(parent)))
            changes.removed.push_back(path);
    }
    return changes;
}

Result<bool> moveMade(const std::string &workspace, const Manifest &made, const std::string &files)
{
    std::error_code ignored;
    const std::string real = std::filesystem::canonical(workspace, ignored);
    bool isBound = false;
    for (const Entry &entry : made) {
        const std::string from = workspace + "/" + entry.path;
        const std::string to = files + "/" + entry.path;
        if (entry.kind == Entry::Kind::Folder) {
            ::chmod(from.c_str(), Checkout::modeOf(entry));
            SORTIE_TRY(makeFolders(to));
            continue;
        }
        const bool isLink = entry.kind == Entry::Kind::Link;
        isBound = isBound || (isLink ? entry.target.starts_with(workspace) || entry.target.starts_with(real)
                                     : names(from, workspace) || (real != workspace && names(from, real)));
        // A job could reach the cache through a file's other name.
        if (!isLink && linkStatus(from).names > 1) {
            SORTIE_TRY(copyFile(from, to));
            ::unlink(from.c_str());
        } else if (::rename(from.c_str(), to.c_str()) != 0) {
            return systemError(phrase("move %1 to %2", entry.path, files));
        }
        const std::array<timespec, 2> times{{{entry.modified, 0}, {entry.modified, 0}}};
        if (!isLink)
            ::utimensat(AT_FDCWD, to.c_str(), times.data(), 0);
    }
    // With the empty folders gone, the cached files come back by one rename.
    for (auto entry = made.rbegin(); entry != made.rend(); ++entry) {
        if (entry->kind == Entry::Kind::Folder)
            ::rmdir((workspace + "/" + entry->path).c_str());
    }
    return isBound;
}

} // namespace sortie::agent
