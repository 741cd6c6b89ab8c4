#pragma once

#include "base/result.h"

#include <vector>

namespace sortie::protocol {

/// What a pyproject.toml says about the environment that its project needs.
struct Pyproject {
    bool isPoetry = false;  ///< Its dependencies are in Poetry's own tables, which uv does not read.
    bool isPackage = false; ///< The project itself can be installed.
    bool hasDevGroup = false;
    bool hasUvSources = false;
    std::string requiresPython;            ///< Such as ">=3.10,<4"; empty for any.
    std::vector<std::string> requirements; ///< As lines of a requirements file, options included.
    std::vector<std::string> locked;       ///< "name==version", from a poetry.lock beside it.
    std::vector<std::string> paths;        ///< Of packages and files that it names, from its own folder.
    std::string essence;                   ///< Changes whenever the packages that it asks for may have.
};

/// Fails with BadInput, and the line, for a file that is not TOML.
Result<Pyproject> readPyproject(const std::string &path);

bool isPyproject(std::string_view path);

/// A version constraint of Poetry's, such as "^1.2", as pip writes it.
std::string standardConstraint(std::string_view poetry);

} // namespace sortie::protocol
