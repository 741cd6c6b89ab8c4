#pragma once

#include "protocol/job.h"

#include <optional>

namespace sortie::agent {

/// What the scripts that build an environment need to know of its file.
struct Recipe {
    std::string json;   ///< For install_packages.py, which describes the fields.
    std::string python; ///< A version or a range; empty for any.

    static Result<Recipe> read(const protocol::EnvironmentRequest &environment, const std::string &workspace);
};

/// Whether the installer chooses its builds by the GPU's driver, as conda does, and uv if it is told to.
/// `torchBackend` is the job's UV_TORCH_BACKEND.
bool followsDriver(const protocol::EnvironmentRequest &environment, const std::string &workspace,
                   const std::optional<std::string> &torchBackend);

/// Makes uv build local packages anew. It would reuse the wheel that an earlier job built at the same path,
/// unless pyproject.toml or setup.py had changed.
void forgetLocalBuilds(const std::string &uvCache);

} // namespace sortie::agent
