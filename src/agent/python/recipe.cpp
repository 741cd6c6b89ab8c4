#include "agent/python/recipe.h"

#include "base/textutil.h"
#include "base/unicode.h"
#include "base/units.h"
#include "platform/files.h"
#include "platform/process.h"
#include "protocol/environment.h"
#include "protocol/pyproject.h"

#include <nlohmann/json.hpp>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

/// Pyenv's files may name one of its environments instead, which means nothing on another machine.
static std::string pinnedPython(const std::string &folder)
{
    const std::string text = decodedText(readFile(folder + "/.python-version", 64 * kibibyte).valueOr({}));
    for (std::string_view line : split(text, '\n')) {
        line = trimmed(line);
        if (line.starts_with("cpython-") || line.starts_with("cpython@"))
            line.remove_prefix(8);
        if (line.starts_with("3."))
            return std::string(line.substr(0, line.find_first_not_of("0123456789.")));
    }
    return {};
}

Result<Recipe> Recipe::read(const EnvironmentRequest &environment, const std::string &workspace)
{
    const std::string pyproject = environment.kind == "pip" ? pyprojectOf(environment.file) : "";
    SORTIE_LET(project, pyproject.empty() ? Pyproject() : readPyproject(workspace + "/" + pyproject));
    if (!pyproject.empty() && pyproject != environment.file) {
        SORTIE_LET(pins, readFile(workspace + "/" + environment.file));
        project.locked.clear();
        for (const std::string_view line : split(pins, '\n'))
            project.locked.emplace_back(line);
    }
    const nlohmann::json json{
        {"kind", environment.kind},
        {"file", "./" + environment.file},
        {"pyproject", pyproject.empty() ? "" : "./" + pyproject},
        {"lock", pyproject.empty() || project.isPoetry ? "" : lockOf(pyproject, workspace)},
        {"requirements", project.requirements},
        {"preferred", project.locked},
        {"is_poetry", project.isPoetry},
        {"is_package", project.isPackage},
        {"has_dev_group", project.hasDevGroup},
        {"has_uv_sources", project.hasUvSources}};
    std::string python = pinnedPython(parentOf(workspace + "/" + environment.file));
    python = python.empty() ? pinnedPython(workspace) : python;
    return Recipe{json.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace),
                  python.empty() ? project.requiresPython : python};
}

bool followsDriver(const EnvironmentRequest &environment, const std::string &workspace,
                   const std::optional<std::string> &torchBackend)
{
    if (environment.kind == "conda" || torchBackend == "auto")
        return true;
    const Variables variables = currentVariables();
    const std::string user = valueOf(variables, "XDG_CONFIG_HOME", valueOf(variables, "HOME") + "/.config");
    for (const std::string &folder :
         {workspace, parentOf(workspace + "/" + environment.file), user + "/uv", std::string("/etc/uv")}) {
        for (const char *name : {"/uv.toml", "/pyproject.toml"}) {
            const std::string text = readFile(folder + name, mebibyte).valueOr({});
            for (const std::string_view line : split(text, '\n')) {
                if (contains(line, "torch-backend") && contains(line, "auto"))
                    return true;
            }
        }
    }
    return false;
}

void forgetLocalBuilds(const std::string &uvCache)
{
    // Only the pointers go, so a build that another job has under way is not disturbed.
    for (const std::string &bucket : listFolder(uvCache)) {
        if (!bucket.starts_with("sdists-"))
            continue;
        for (const char *kind : {"/path/", "/editable/"}) {
            const std::string folder = uvCache + "/" + bucket + kind;
            for (const std::string &source : listFolder(folder))
                ::unlink((folder + source + "/revision.rev").c_str());
        }
    }
}

} // namespace sortie::agent
