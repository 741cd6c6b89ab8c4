#pragma once

#include <string>

namespace sortie::protocol {

/// Where "uv" or "micromamba" lies in the agent's folder. Nodes with different processors may share that
/// folder, so each kind has its own.
inline std::string placeOfTool(const std::string &name, bool isForArm)
{
    // The release that packaging/setup.sh fetches is in the name, so that a newer Sortie sends its own.
    return std::string(isForArm ? "tools/aarch64/" : "tools/") + (name == "uv" ? "uv-0.14" : "micromamba");
}

} // namespace sortie::protocol
