#include "starters/folderfacts.h"

#include "spec/load.h"
#include "spec/textfile.h"

#include <QDir>

#include <toml++/toml.h>

namespace sortie::starters {

namespace {

QStringList presentIn(const QDir &folder, QStringList names)
{
    names.removeIf([&](const QString &name) {
        const QFileInfo file(folder, name);
        return !file.isFile() && !file.isSymLink();
    });
    return names;
}

/// Many a pyproject.toml only holds the settings of a linter.
enum class Declares { Nothing, Project, PoetryDependencies, Dependencies };

Declares readPyproject(const QDir &folder)
{
    const auto file = spec::readTextFile(folder.filePath("pyproject.toml"));
    if (!file)
        return Declares::Nothing;
    try {
        const toml::table root = toml::parse(file->text.toStdString());
        const toml::array *listed = root["project"]["dependencies"].as_array();
        const toml::array *dynamic = root["project"]["dynamic"].as_array();
        const auto isDependencies = [](const toml::node &name) {
            return name.value_or(std::string()) == "dependencies";
        };
        if ((listed && !listed->empty()) ||
            (dynamic && std::any_of(dynamic->begin(), dynamic->end(), isDependencies)))
            return Declares::Dependencies;
        if (root["tool"]["poetry"]["dependencies"])
            return Declares::PoetryDependencies;
        const bool isInstalled = listed || root["build-system"] || folder.exists("uv.lock");
        return root["project"] && isInstalled ? Declares::Project : Declares::Nothing;
    } catch (const toml::parse_error &) {
        return Declares::Project; // Building it says where the mistake is.
    }
}

QStringList environmentsIn(const QDir &folder)
{
    QStringList files = presentIn(folder, {"conda.yml", "conda.yaml", "environment.yml", "environment.yaml"});
    const Declares pyproject = readPyproject(folder);
    if (pyproject == Declares::Dependencies)
        files.insert(folder.exists("uv.lock") ? 0 : files.size(), "pyproject.toml");
    files += presentIn(folder, {"requirements.txt", "requirements/train.txt", "requirements/base.txt"});
    files += folder.entryList({"requirements?*.txt"}, QDir::Files, QDir::Name).filter("train");
    if (pyproject == Declares::Project || pyproject == Declares::PoetryDependencies)
        files.append("pyproject.toml");
    return files;
}

} // namespace

QStringList FolderFacts::usedFiles() const
{
    QStringList files{environments.value(0), trainScript};
    files.removeAll(QString());
    return files;
}

FolderFacts inspectFolder(const QString &folder)
{
    return {.spec = presentIn(folder, spec::specFileNames).value(0),
            .environments = environmentsIn(folder),
            .trainScript = presentIn(folder, {"train.py", "train_net.py", "src/train.py", "scripts/train.py",
                                              "tools/train.py", "training/train.py", "train.sh", "main.py"})
                               .value(0)};
}

} // namespace sortie::starters
