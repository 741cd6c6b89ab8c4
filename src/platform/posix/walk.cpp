#include "platform/posix/walk.h"

#include <algorithm>
#include <atomic>
#include <dirent.h>
#include <fcntl.h>
#include <future>
#include <memory>
#include <vector>

namespace sortie {

namespace {

/// The names in one folder, sorted, and the status of each as it is asked for.
///
/// Asking the kernel is most of the time that a large folder takes, so other threads ask ahead. The visitor
/// meanwhile works on those that have come.
class Listing {
public:
    explicit Listing(DIR *folder) : m_folder(::dirfd(folder))
    {
        while (const dirent *entry = ::readdir(folder)) {
            if (const std::string_view name = entry->d_name; name != "." && name != "..")
                m_names.emplace_back(name);
        }
        std::ranges::sort(m_names);
        m_statuses.resize(m_names.size());
        m_isRead = std::vector<std::atomic<bool>>((m_names.size() + batchSize - 1) / batchSize);
        static const std::size_t cores = std::clamp(std::thread::hardware_concurrency(), 1U, 4U);
        for (std::size_t helper = 1; helper < std::min(cores, m_isRead.size() / 2); ++helper) {
            m_helpers.push_back(std::async(std::launch::async | std::launch::deferred, [this] {
                while (readNextBatch()) {
                }
            }));
        }
    }

    [[nodiscard]] const std::vector<std::string> &names() const { return m_names; }

    /// Null for a name that has gone.
    const struct stat *statusOf(std::size_t index)
    {
        const std::atomic<bool> &isRead = m_isRead[index / batchSize];
        while (!isRead && readNextBatch()) {
        }
        isRead.wait(false);
        return m_statuses[index].st_mode != 0 ? &m_statuses[index] : nullptr;
    }

private:
    static constexpr std::size_t batchSize = 64;

    bool readNextBatch()
    {
        const std::size_t batch = m_nextBatch++;
        if (batch >= m_isRead.size())
            return false;
        for (std::size_t index = batch * batchSize; index < std::min(m_names.size(), (batch + 1) * batchSize);
             ++index)
            ::fstatat(m_folder, m_names[index].c_str(), &m_statuses[index], AT_SYMLINK_NOFOLLOW);
        m_isRead[batch] = true;
        m_isRead[batch].notify_one();
        return true;
    }

    int m_folder;
    std::vector<std::string> m_names;
    std::vector<struct stat> m_statuses;
    std::vector<std::atomic<bool>> m_isRead; ///< For each batch.
    std::atomic<std::size_t> m_nextBatch = 0;
    std::vector<std::future<void>> m_helpers; ///< Last, so that they have ended before the rest goes.
};

void walkFolder(const std::string &root, const std::string &prefix, const Visitor &visit)
{
    const std::unique_ptr<DIR, int (*)(DIR *)> folder(::opendir((root + "/" + prefix).c_str()), ::closedir);
    if (!folder)
        return;
    Listing listing(folder.get());
    std::string path = prefix;
    for (std::size_t index = 0; index < listing.names().size(); ++index) {
        const struct stat *status = listing.statusOf(index);
        path.replace(prefix.size(), std::string::npos, listing.names()[index]);
        if (status && visit(path, *status) && S_ISDIR(status->st_mode))
            walkFolder(root, path + "/", visit);
    }
}

} // namespace

void walkTree(const std::string &root, const Visitor &visit)
{
    walkFolder(root, {}, visit);
}

} // namespace sortie
