#include "agent/files/written.h"

#include "agent/files/layers.h"
#include "base/textutil.h"
#include "metrics/names.h"
#include "platform/posix/walk.h"
#include "protocol/credentialnames.h"
#include "protocol/storage.h"
#include "protocol/weights.h"

#include <algorithm>
#include <filesystem>

namespace sortie::agent {

using namespace protocol;

namespace {

constexpr const char *markName = "run-began";
constexpr std::size_t mostListed = 50;

using Names = std::initializer_list<std::string_view>;

bool isAmong(std::string_view name, Names names)
{
    return std::ranges::find(names, name) != names.end();
}

bool endsWithAny(std::string_view name, Names endings)
{
    return std::ranges::any_of(endings, [name](std::string_view ending) { return name.ends_with(ending); });
}

/// Only a new folder is looked into, since a dataset may have very many.
bool isCacheOrEnvironment(const std::string &folder, bool isNew)
{
    const std::string_view name = fileNameOf(folder);
    return isAmong(name,
                   {".git", ".cache", "__pycache__", ".ipynb_checkpoints", ".mypy_cache", ".pytest_cache",
                    ".ruff_cache", ".triton", ".nv", ".locks", "site-packages", "node_modules"}) ||
           endsWithAny(name, {".egg-info", ".dist-info"}) || name.starts_with("models--") ||
           name.starts_with("datasets--") || name.starts_with("torchinductor_") ||
           (isNew && (pathExists(folder + "/pyvenv.cfg") || pathExists(folder + "/conda-meta") ||
                      pathExists(folder + "/CACHEDIR.TAG")));
}

bool isCacheFile(std::string_view name)
{
    return endsWithAny(name, {".pyc", ".cache"}) || name.starts_with(".nfs");
}

/// The folder that a dataset would have been downloaded to: "data/MNIST" for a file in it, and "data" for a
/// file right in that. Empty for a path outside such folders.
std::string datasetFolderOf(const std::string &path)
{
    const std::size_t top = path.find('/');
    if (top == std::string::npos || !isAmong(path.substr(0, top), {"data", "dataset", "datasets", ".data"}))
        return {};
    const std::size_t next = path.find('/', top + 1);
    return path.substr(0, next == std::string::npos ? top : next);
}

class Search {
public:
    Search(std::string folder, const JobRequest &request, std::int64_t since)
        : m_folder(std::move(folder)), m_request(request), m_since(since), m_given(m_folder)
    {
    }

    Written run()
    {
        search({});
        leaveDownloads();
        if (m_written.leftBehind.size() > mostListed) {
            const std::size_t more = m_written.leftBehind.size() - mostListed;
            m_written.leftBehind.resize(mostListed);
            m_written.leftBehind.push_back("(" + std::to_string(more) + " more)");
        }
        return std::move(m_written);
    }

private:
    /// `link` is empty, or leads to a folder elsewhere, as when runs/ is put on a larger disk.
    void search(const std::string &link)
    {
        walkTree(m_folder + "/" + link, [&](const std::string &below, const struct stat &status) {
            const bool isNew = nanosecondsOf(link.empty() ? status.st_ctim : status.st_mtim) >= m_since;
            if (S_ISREG(status.st_mode) && !isNew)
                return false;
            const std::string path = link.empty() ? below : link + "/" + below;
            const bool isFolder = S_ISDIR(status.st_mode);
            if (isCredentialOutput(path, isFolder)) {
                if (isNew)
                    m_written.leftBehind.push_back(isFolder ? path + "/" : path);
                return false;
            }
            if (isFolder)
                return !isCacheOrEnvironment(m_folder + "/" + path, isNew);
            if (S_ISREG(status.st_mode))
                consider(path, status);
            else if (S_ISLNK(status.st_mode) && link.empty() && !isOfHost(path))
                follow(path, isNew);
            return false;
        });
    }

