#pragma once

#include "base/result.h"

namespace sortie::agent {

/// The folder in which the agent keeps everything on a machine. docs/architecture.md has its layout.
struct Home {
    std::string root;

    [[nodiscard]] std::string path(const std::string &relative) const { return root + "/" + relative; }
    /// The folder of a store that a client named.
    [[nodiscard]] Result<std::string> store(const std::string &name) const;
    /// Nodes with different processors may share the folder, so each kind has its own programs.
    [[nodiscard]] std::string tool(const std::string &name) const;
    [[nodiscard]] std::string installer() const { return tool("micromamba"); }
};

/// The path of this program.
std::string ownProgram();

} // namespace sortie::agent
