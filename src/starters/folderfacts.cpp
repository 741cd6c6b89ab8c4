#include "starters/folderfacts.h"

#include "spec/yaml/emit.h"

#include <QDir>

namespace sortie::starters {

namespace {

QString firstIn(const QDir &folder, const QStringList &names)
{
    const auto found = std::ranges::find_if(names, [&](const QString &name) {
        const QFileInfo file(folder, name);
        return file.isFile() || file.isSymLink();
    });
    return found == names.end() ? QString() : *found;
}

QString environmentLine(const FolderFacts &facts)
{
    if (!facts.condaFile.isEmpty())
        return "environment: {conda: " + facts.condaFile + '}';
    if (!facts.pipFile.isEmpty())
        return "environment: {pip: " + facts.pipFile + '}';
    return "# environment: {pip: requirements.txt}";
}

QString runLine(const FolderFacts &facts)
{
    if (facts.trainScript.isEmpty())
        return "echo Replace this line with your training command";
    return (facts.trainScript.endsWith(".sh") ? "bash " : "python ") + facts.trainScript;
}

} // namespace

QStringList FolderFacts::usedFiles() const
{
    QStringList files{condaFile.isEmpty() ? pipFile : condaFile, trainScript};
    files.removeAll(QString());
    return files;
}

FolderFacts inspectFolder(const QString &folder)
{
    return {.spec = firstIn(folder, {"sortie.yml", "wisp-spec.yml"}),
            .condaFile = firstIn(folder, {"conda.yml", "conda.yaml", "environment.yml", "environment.yaml"}),
            .pipFile = firstIn(folder, {"requirements.txt"}),
            .trainScript = firstIn(folder, {"train.py", "train_net.py", "src/train.py", "scripts/train.py",
                                            "tools/train.py", "training/train.py", "train.sh", "main.py"})};
}

QString blankSpec(const QString &projectName, const FolderFacts &facts)
{
    return QString(R"(version: 1
project: {name: %1, type: local}

%2

run:
  script:
    - %3

# Values to choose at launch, which a command uses as ${{ params.epochs }}:
# params:
#   epochs: {type: int, default: 10, min: 1}

# The least that a machine must have:
# resources:
#   accelerators: {name: [T4], n_accelerators: 1}
#   memory: 16
)")
        .arg(spec::yaml::emitFlow(spec::yaml::Node::fromJson(projectName)), environmentLine(facts),
             runLine(facts));
}

} // namespace sortie::starters
