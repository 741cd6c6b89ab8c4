#include "agent/machine/pythontools.h"

#include "base/units.h"
#include "platform/files.h"

#include <filesystem>

namespace sortie::agent {

namespace {

std::string firstProgram(const std::vector<std::string> &names, const Variables &variables)
{
    for (const std::string &name : names) {
        if (std::string path = findProgram(name, variables); !path.empty())
            return path;
    }
    return {};
}

/// /usr/lib/python3.11 for /usr/bin/python3. It does not exist for a shim such as pyenv's.
std::string standardLibraryOf(const std::string &python)
{
    std::error_code ignored;
    const std::filesystem::path real = std::filesystem::canonical(python, ignored);
    return real.parent_path().parent_path() / "lib" / real.filename();
}

} // namespace

PythonTools PythonTools::find(const Home &home, const Variables &variables)
{
    PythonTools tools;
    tools.python = firstProgram({"python3", "python"}, variables);
    if (!tools.python.empty()) {
        const std::string library = standardLibraryOf(tools.python);
        const bool inVenv = pathExists(parentOf(parentOf(tools.python)) + "/pyvenv.cfg");
        tools.canMakeVenv = !pathExists(library + "/os.py") || pathExists(library + "/ensurepip/__init__.py");
        tools.openToPip =
            inVenv || (!pathExists(library + "/EXTERNALLY-MANAGED") &&
                       !findProgram("python", variables).empty() && !findProgram("pip", variables).empty());
    }
    const std::string user = valueOf(variables, "HOME");
    tools.conda =
        firstProgram({valueOf(variables, "CONDA_EXE", "conda"), "conda", user + "/miniforge3/bin/conda",
                      user + "/miniconda3/bin/conda", user + "/anaconda3/bin/conda", "/opt/conda/bin/conda"},
                     variables);
    tools.installer = firstProgram({"micromamba", "mamba", tools.conda, home.installer()}, variables);
    tools.ownUv = findProgram("uv", variables);
    tools.uv = firstProgram({home.tool("uv"), "uv"}, variables);
    return tools;
}

std::string PythonTools::identify(const Variables &variables, const std::string &folder) const
{
    const std::string pyenv = parentOf(parentOf(python));
    const bool isPyenvs = parentOf(python).ends_with("/shims") && pathExists(pyenv + "/versions");
    if (!isPyenvs && !pathExists(standardLibraryOf(python) + "/os.py"))
        return {};
    std::string identity = python + '\n' + standardLibraryOf(python);
    for (const std::string &programs : {parentOf(python), valueOf(variables, "HOME") + "/.local/bin"}) {
        for (const std::string &name : listFolder(programs))
            identity += '\n' + name;
    }
    for (const char *name : {"PYENV_VERSION", "PYTHONNOUSERSITE", "PYTHONPATH", "PYTHONUSERBASE"})
        identity += '\n' + valueOf(variables, name);
    for (std::string above = folder; isPyenvs && above.size() > 1; above = parentOf(above))
        identity += '\n' + readFile(above + "/.python-version", kibibyte).valueOr({});
    return isPyenvs ? identity + '\n' + readFile(pyenv + "/version", kibibyte).valueOr({}) : identity;
}

bool PythonTools::needsInstallerFor(const std::string &kind) const
{
    // Only uv can tell whether the machine has the Python that a pip environment asks for.
    return installer.empty() && (!kind.empty() || (!canMakeVenv && !openToPip));
}

} // namespace sortie::agent
