#pragma once

#include "agent/home.h"
#include "base/process.h"

namespace sortie::agent {

/// What a machine has for making Python environments. Found by looking at files, since starting Python is
/// slow.
struct PythonTools {
    std::string python;
    bool openToPip = false; ///< `python` and `pip` both exist, and pip may install.
    bool canMakeVenv = false;
    std::string conda;     ///< Conda itself, for scripts that call `conda activate`.
    std::string installer; ///< The fastest conda tool, or the one that Sortie sent.

    static PythonTools find(const Home &home, const Variables &variables);

    /// `kind` is that of an EnvironmentRequest.
    [[nodiscard]] bool needsInstallerFor(const std::string &kind) const;
};

/// Where the environment with this key is built.
std::string environmentFolder(const Home &home, const std::string &key);
bool isEnvironmentReady(const std::string &folder);

} // namespace sortie::agent
