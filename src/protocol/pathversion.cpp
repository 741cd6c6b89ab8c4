#include "protocol/pathversion.h"

#include "base/bytes.h"
#include "platform/files.h"
#include "protocol/storage.h"

#include <algorithm>
#include <filesystem>

namespace sortie::protocol {

std::string timesOf(const FileStatus &status)
{
    std::string times;
    appendFixed(times, status.size);
    appendFixed(times, status.modified);
    appendFixed(times, status.changed);
    return times;
}

bool isCacheOfData(std::string_view path)
{
    const std::string_view name = fileNameOf(path);
    return name.ends_with(".cache") || name.ends_with(".lock") || name == "__pycache__" ||
           (name.starts_with("cache-") && name.ends_with(".arrow"));
}

Digest versionOfPath(const std::string &path)
{
    Hasher hasher;
    if (const FileStatus status = fileStatus(path); status && !status.isFolder())
        hasher.add(timesOf(status));
    std::error_code ignored;
    std::vector<std::string> folders{std::filesystem::canonical(path, ignored)};
    // The list grows by the folders that links lead to.
    for (std::size_t index = 0; index < folders.size() && !folders[index].empty(); ++index) {
        const std::string folder = folders[index];
        walkTree(folder, [&](const std::string &below, const FileStatus &status) {
            if (isCacheOfData(below) || below.ends_with(asideEnding))
                return false;
            const FileStatus linked = status.isLink() ? fileStatus(folder + "/" + below) : FileStatus();
            const FileStatus &reached = linked ? linked : status;
            if (linked.isFolder()) {
                std::string target = std::filesystem::canonical(folder + "/" + below, ignored);
                hasher.add(target);
                if (target != "/" && std::ranges::none_of(folders, [&](const std::string &known) {
                        return liesWithin(target, known) || liesWithin(known, target);
                    }))
                    folders.push_back(std::move(target));
            }
            hasher.add(below + '\0' + (reached.isFolder() ? "" : timesOf(reached)));
            return true;
        });
    }
    return hasher.digest();
}

} // namespace sortie::protocol
