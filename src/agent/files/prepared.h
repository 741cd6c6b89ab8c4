#pragma once

#include "agent/files/checkout.h"
#include "protocol/job.h"

namespace sortie::agent {

/// Whether the project or an input has put data at the path that a prepare step creates. Scripts and notes
/// there are no data, and an input further down is what the step works on.
bool cameWithData(const std::string &workspace, const std::string &creates,
                  const std::vector<protocol::InputRequest> &inputs);

/// All that a workspace held at one moment.
class Inventory {
public:
    explicit Inventory(std::string workspace);

    /// What a step did to the workspace since then.
    struct Changes {
        protocol::Manifest made;          ///< New and changed entries, with the folders above them.
        std::vector<std::string> removed; ///< A folder stands for all that it held.
    };
    [[nodiscard]] Changes changes() const;

private:
    std::string m_workspace;
    std::map<std::string, Stamp> m_stamps; ///< An empty stamp is a folder's.
};

/// Moves what was made to `files`, and gives it times in whole seconds. Returns whether any of it names the
/// workspace's own path, and so is of no use in another.
Result<bool> moveMade(const std::string &workspace, const protocol::Manifest &made, const std::string &files);

} // namespace sortie::agent
