#include "targets/local/localtarget.h"

#include "support/paths.h"
#include "support/text.h"

namespace sortie::backends {

Result<std::unique_ptr<link::Pipe>> LocalBackend::runScript(const std::string &script,
                                                            const std::stop_token & /*stop*/)
{
    return link::openProcessPipe({"/bin/sh", "-c", script});
}

link::AgentSetup LocalBackend::agentSetup() const
{
    // From a terminal or a script, a job should see the Python that is active there. A window that was opened
    // from a desktop menu has been through no shell, and would miss conda and pyenv.
    const bool fromDesktopMenu =
        QCoreApplication::instance()->inherits("QGuiApplication") && !qEnvironmentVariableIsSet("TERM");
    return {Tr::tr("this computer"), paths::data() + "/machine", fromDesktopMenu};
}

} // namespace sortie::backends
