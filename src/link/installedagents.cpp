#include "link/installedagents.h"

#include "platform/files.h"
#include "support/processors.h"
#include "support/text.h"

#include <QFileInfo>

#include <algorithm>

namespace sortie::link {

Result<std::vector<InstalledAgent>> installedAgents()
{
    std::vector<InstalledAgent> agents;
    for (const QString &processor : processors::all()) {
        if (const QFileInfo file(processors::agentPath(processor)); file.exists()) {
            const std::string path = file.filePath().toStdString();
            SORTIE_LET(digest, digestOfFile(path));
            agents.push_back({processor, path, digest.hex(), std::uint64_t(file.size())});
        }
    }
    return agents;
}

Result<QString> processorOfAgent(const std::string &pathOnMachine)
{
    SORTIE_LET(agents, installedAgents());
    const auto agent = std::ranges::find(agents, fileNameOf(pathOnMachine), &InstalledAgent::digest);
    if (agent == agents.end())
        return makeError(ErrorCode::Failed, Tr::tr("Sortie was updated while it ran. Start it again."));
    return agent->processor;
}

} // namespace sortie::link
