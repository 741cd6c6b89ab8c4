#include "agent/storage/census.h"

#include <algorithm>
#include <cctype>

namespace sortie::agent {

using namespace protocol;

bool KnownJob::isStaging() const
{
    const auto run = std::ranges::find(status.steps, "run", &StepStatus::name);
    return isActive() && (run == status.steps.end() || run->startedAt == 0);
}

Census::Census(Home home, std::string asker, Scope scope) : m_home(std::move(home)), m_asker(std::move(asker))
{
    for (const std::string &id : listFolder(m_home.path("jobs"))) {
        const Result<JobFolder> folder = JobFolder::existing(m_home, id);
        if (!folder)
            continue;
        KnownJob job{*folder, {}, folder->writtenStatus()};
        if (scope == Scope::Active && !job.isActive())
            continue;
        const Result<JobRequest> request = folder->request();
        m_isComplete = m_isComplete && request;
        m_hasUnknownUser = m_hasUnknownUser || (!request && job.isActive());
        job.request = request.valueOr({});
        const std::pair use(job.status.startedAt, job.request.name);
        m_projects[job.request.store] = std::max(m_projects[job.request.store], use);
        for (const InputRequest &input : job.request.inputs)
            m_projects[input.store] = std::max(m_projects[input.store], use);
        m_jobs.push_back(std::move(job));
    }
}

const KnownJob *Census::find(const std::string &id) const
{
    const auto job = std::ranges::lower_bound(
        m_jobs, id, {}, [](const KnownJob &one) -> const std::string & { return one.folder.id(); });
    return job != m_jobs.end() && job->folder.id() == id ? &*job : nullptr;
}

bool Census::anyActive(const Test &test) const
{
    return m_hasUnknownUser ||
           std::ranges::any_of(m_jobs, [&](const KnownJob &job) { return job.isActive() && test(job); });
}

bool Census::anyOtherActive(const Test &test) const
{
    return anyActive([&](const KnownJob &job) {
        return (job.folder.id() != m_asker || job.request.scheduler == "slurm") && test(job);
    });
}

std::string Census::projectOf(const std::string &store) const
{
    if (const auto known = m_projects.find(store); known != m_projects.end())
        return known->second.second;
    const std::string_view name = fileNameOf(store);
    return store.starts_with("projects/") ? std::string(name.substr(0, name.rfind('-'))) : "";
}

std::vector<std::string> storesIn(const Home &home, const std::string &kind)
{
    std::vector<std::string> stores;
    for (const std::string &name : listFolder(home.path(kind))) {
        const std::string store = kind + "/" + name;
        const bool isNamedSo = name.starts_with("resume-") || isHex(name.substr(name.rfind('-') + 1), 8);
        if (isNamedSo && (pathExists(home.path(store + "/pins")) || pathExists(home.path(store + "/packs"))))
            stores.push_back(store);
    }
    return stores;
}

bool isHex(std::string_view text, std::size_t size)
{
    return text.size() == size &&
           std::ranges::all_of(text, [](unsigned char c) { return std::isxdigit(c) != 0; });
}

} // namespace sortie::agent
