#include "agent/steps/jobshell.h"

#include "agent/machine/slurm.h"
#include "agent/python/recipe.h"
#include "base/textutil.h"
#include "platform/lease.h"
#include "protocol/pipelines.h"
#include "shellscripts.h"

namespace sortie::agent {

JobShell::JobShell(const Home &home, JobFolder job, const protocol::JobRequest &request,
                   std::string workspace)
    : m_job(std::move(job)), m_workspace(std::move(workspace)), m_inherited(currentVariables()),
      m_tools(PythonTools::find(home, m_inherited)), m_hasEnvironmentFile(!request.environment.kind.empty())
{
    m_exported = {{"PYTHONUNBUFFERED", "1"},
                  {"SORTIE_JOB_ID", m_job.id()},
                  {"SORTIE_JOB_NAME", request.name},
                  {"SORTIE_WORKSPACE", m_workspace},
                  {"SORTIE_METRICS", m_job.path("metrics.jsonl")},
                  {"SORTIE_ATTEMPT", std::to_string(request.attempt.number)},
                  {"SORTIE_CONDA", m_tools.conda},
                  {"SORTIE_INSTALLER", m_tools.installer},
                  {"SORTIE_BASE_PYTHON", m_tools.python},
                  {"SORTIE_ENVIRONMENT", ""},
                  {"SORTIE_PRIVATE_PYTHON", ""},
                  {"SORTIE_SCRIPTS", m_job.path("scripts")},
                  {"SORTIE_TOOLS", home.path("tools")},
                  {"SORTIE_UV", m_tools.uv},
                  {"SORTIE_STEP_UV", m_tools.ownUv.empty() ? m_tools.uv : m_tools.ownUv},
                  // A hard link would let the job write to uv's cache.
                  {"UV_LINK_MODE", "copy"},
                  // The user's own cache is linked into environments that the user may edit.
                  {"UV_CACHE_DIR", valueOf(m_inherited, "UV_CACHE_DIR", home.path("tools/uv-cache"))}};
    if (!request.attempt.checkpoint.empty())
        set("SORTIE_RESUME", m_workspace + "/" + request.attempt.checkpoint);
    if (m_tools.installer == home.installer() && !m_inherited.contains("MAMBA_ROOT_PREFIX"))
        set("MAMBA_ROOT_PREFIX", home.path("tools/mamba"));
    // uv refuses a cache in which it cannot lock, and with none it works in the machine's temporary folder.
    if (hasOnlyLeases() && !m_inherited.contains("UV_CACHE_DIR") &&
        !request.variables.contains("UV_CACHE_DIR"))
        set("UV_NO_CACHE", "1");
    if (m_inherited.contains("SLURM_JOB_ID")) {
        m_hidden = slurmTaskVariables(m_inherited);
        // On several nodes the agents are a step of Slurm's, whose CPUs a step's own srun would wait for.
        if (m_inherited.contains("SLURM_STEP_ID"))
            set("SLURM_OVERLAP", "1");
    }
    for (const auto &[name, value] : request.variables)
        set(name, value);
    // Also set from the start, so that each of the job's processes can be known by it.
    m_inherited["SORTIE_JOB_ID"] = m_job.id();
}

std::optional<std::string> JobShell::variable(const std::string &name) const
{
    for (const Variables *variables : {&m_exported, &m_inherited}) {
        if (variables->contains(name))
            return variables->at(name);
    }
    return std::nullopt;
}

void JobShell::prependToPath(const std::string &folder)
{
    set("PATH", folder + ":" + variable("PATH").value_or("/usr/local/bin:/usr/bin:/bin"));
}

Result<std::string> JobShell::writeScript(const std::string &name, const std::string &text) const
{
    const std::string path = m_job.path(name);
    SORTIE_TRY(makeFolders(parentOf(path)));
    SORTIE_TRY(replaceFile(path, text, 0700, Durability::Cached));
    return path;
}

Result<void> JobShell::claimEnvironment(const Home &home)
{
    SORTIE_LET(claimed, JobEnvironment::claim(home, m_job, m_workspace));
    m_environment = std::move(claimed);
    return writeInstallers();
}

Result<void> JobShell::writeInstallers()
{
    SORTIE_TRY(writeScript("scripts/make-environment.sh", scripts::makeEnvironment));
    SORTIE_TRY(writeScript("scripts/make_layer.py", scripts::makeLayer));
    if (m_tools.uv.empty() && !m_hasEnvironmentFile)
        return {};
    SORTIE_TRY(writeScript("scripts/install_packages.py", scripts::installPackages));
    SORTIE_TRY(writeScript("scripts/run_uv.py", scripts::runUv));
    if (!m_tools.uv.empty()) {
        SORTIE_TRY(writeScript("scripts/tools/uv", scripts::uvShim));
        prependToPath(m_job.path("scripts/tools"));
    }
    return {};
}

Result<ProcessSpec> JobShell::environmentBuilder(const std::vector<std::string> &arguments) const
{
    std::string line = "sh " + shellQuoted(m_job.path("scripts/make-environment.sh"));
    for (const std::string &argument : arguments)
        line += " " + shellQuoted(argument);
    return command("environment", {line});
}

Result<ProcessSpec> JobShell::builderFor(const std::string &action, const std::string &prefix,
                                         const protocol::EnvironmentRequest &environment) const
{
    SORTIE_LET(recipe, Recipe::read(environment, m_workspace));
    SORTIE_TRY(replaceFile(m_job.path("scripts/recipe.json"), recipe.json, 0600, Durability::Cached));
    return environmentBuilder({action, prefix, "./" + environment.file, recipe.python});
}

void JobShell::directInstallers()
{
    const std::string prefix = m_environment.prefix();
    prependToPath(prefix + "/bin");
    set("SORTIE_ENVIRONMENT", prefix);
    set("UV_PROJECT_ENVIRONMENT", prefix);
    set("VIRTUAL_ENV", prefix);
    // Else `conda activate` puts its folder where the login shell's is on the PATH, which is after this one.
    set("CONDA_SHLVL", "0");
}

void JobShell::useEnvironment()
{
    directInstallers();
    const std::string prefix = m_environment.prefix();
    // Packages in ~/.local would win over a conda environment's, and `pip install --user` would add to them.
    set("PYTHONUSERBASE", prefix);
    if (!pathExists(prefix + "/conda-meta"))
        return;
    set("VIRTUAL_ENV", "");
    set("CONDA_PREFIX", prefix);
    set("CONDA_DEFAULT_ENV", prefix);
    set("CONDA_SHLVL", "1");
    // A hard link would let the job write to conda's cache of packages.
    set("CONDA_ALWAYS_COPY", "true");
    set("MAMBA_ALWAYS_COPY", "true");
}

Result<void> JobShell::useDefaultPython()
{
    Variables variables = m_exported;
    variables.insert(m_inherited.begin(), m_inherited.end());
    const std::string python = m_tools.openToPip ? m_tools.identify(variables, m_workspace) : "";
    if (python.empty() || !m_environment.isUnchanged(python)) {
        m_environment.clear();
        // Its programs, such as torchrun, have to start in the layer even if no step calls python or pip. If
        // this fails, a shim tries again and says why.
        if (m_tools.openToPip) {
            SORTIE_LET(maker, environmentBuilder({"layer", m_environment.prefix()}));
            if (captureOutput(maker, std::chrono::seconds(60)))
                m_environment.keepAs(python);
        }
    }
    set("SORTIE_PRIVATE_PYTHON", m_environment.prefix());
    for (const char *name : {"python", "python3", "pip", "pip3"})
        SORTIE_TRY(writeScript(std::string("scripts/shims/") + name, scripts::pythonShim));
    prependToPath(m_job.path("scripts/shims"));
    directInstallers();
    return {};
}

void JobShell::useContainersPython(const Home &home)
{
    // Where the user cannot write to the image, pip installs below a home folder that the project's jobs
    // share.
    if (!variable("HOME").value_or("").starts_with(home.root + "/"))
        return;
    set("PYTHONUSERBASE", m_environment.prefix());
    prependToPath(m_environment.prefix() + "/bin");
}

void JobShell::moveInto(const protocol::ContainerFacts &container, std::vector<std::string> shell)
{
    const std::string outer = ":" + valueOf(m_inherited, "PATH");
    if (const std::string path = valueOf(m_exported, "PATH"); path.ends_with(outer))
        set("PATH", path.substr(0, path.size() - outer.size() + 1) + valueOf(container.variables, "PATH"));
    if (variable("UV_CACHE_DIR") == valueOf(m_inherited, "UV_CACHE_DIR"))
        set("UV_CACHE_DIR", valueOf(m_exported, "SORTIE_TOOLS") + "/uv-cache");
    m_inherited = container.variables;
    m_inherited["SORTIE_JOB_ID"] = m_job.id();
    set("SORTIE_CONDA", container.conda);
    // Of the machine's tools, the container sees only those in Sortie's folder.
    const std::string uv = m_tools.uv == m_tools.ownUv ? "" : m_tools.uv;
    set("SORTIE_UV", uv);
    set("SORTIE_STEP_UV", uv);
    if (uv.empty())
        removeTree(m_job.path("scripts/tools"));
    set("SORTIE_BASE_PYTHON", container.python);
    m_containerShell = std::move(shell);
}

Result<ProcessSpec> JobShell::command(const std::string &step, const std::vector<std::string> &lines) const
{
    std::string activation;
    for (const std::string &name : m_hidden)
        activation += "unset " + name + "\n";
    for (const auto &[name, value] : m_exported)
        activation += "export " + shellQuoted(name + "=" + value) + "\n";
    SORTIE_LET(activate, writeScript("activate.sh", activation + scripts::prelude));
    SORTIE_LET(script,
               writeScript("scripts/" + step + ".sh", ". " + shellQuoted(activate) + "\n" +
                                                          scripts::stepLines + protocol::stepScript(lines)));
    const std::string bash = findProgram("bash", m_inherited);
    std::vector<std::string> arguments = m_containerShell;
    if (arguments.empty())
        arguments.push_back(bash.empty() ? "/bin/sh" : bash);
    arguments.push_back(script);
    return ProcessSpec{arguments, m_inherited, m_workspace};
}

} // namespace sortie::agent
