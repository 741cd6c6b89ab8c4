#pragma once

#include "agent/job/home.h"
#include "platform/process.h"

namespace sortie::agent {

/// What a machine has for making Python environments. Found by looking at files, since starting Python is
/// slow.
struct PythonTools {
    std::string python;
    bool openToPip = false; ///< `python` and `pip` both exist, and pip may install.
    bool canMakeVenv = false;
    std::string conda;     ///< Conda itself, for scripts that call `conda activate`.
    std::string installer; ///< The fastest conda tool, or the one that Sortie sent.
    std::string uv;        ///< The one that Sortie sent, else the machine's own.
    std::string ownUv;     ///< The machine's own.

    static PythonTools find(const Home &home, const Variables &variables);

    /// Changes when `python`, started in `folder`, becomes another one or gains a program. Empty where only
    /// starting it would tell.
    [[nodiscard]] std::string identify(const Variables &variables, const std::string &folder) const;

    /// `kind` is that of an EnvironmentRequest.
    [[nodiscard]] bool needsInstallerFor(const std::string &kind) const;
};

} // namespace sortie::agent
