#include "shell/pathkind.h"

#include "metrics/names.h"
#include "spec/load.h"
#include "support/usertext.h"

#include <QDirIterator>

namespace sortie::ui {

static PathKind kindOfFolder(const QString &path)
{
    if (spec::findSpec(path))
        return PathKind::Project;
    QStringList names;
    for (QDirIterator entries(path, QDir::AllEntries | QDir::NoDotAndDotDot);
         entries.hasNext() && names.size() < 500;)
        names.append(entries.nextFileInfo().fileName());
    const auto has = [&](const QStringList &patterns) {
        return std::ranges::any_of(names, [&](const QString &name) { return QDir::match(patterns, name); });
    };
    if (has({"*.py", "pyproject.toml", "requirements.txt"}))
        return PathKind::Project;
    if (std::ranges::any_of(names,
                            [](const QString &name) { return metrics::isMetricFile(name.toStdString()); }))
        return PathKind::Run;
    if (has({"data.yaml", "val", "valid"}) && !has({"pyproject.toml", "requirements*.txt", "*.ipynb", "src"}))
        return PathKind::ForResults;
    return has({"*.jpg", "*.jpeg", "*.png", "images"}) ? PathKind::ForResults : PathKind::Project;
}

PathKind kindOfPath(const QString &path)
{
    const QFileInfo file(path);
    if (file.isDir())
        return kindOfFolder(path);
    if (QDir::match({"sortie*.yml", "sortie*.yaml", "wisp-spec.yml"}, file.fileName()))
        return PathKind::Project;
    if (metrics::isMetricFile(path.toStdString()) ||
        QDir::match({"*.csv", "*.jsonl", "*.log"}, file.fileName()))
        return PathKind::Run;
    if (!QDir::match({"*.yml", "*.yaml", "*.sh"}, file.fileName()))
        return PathKind::ForResults;
    const bool isDataset =
        ('\n' + readUserText(path, 1 << 20).valueOr({})).find("\nnames:") != std::string::npos;
    return isDataset ? PathKind::ForResults : PathKind::ForeignSpec;
}

} // namespace sortie::ui
