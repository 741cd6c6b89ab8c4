#pragma once

#include "agent/storage/census.h"
#include "protocol/tally.h"

#include <functional>
#include <vector>

namespace sortie::agent {

/// A part of the agent's folder that is kept or given up as one.
struct Item {
    /// Adds what it takes now.
    std::function<void(protocol::Tally &)> measure;
    /// Empty if it is needed. It looks again under the locks of its users, and does nothing if one has come.
    std::function<void()> drop;
    double lastUse = 0;
    /// It can be made again from what else the machine has, or is of no more use. Those go first.
    bool isSpare = false;
};

using Items = std::vector<Item>;

/// One that is all that lies at these paths.
inline Item itemAt(std::vector<std::string> paths, protocol::HoldingKind kind, std::string project,
                   std::function<void()> drop = {})
{
    const auto measure = [paths = std::move(paths), kind, project = std::move(project),
                          isFreeable = bool(drop)](protocol::Tally &tally) {
        for (const std::string &path : paths)
            tally.addTree(tally.part(kind, project), path, isFreeable);
    };
    return {measure, std::move(drop)};
}

/// Workspace::dropIfIdle(), which lies above.
using DropWorkspace = void (*)(const Home &home, const std::string &folder);

} // namespace sortie::agent
