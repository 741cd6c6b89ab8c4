#include "models/rundataset.h"

#include "base/units.h"
#include "models/datasets.h"
#include "platform/files.h"
#include "support/filenames.h"
#include "support/text.h"

#include <QDir>
#include <QRegularExpression>

#include <yaml-cpp/yaml.h>

namespace sortie::models {
namespace {

/// Ultralytics and YOLOv5 keep their settings beside the folder of the weights.
QString recordedDataset(const QString &weights)
{
    for (const char *name : {"/../args.yaml", "/../opt.yaml", "/args.yaml", "/opt.yaml"}) {
        const QString path = QDir::cleanPath(weights.section('/', 0, -2) + name);
        try {
            const YAML::Node file = YAML::Load(readFile(bytesOfPath(path), mebibyte).valueOr({}));
            if (file.IsMap() && file["data"] && file["data"].IsScalar())
                return toQt(file["data"].Scalar());
        } catch (const YAML::Exception &) {
            return {};
        }
    }
    return {};
}

/// Where a path that the run used is on this computer.
QString localPathOf(const RunPlaces &run, QString path)
{
    if (!run.workspace.isEmpty() && path.startsWith(run.workspace + '/'))
        path = path.mid(run.workspace.size() + 1);
    path = QDir::cleanPath(path);
    for (const auto &[source, to] : run.inputs) {
        if ((path + '/').startsWith(to + '/'))
            return source + path.mid(to.size());
    }
    return path.startsWith('/')    ? path
           : run.project.isEmpty() ? QString()
                                   : QDir::cleanPath(run.project + '/' + path);
}

bool isDataset(const QString &path)
{
    if (path.isEmpty() || !(isYamlName(path) || isFolder(path)))
        return false;
    const Result<Dataset> dataset = findDataset(path);
    // Only a folder falls back on its test split.
    return dataset &&
           (dataset->splitNames().contains("val") || (isFolder(path) && !dataset->splits.isEmpty()));
}

/// The dataset that is least deep below the folder, unless there are several to choose from.
QString onlyDatasetBelow(const QString &top, const std::stop_token &stop)
{
    constexpr int deepest = 3;
    constexpr qsizetype mostFolders = 500;
    const QStringList passedOver{"__pycache__", "node_modules", "runs", "site-packages", "tests", "wandb"};
    QStringList level{top};
    for (int depth = 0; depth <= deepest && !stop.stop_requested(); ++depth) {
        QStringList found;
        std::ranges::copy_if(level, std::back_inserter(found), isDataset);
        if (!found.isEmpty())
            return found.size() == 1 ? found.first() : QString();
        for (const QString &folder : std::exchange(level, {})) {
            for (const QString &name : QDir(folder).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
                if (level.size() < mostFolders && !passedOver.contains(name))
                    level.append(folder + '/' + name);
            }
        }
    }
    return {};
}

} // namespace

QString findRunDataset(const RunPlaces &run, const std::stop_token &stop)
{
    static const QRegularExpression separators(R"([\s='"]+)");
    const QString recorded = recordedDataset(run.weights);
    QStringList named{recorded};
    if (recorded.isEmpty()) {
        for (const QString &argument : run.arguments)
            named << argument << argument.split(separators);
    }
    // A container or a link can give the workspace another path than the one that is known here.
    for (qsizetype start = 0; recorded.startsWith('/') && recorded.mid(start).count('/') > 1;
         start = recorded.indexOf('/', start + 1))
        named.append(recorded.mid(start + 1));
    named.removeAll(QString());
    named.removeAll("."); // As in "pip install ."
    named.removeDuplicates();
    for (const QString &name : std::as_const(named)) {
        if (QString path = localPathOf(run, name); !stop.stop_requested() && isDataset(path))
            return path;
    }
    for (const RunPlaces::Input &input : run.inputs) {
        if (QString path = onlyDatasetBelow(input.source, stop); !path.isEmpty())
            return path;
    }
    // A run that recorded a dataset which is not here did not use the project's.
    return recorded.isEmpty() && !run.project.isEmpty() ? onlyDatasetBelow(run.project, stop) : QString();
}

} // namespace sortie::models
