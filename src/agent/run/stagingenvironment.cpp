#include "agent/run/staging.h"

#include "agent/service/fitting.h"
#include "base/phrase.h"
#include "base/textutil.h"
#include "protocol/environment.h"

namespace sortie::agent {

using namespace protocol;

Outcome Staging::provideEnvironment()
{
    const EnvironmentRequest environment =
        m_request.service.port != 0 ? fitService(m_home, m_request, *m_shell) : m_request.environment;
    if (environment.kind.empty())
        return m_container ? startContainer()
                           : outcomeOf(m_shell->useDefaultPython(m_home.path(m_request.store)));
    if (environment.kind != "pip" || !m_request.variables.contains(imageVariable)) {
        const Outcome outcome = buildEnvironment(environment);
        return outcome ? outcome : startContainer();
    }
    // An environment of its own would hide the image's packages, such as its PyTorch.
    if (Outcome outcome = startContainer())
        return outcome;
    const std::string install =
        R"(PIP_BREAK_SYSTEM_PACKAGES=1 "${SORTIE_BASE_PYTHON:-python}" -m pip install -r )";
    return m_steps.run("environment",
                       m_shell->command("environment", {install + shellQuoted("./" + environment.file)}));
}

Outcome Staging::buildEnvironment(const EnvironmentRequest &environment)
{
    const Result<std::string> key = environmentKey(environment, m_workspace.folder);
    const std::string folder = environmentFolder(m_home, key.valueOr({}));
    const Result<Fd> lock = key ? waitForLock(folder + ".lock", phrase("environment")) : key.error();
    if (!lock)
        return outcomeOf(lock.error());
    if (isEnvironmentReady(folder))
        m_steps.skip("environment");
    else if (Outcome outcome = m_steps.run("environment", m_shell->environmentBuilder(environment, folder)))
        return outcome;
    m_shell->useEnvironment(folder);
    return std::nullopt;
}

} // namespace sortie::agent
