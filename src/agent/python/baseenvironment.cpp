#include "agent/python/baseenvironment.h"

#include "base/files.h"
#include "base/units.h"

#include <filesystem>

namespace sortie::agent {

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

std::string BaseEnvironment::build() const
{
    return readFile(m_folder + "/ready").valueOr({});
}

bool BaseEnvironment::hasLocalPackages() const
{
    return pathExists(m_folder + "/local.json");
}

} // namespace sortie::agent
