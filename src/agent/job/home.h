#pragma once

#include "base/result.h"

namespace sortie::agent {

/// The folder in which the agent keeps everything on a machine. docs/architecture.md has its layout.
struct Home {
    std::string root;

    [[nodiscard]] std::string path(const std::string &relative) const { return root + "/" + relative; }
    /// The folder of a store that a client named.
    [[nodiscard]] Result<std::string> store(const std::string &name) const;
    /// Where "uv" or "micromamba" lies once a client has sent it.
    [[nodiscard]] std::string tool(const std::string &name) const;
    [[nodiscard]] std::string installer() const { return tool("micromamba"); }
};

/// The path of this program.
std::string ownProgram();

} // namespace sortie::agent
