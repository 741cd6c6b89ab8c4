#include "link/sync/scan.h"

#include "link/sync/credentials.h"
#include "link/sync/uploadfilter.h"
#include "platform/files.h"
#include "platform/filestatus.h"
#include "platform/permissions.h"
#include "protocol/credentialnames.h"
#include "support/text.h"

#include <QDir>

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

bool leavesTree(const std::string &path, const std::string &target)
{
    const QString reached = QDir::cleanPath("./" + toQt(parentOf(path) + "/" + target));
    return target.starts_with('/') || reached == ".." || reached.startsWith("../");
}

void addLink(Scan &scan, const std::string &path)
{
    const std::string target = targetOfLink(scan.root + "/" + path);
    if (!pathExists(scan.root + "/" + path))
        warn(scan, Tr::tr("%1 is a link to %2, which does not exist.").arg(toQt(path), toQt(target)));
    else if (leavesTree(path, target))
        warn(
            scan,
            Tr::tr(
                "%1 is a link to %2, which is not uploaded with it. If the job needs that, list it under io.inputs.")
                .arg(toQt(path), toQt(target)));
    scan.manifest.push_back({.path = path, .kind = Entry::Kind::Link, .target = target});
}

void addEntry(Scan &scan, const std::string &path, const FileStatus &status)
{
    if (status.isFile()) {
        scan.manifest.push_back(
            {path, Entry::Kind::File, status.permissions, status.modified.seconds, status.size});
    } else if (status.isLink()) {
        addLink(scan, path);
    } else if (!status.isFolder()) {
        warn(scan, Tr::tr("%1 is a device, socket or pipe, and is left out.").arg(toQt(path)));
    } else if (!mayEnter(scan.root + "/" + path)) {
        warn(scan, Tr::tr("The folder %1 cannot be read, and is left out.").arg(toQt(path)));
    } else {
        scan.manifest.push_back({path, Entry::Kind::Folder, status.permissions});
    }
}

Result<std::string> realPath(const QString &path)
{
    const QString real = QFileInfo(path).canonicalFilePath();
    if (real.isEmpty())
        return makeError(ErrorCode::NotFound, Tr::tr("%1 does not exist. Check its spelling.").arg(path));
    return real.toStdString();
}

/// Well past the limit, even with a folder for each file.
bool shouldStop(const Scan &scan, const std::stop_token &stop)
{
    return stop.stop_requested() || scan.manifest.size() > 2 * fileLimit + 1;
}

Result<Scan> finished(Scan scan, const std::stop_token &stop)
{
    if (stop.stop_requested())
        return cancelledError();
    if (scan.fileCount() > fileLimit || shouldStop(scan, stop))
        return makeError(
            ErrorCode::TooLarge,
            Tr::tr("%1 holds more than the limit of 1 million files. Leave some out with .sortieignore, "
                   "or put the data on the machine and list it under io.inputs as host:PATH.")
                .arg(toQt(scan.root)));
    return scan;
}

/// Keeps a scan's credential files out of it, and notes them.
class Screen {
public:
    /// The exceptions are those of the folder `top`, in which the scan's root lies at `place`: "" or a path
    /// that ends in "/".
    Screen(Scan &scan, std::string top, std::string place)
        : m_scan(scan), m_finder(scan.root), m_exceptions(std::move(top)), m_place(std::move(place))
    {
    }

    bool withholds(const std::string &path, const FileStatus &status)
    {
        if (!m_finder.isCredential(path, status) || m_exceptions.allows(m_place + path))
            return false;
        m_scan.credentials.push_back(path);
        m_scan.leftOut.push_back(path);
        return true;
    }

    /// What the ignore rules drop stays here whatever it is, so only the likely places are looked through.
    void noteIgnored(const std::string &path, const FileStatus &status)
    {
        if (!status.isFolder())
            return noteIgnoredFile(path, status);
        if (!protocol::isCredentialFolder(fileNameOf(path)))
            return;
        int seen = 0;
        walkTree(m_scan.root + "/" + path, [&](const std::string &below, const FileStatus &inner) {
            noteIgnoredFile(path + "/" + below, inner);
            return ++seen < mostLookedAt;
        });
    }

    Result<Scan> finish(const std::stop_token &stop)
    {
        if (!shouldStop(m_scan, stop))
            m_finder.remember();
        return finished(std::move(m_scan), stop);
    }

private:
    static constexpr int mostLookedAt = 1000;

    void noteIgnoredFile(const std::string &path, const FileStatus &status)
    {
        const bool mayOpen = path.find('/') == std::string::npos || ++m_ignoredFiles <= mostLookedAt;
        if (mayOpen ? m_finder.isCredential(path, status)
                    : !status.isFolder() && protocol::hasCredentialName("/" + path))
            m_scan.credentials.push_back(path);
    }

    Scan &m_scan;
    CredentialFinder m_finder;
    CredentialExceptions m_exceptions;
    std::string m_place;
    int m_ignoredFiles = 0;
};

