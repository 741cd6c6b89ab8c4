#include "link/sync/scan.h"

#include "base/files.h"
#include "base/walk.h"
#include "link/sync/uploadfilter.h"
#include "support/text.h"

#include <QDir>

#include <climits>
#include <unistd.h>

namespace sortie::link {

using protocol::Entry;

namespace {

void warn(Scan &scan, const QString &warning)
{
    constexpr int mostWarnings = 10;
    if (scan.warnings.size() <= mostWarnings)
        scan.warnings.append(
            scan.warnings.size() < mostWarnings ? warning : Tr::tr("More files have problems like these."));
}

void addLink(Scan &scan, const std::string &path)
{
    const std::string absolute = scan.root + "/" + path;
    std::string target(PATH_MAX, '\0');
    target.resize(std::max<ssize_t>(0, ::readlink(absolute.c_str(), target.data(), target.size())));
    const QString reached = QDir::cleanPath("./" + toQt(parentOf(path) + "/" + target));
    if (target.starts_with('/') || reached == ".." || reached.startsWith("../"))
        warn(
            scan,
            Tr::tr(
                "%1 is a link to %2, which is not uploaded with it. If the job needs that, list it under io.inputs.")
                .arg(toQt(path), toQt(target)));
    else if (!pathExists(absolute))
        warn(scan, Tr::tr("%1 is a link to %2, which does not exist.").arg(toQt(path), toQt(target)));
    scan.manifest.push_back({.path = path, .kind = Entry::Kind::Link, .target = target});
}

void addEntry(Scan &scan, const std::string &path, const struct stat &status)
{
    if (S_ISREG(status.st_mode)) {
        scan.manifest.push_back(
            {path, Entry::Kind::File, status.st_mode & 0777, status.st_mtime, std::uint64_t(status.st_size)});
    } else if (S_ISLNK(status.st_mode)) {
        addLink(scan, path);
    } else if (!S_ISDIR(status.st_mode)) {
        warn(scan, Tr::tr("%1 is a device, socket or pipe, and is left out.").arg(toQt(path)));
    } else if (::access((scan.root + "/" + path).c_str(), R_OK | X_OK) != 0) {
        warn(scan, Tr::tr("The folder %1 cannot be read, and is left out.").arg(toQt(path)));
    } else {
        scan.manifest.push_back({path, Entry::Kind::Folder, status.st_mode & 0777});
    }
}

Result<std::string> realPath(const QString &path)
{
    const QString real = QFileInfo(path).canonicalFilePath();
    if (real.isEmpty())
        return makeError(ErrorCode::NotFound, Tr::tr("%1 does not exist. Check its spelling.").arg(path));
    return real.toStdString();
}

/// `accepts` also gets the scan, to note in it what it refuses.
template <typename Accepts>
Result<Scan> scanFolder(const std::string &root, const std::stop_token &stop, Accepts accepts)
{
    Scan scan{root};
    std::size_t files = 0;
    walkTree(root, [&](const std::string &path, const struct stat &status) {
        if (files > fileLimit || stop.stop_requested() || !accepts(scan, path, S_ISDIR(status.st_mode)))
            return false;
        addEntry(scan, path, status);
        files += S_ISDIR(status.st_mode) ? 0 : 1;
        return true;
    });
    if (stop.stop_requested())
        return cancelledError();
    if (files > fileLimit)
        return makeError(
            ErrorCode::TooLarge,
            Tr::tr("%1 holds more than the limit of 1 million files. Leave some out with .sortieignore, "
                   "or put the data on the machine and list it under io.inputs as host:PATH.")
                .arg(toQt(root)));
    return scan;
}

} // namespace

std::size_t Scan::fileCount() const
{
    return manifest.size() - std::ranges::count(manifest, Entry::Kind::Folder, &Entry::kind);
}

Result<Scan> scanWorkspace(const QString &folder, const std::set<std::string> &inputs,
                           const std::stop_token &stop)
{
    SORTIE_LET(root, realPath(folder));
    if (!QFileInfo(folder).isDir())
        return makeError(ErrorCode::BadInput, Tr::tr("%1 is a file. Name the project's folder.").arg(folder));
    UploadFilter filter(root);
    return scanFolder(root, stop, [&](Scan &scan, const std::string &path, bool isFolder) {
        if (inputs.contains(path))
            return false;
        const bool accepted = filter.accepts(path, isFolder);
        if (!accepted && fileNameOf(path) != ".git")
            scan.leftOut.push_back(isFolder ? path + "/" : path);
        return accepted;
    });
}

Result<Scan> scanInput(const QString &path, const std::stop_token &stop)
{
    SORTIE_LET(real, realPath(path));
    struct stat status{};
    if (::stat(real.c_str(), &status) == 0 && S_ISDIR(status.st_mode))
        return scanFolder(real, stop, [](Scan &, const std::string &, bool) { return true; });
    Scan scan{parentOf(real)};
    addEntry(scan, std::string(fileNameOf(real)), status);
    return scan;
}

} // namespace sortie::link
