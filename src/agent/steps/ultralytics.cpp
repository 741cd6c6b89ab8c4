#include "agent/steps/ultralytics.h"

#include "base/units.h"

#include <nlohmann/json.hpp>
#include <unistd.h>

namespace sortie::agent {

static std::string usersFolder(const JobShell &shell)
{
    if (const std::string chosen = shell.variable("YOLO_CONFIG_DIR").value_or(""); !chosen.empty())
        return pathExists(chosen + "/Ultralytics") ? chosen + "/Ultralytics" : chosen;
    return shell.variable("XDG_CONFIG_HOME").value_or(shell.variable("HOME").value_or("") + "/.config") +
           "/Ultralytics";
}

/// Releases from 8.3 to early 8.4 discard a file that lacks any of their keys, and later ones complete it.
static nlohmann::json defaultSettings(const std::string &seed)
{
    nlohmann::json settings{{"settings_version", "0.0.6"}, {"uuid", digestOf(seed).hex()}, {"api_key", ""},
                            {"openai_api_key", ""},        {"tensorboard", false},         {"wandb", false}};
    for (const char *name : {"sync", "clearml", "comet", "dvc", "hub", "mlflow", "neptune", "raytune",
                             "vscode_msg", "openvino_msg"})
        settings[name] = true;
    return settings;
}

static std::string settingsFor(const std::string &users, const std::string &workspace)
{
    nlohmann::json settings = nlohmann::json::parse(users, nullptr, false);
    if (!settings.is_object() || settings.empty())
        settings = defaultSettings(workspace);
    for (const std::string name : {"datasets", "runs", "weights"})
        settings[name + "_dir"] = workspace + "/" + name;
    return settings.dump(2, ' ', true, nlohmann::json::error_handler_t::replace);
}

Result<void> provideUltralyticsSettings(JobShell &shell)
{
    const std::string users = usersFolder(shell);
    const std::string folder = shell.environment().path("ultralytics");
    SORTIE_TRY(makeFolders(folder));
    // Fonts stay, since Ultralytics would download them again for every job.
    for (const std::string &name : listFolder(folder)) {
        if (!name.ends_with(".ttf"))
            removeTree(folder + "/" + name);
    }
    for (const std::string &name : listFolder(users)) {
        if (name.ends_with(".ttf") && fileSize(users + "/" + name) != fileSize(folder + "/" + name))
            logIfFailed(copyFile(users + "/" + name, folder + "/" + name));
    }
    // Newer releases look in this subfolder of YOLO_CONFIG_DIR, and older ones in the folder itself.
    if (::symlink(".", (folder + "/Ultralytics").c_str()) != 0)
        SORTIE_TRY(makeFolders(folder + "/Ultralytics"));
    const std::string settings = settingsFor(readFile(users + "/settings.json", mebibyte).valueOr({}),
                                             shell.variable("SORTIE_WORKSPACE").value_or("."));
    SORTIE_TRY(replaceFile(folder + "/Ultralytics/settings.json", settings, 0600, Durability::Cached));
    shell.set("YOLO_CONFIG_DIR", folder);
    return {};
}

} // namespace sortie::agent
