#include "link/localagent.h"

#include "support/paths.h"
#include "support/text.h"

namespace sortie::link {

Result<std::unique_ptr<Pipe>> openLocalPipe()
{
    return openProcessPipe({"/bin/sh", "-c", bootstrapScript()});
}

AgentSetup localAgentSetup()
{
    // From a terminal or a script, a job should see the Python that is active there. A window that was opened
    // from a desktop menu has been through no shell, and would miss conda and pyenv.
    const bool fromDesktopMenu =
        QCoreApplication::instance()->inherits("QGuiApplication") && !qEnvironmentVariableIsSet("TERM");
    return {Tr::tr("this computer"), paths::data() + "/machine", fromDesktopMenu};
}

} // namespace sortie::link
