#include "agent/python/baseenvironment.h"

#include "agent/machine/nvidiasmi.h"
#include "base/hash.h"
#include "base/units.h"
#include "platform/files.h"
#include "platform/lease.h"

#include <algorithm>
#include <filesystem>
#include <sys/utsname.h>

namespace sortie::agent {

static constexpr std::size_t commonLength = 12;

std::string keyOnThisMachine(const std::string &key, const std::string &kind, const Variables &variables)
{
    return keyForCuda(key, kind == "conda" ? queryDriver(variables).cuda : "");
}

std::string keyForCuda(const std::string &key, const std::string &cuda)
{
    utsname system{};
    ::uname(&system);
    const std::string machine = system.machine + cuda;
    if (machine == "x86_64" || key.size() <= commonLength)
        return key;
    return key.substr(0, commonLength) + digestOf(key + machine).hex().substr(0, key.size() - commonLength);
}

bool isReadyOnAnyMachine(const Home &home, const std::string &key)
{
    return std::ranges::any_of(listFolder(home.path("environments/base")), [&](const std::string &name) {
        return name.starts_with(key.substr(0, commonLength)) && BaseEnvironment(home, name).isReady();
    });
}

BaseEnvironment::BaseEnvironment(const Home &home, const std::string &key)
    : m_folder(home.path("environments/base/" + std::string(fileNameOf(key))))
{
}

std::string BaseEnvironment::python() const
{
    std::error_code ignored;
    return std::filesystem::canonical(prefix() + "/bin/python", ignored).string() + "\n";
}

bool BaseEnvironment::isReady() const
{
    return build().starts_with(python());
}

Result<void> BaseEnvironment::markReady() const
{
    return replaceFile(m_folder + "/ready", python() + m_folder + "\n" + std::to_string(unixTime()));
}

bool BaseEnvironment::isFetched() const
{
    return pathExists(m_folder + ".fetched");
}

Result<void> BaseEnvironment::markFetched() const
{
    return replaceFile(m_folder + ".fetched", {}, 0666, Durability::Cached);
}

std::vector<std::string> BaseEnvironment::locksForBuilding(const Home &home, const std::string &kind) const
{
    std::vector<std::string> locks{m_folder + ".lock"};
    // Conda unpacks into its cache under locks of its own, which may hold on one machine only.
    if (const std::string cache = home.path("environments/conda.lock"); kind == "conda" && needsLease(cache))
        locks.push_back(cache);
    return locks;
}

std::string BaseEnvironment::build() const
{
    return readFile(m_folder + "/ready").valueOr({});
}

bool BaseEnvironment::hasLocalPackages() const
{
    return pathExists(m_folder + "/local.json");
}

} // namespace sortie::agent