/// Datasets are often put together from links into a pool, so what such a link leads to is sent in its
/// place. `walking` holds the real folders that the walk is in, to which no link may lead back.
void addData(Scan &scan, const std::string &prefix, QStringList walking, Screen *screen,
             const std::stop_token &stop)
{
    walking.append(QFileInfo(toQt(scan.root + "/" + prefix)).canonicalFilePath() + '/');
    walkTree(scan.root + "/" + prefix, [&](const std::string &below, const FileStatus &status) {
        const std::string path = prefix + below;
        const std::string absolute = scan.root + "/" + path;
        if (shouldStop(scan, stop))
            return false;
        const FileStatus reached = status.isLink() && leavesTree(below, targetOfLink(absolute))
                                       ? fileStatus(absolute)
                                       : FileStatus();
        const bool isFollowed = bool(reached);
        const QString real =
            isFollowed ? QDir::cleanPath(QFileInfo(toQt(absolute)).canonicalFilePath()) : QString();
        if (isFollowed && std::ranges::any_of(walking, [&](const QString &folder) {
                return real == "/" || folder.startsWith(real + '/');
            })) {
            warn(scan,
                 Tr::tr("%1 is a link to a folder that holds it, and is left out.").arg(toQt(absolute)));
            return false;
        }
        const FileStatus &sent = isFollowed ? reached : status;
        if (screen && screen->withholds(path, sent))
            return false;
        addEntry(scan, path, sent);
        scan.stamps.resize(scan.manifest.size(), sent.stamp());
        if (isFollowed && reached.isFolder())
            addData(scan, path + "/", walking, screen, stop);
        return true;
    });
}

} // namespace

std::size_t Scan::fileCount() const
{
    return manifest.size() - std::ranges::count(manifest, Entry::Kind::Folder, &Entry::kind);
}

/// Of an ignored folder that has an input inside, only the rest is left out.
static void noteLeftOut(Scan &scan, const std::string &path, bool isFolder,
                        const std::set<std::string> &inputs)
{
    const std::string prefix = path + "/";
    const auto inside = inputs.lower_bound(prefix);
    if (!isFolder || inside == inputs.end() || !inside->starts_with(prefix))
        return scan.leftOut.push_back(isFolder ? prefix : path);
    walkTree(scan.root + "/" + path, [&](const std::string &name, const FileStatus &status) {
        if (!inputs.contains(prefix + name))
            noteLeftOut(scan, prefix + name, status.isFolder(), inputs);
        return false;
    });
}

Result<Scan> scanWorkspace(const QString &folder, const std::set<std::string> &inputs,
                           const std::stop_token &stop)
{
    SORTIE_LET(root, realPath(folder));
    if (!QFileInfo(folder).isDir())
        return makeError(ErrorCode::BadInput, Tr::tr("%1 is a file. Name the project's folder.").arg(folder));
    UploadFilter filter(root);
    Scan scan{root};
    Screen screen(scan, root, {});
    walkTree(root, [&](const std::string &path, const FileStatus &status) {
        if (shouldStop(scan, stop) || inputs.contains(path))
            return false;
        const bool accepted = filter.accepts(path, status.isFolder());
        if (accepted && !screen.withholds(path, status))
            addEntry(scan, path, status);
        if (!accepted && fileNameOf(path) != ".git") {
            noteLeftOut(scan, path, status.isFolder(), inputs);
            screen.noteIgnored(path, status);
        }
        return accepted;
    });
    for (const QString &warning : filter.warnings())
        warn(scan, warning);
    return screen.finish(stop);
}

Result<Scan> scanInput(const QString &path, const std::stop_token &stop)
{
    SORTIE_LET(real, realPath(path));
    const FileStatus status = fileStatus(real);
    const bool isFolder = status.isFolder();
    Scan scan{isFolder ? real : parentOf(real)};
    isFolder ? addData(scan, {}, {}, nullptr, stop) : addEntry(scan, std::string(fileNameOf(real)), status);
    return finished(std::move(scan), stop);
}

Result<Scan> scanDataset(const QString &path, const QString &project, const std::stop_token &stop)
{
    if (!QFileInfo(path).isDir())
        return scanInput(path, stop);
    SORTIE_LET(root, realPath(path));
    Scan scan{root};
    // By its written path, since "data" is often a link to a larger disk.
    const QString place = QDir(project).relativeFilePath(path);
    const bool isInProject = isSafeRelativePath(place.toStdString());
    Screen screen(scan, isInProject ? project.toStdString() : root,
                  isInProject ? place.toStdString() + "/" : "");
    addData(scan, {}, {}, &screen, stop);
    return screen.finish(stop);
}

Result<Scan> scanCopyOfProject(const QString &copy, const QString &project, const std::stop_token &stop)
{
    SORTIE_LET(root, realPath(copy));
    Scan scan{root};
    Screen screen(scan, QFileInfo(project).isDir() ? project.toStdString() : root, {});
    addData(scan, {}, {}, &screen, stop);
    return screen.finish(stop);
}

} // namespace sortie::link