    void follow(const std::string &link, bool isNew)
    {
        struct stat status{};
        if (::stat((m_folder + "/" + link).c_str(), &status) != 0)
            return;
        if (S_ISDIR(status.st_mode) && !liesInside(m_folder, link))
            search(link);
        else if (S_ISREG(status.st_mode) && isNew && isWeightsFile(link) &&
                 nanosecondsOf(status.st_mtim) >= m_since)
            m_written.kept.insert(link);
    }

    /// Such data is the user's own, and other jobs write there too.
    [[nodiscard]] bool isOfHost(const std::string &link) const
    {
        return std::ranges::any_of(m_request.inputs, [&](const InputRequest &input) {
            return input.store.empty() && !isRemoteSource(input.source) && liesWithin(link, input.to);
        });
    }

    void consider(const std::string &path, const struct stat &status)
    {
        if (isCacheFile(fileNameOf(path)))
            return;
        // Data that was only moved is none of the job's making. Weights are kept under their new name.
        if (const auto origin = m_given.originOf(m_folder + "/" + path, status);
            origin && (origin->path == path || (!origin->layer.empty() && !isWeightsFile(path))))
            return;
        m_written.kept.insert(path);
        noteSignsOfDownload(path, status);
    }

    /// A download leaves its archive, files with the archive's old times, or Ultralytics' usual layout.
    void noteSignsOfDownload(const std::string &path, const struct stat &status)
    {
        const std::string dataset = datasetFolderOf(path);
        if (dataset.empty() || std::ranges::any_of(m_request.inputs, [&](const InputRequest &input) {
                return liesWithin(path, input.to);
            }))
            return;
        const bool isArchive = endsWithAny(path, {".zip", ".tar", ".tgz", ".tar.gz", ".tar.xz", "ubyte.gz"});
        constexpr std::int64_t day = 24LL * 3600 * 1'000'000'000;
        if (isWeightsFile(path) || metrics::isMetricFile(path))
            m_holdResults.insert(dataset);
        else if (isArchive && parentOf(path) == dataset && !contains(dataset, "/"))
            m_downloads.insert(path);
        else if (contains(dataset, "/") &&
                 (isArchive || nanosecondsOf(status.st_mtim) < m_since - day ||
                  (dataset.starts_with("datasets/") && liesWithin(path, dataset + "/images"))))
            m_downloads.insert(dataset);
    }

    void leaveDownloads()
    {
        for (const std::string &download : m_downloads) {
            if (m_holdResults.contains(download))
                continue;
            const bool isFile = m_written.kept.erase(download) > 0;
            m_written.kept.erase(m_written.kept.lower_bound(download + "/"),
                                 m_written.kept.lower_bound(download + char('/' + 1)));
            m_written.leftBehind.push_back(isFile ? download : download + "/");
        }
    }

    std::string m_folder;
    const JobRequest &m_request;
    std::int64_t m_since;
    GivenFiles m_given;
    Written m_written;
    std::set<std::string> m_downloads;
    std::set<std::string> m_holdResults;
};

} // namespace

bool liesInside(const std::string &folder, const std::string &path)
{
    std::error_code ignored;
    const std::string real = std::filesystem::canonical(folder + "/" + path, ignored).native() + "/";
    return real.starts_with(std::filesystem::canonical(folder, ignored).native() + "/");
}

void markStartOfRun(const JobFolder &job)
{
    awaitFileClock();
    logIfFailed(replaceFile(job.path(markName), {}, 0666, Durability::Cached));
}

Written findWritten(const JobFolder &job, const JobRequest &request, const JobStatus &status)
{
    const auto run = std::ranges::find(status.steps, "run", &StepStatus::name);
    if (run == status.steps.end() || run->startedAt == 0)
        return {};
    struct stat mark{};
    const std::int64_t since = ::stat(job.path(markName).c_str(), &mark) == 0
                                   ? nanosecondsOf(mark.st_mtim)
                                   : std::int64_t((run->startedAt - 0.02) * 1e9);
    return Search(job.filesFolder(), request, since).run();
}

} // namespace sortie::agent
