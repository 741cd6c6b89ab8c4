#pragma once

#include "base/result.h"

#include <QString>

#include <vector>

namespace sortie::link {

struct InstalledAgent {
    QString processor;
    std::string path;
    std::string digest; ///< Also its file's name on a machine.
    std::uint64_t size = 0;

    /// As "uname -sm" prints it.
    [[nodiscard]] std::string platform() const { return "Linux " + processor.toStdString(); }
};

/// Those that this installation has, none of which need be for this computer.
Result<std::vector<InstalledAgent>> installedAgents();

/// The processor of the machine whose agent has this path there.
Result<QString> processorOfAgent(const std::string &pathOnMachine);

} // namespace sortie::link
