#pragma once

#include "protocol/job.h"

namespace sortie::protocol {

/// Names an environment by all that decides its outside packages: its file, what that includes, the lock, the
/// wheels and the metadata of local packages, and those of the spec's `variables` that installers read. The
/// code of a local package is no part of it, since each job installs its own.
Result<std::string> environmentKey(const EnvironmentRequest &environment, const std::string &workspace,
                                   const std::map<std::string, std::string> &variables);

/// The pyproject.toml that `file` is, or that it pins for a service. Empty for any other file.
std::string pyprojectOf(const std::string &file);

/// The uv.lock of that pyproject.toml, beside it or at the root of its uv workspace. Empty if there is none.
/// Both paths start in `workspace`.
std::string lockOf(const std::string &pyproject, const std::string &workspace);

} // namespace sortie::protocol
