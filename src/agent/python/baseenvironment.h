#pragma once

#include "agent/job/home.h"
#include "platform/process.h"

namespace sortie::agent {

/// Conda chooses its builds by the driver's CUDA version and the processor, and machines that differ in those
/// may share one folder. The result is as long as `key`, and begins as it does.
std::string keyOnThisMachine(const std::string &key, const std::string &kind, const Variables &variables);
/// The same for a machine with this one's processor and that version, which is empty where it does not count.
/// So a node never finds what was built for another driver than its own.
std::string keyForCuda(const std::string &key, const std::string &cuda);
/// Whether the environment is ready for any of the machines that share the folder.
bool isReadyOnAnyMachine(const Home &home, const std::string &key);

/// The outside packages of one environment key, built once for all projects. No job runs in it: each gets a
/// copy, so its files can be hard links into the installers' caches.
class BaseEnvironment {
public:
    BaseEnvironment(const Home &home, const std::string &key);

    /// What the builder leaves for each job's own installs lies here, beside prefix().
    [[nodiscard]] const std::string &folder() const { return m_folder; }
    [[nodiscard]] std::string prefix() const { return m_folder + "/env"; }

    /// False too if the Python that it was made from has since been removed or replaced by another release.
    [[nodiscard]] bool isReady() const;
    Result<void> markReady() const;
    /// Whether its packages wait in the cache for a node to build it. The builder takes the mark away.
    [[nodiscard]] bool isFetched() const;
    Result<void> markFetched() const;
    /// The lock files to take first, in this order.
    [[nodiscard]] std::vector<std::string> locksForBuilding(const Home &home, const std::string &kind) const;
    /// Differs each time that it is built.
    [[nodiscard]] std::string build() const;
    /// Whether its file names packages of the project's own, which it lacks.
    [[nodiscard]] bool hasLocalPackages() const;

private:
    [[nodiscard]] std::string python() const;

    std::string m_folder;
};

} // namespace sortie::agent
