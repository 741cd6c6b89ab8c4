#pragma once

#include "protocol/job.h"

namespace sortie::agent {

/// What the scripts that build an environment need to know of its file.
struct Recipe {
    std::string json;   ///< For install_packages.py, which describes the fields.
    std::string python; ///< A version or a range; empty for any.

    static Result<Recipe> read(const protocol::EnvironmentRequest &environment, const std::string &workspace);
};

/// Makes uv build local packages anew. It would reuse the wheel that an earlier job built at the same path,
/// unless pyproject.toml or setup.py had changed.
void forgetLocalBuilds(const std::string &uvCache);

} // namespace sortie::agent
