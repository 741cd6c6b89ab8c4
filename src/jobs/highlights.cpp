#include "jobs/highlights.h"

#include "platform/filestatus.h"
#include "store/localfiles.h"
#include "support/text.h"
#include "versions/mainweights.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace sortie::jobs {

namespace {

bool isImage(const QString &path)
{
    static const QRegularExpression image(R"(\.(png|jpe?g)$)", QRegularExpression::CaseInsensitiveOption);
    return path.contains(image);
}

/// What Ultralytics, YOLOv5 and the usual matplotlib code draw of a run.
bool isTrainingPlot(const QString &path)
{
    static const QRegularExpression plot(
        R"((^|[/_-])(results|labels|correlogram|confusion_matrix\w*|(train|val)_batch\d+\w*|curves?|plots?|loss(es)?|acc|accuracy|history|metrics|lr|roc)\.\w+$)",
        QRegularExpression::CaseInsensitiveOption);
    return path.contains(plot);
}

/// Relative to their folder.
QStringList outputPaths(const QString &id)
{
    QStringList paths;
    walkTree(outputsFolder(id).toStdString(), [&](const std::string &path, const FileStatus &status) {
        if (status.isFile())
            paths.append(toQt(path));
        return true;
    });
    return paths;
}

bool hasOutput(const QString &id, bool (*isWanted)(const QString &))
{
    const QString folder = outputsFolder(id);
    for (QDirIterator walk(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         walk.hasNext();) {
        if (isWanted(walk.next().mid(folder.size() + 1)))
            return true;
    }
    return false;
}

QStringList below(const QString &folder, QStringList paths)
{
    for (QString &path : paths)
        path.prepend(folder + '/');
    return paths;
}

} // namespace

QString bestWeights(const QString &id)
{
    versions::RunLogs run(outputPaths(id), outputsFolder(id), journalPath(id, protocol::MetricsFile));
    const QString weights = versions::mainWeights(run);
    return weights.isEmpty() ? weights : outputsFolder(id) + '/' + weights;
}

bool hasWeights(const QString &id)
{
    return hasOutput(id, versions::looksLikeModel);
}

bool hasWeightsOrImages(const QString &id)
{
    return hasOutput(id, [](const QString &path) { return isImage(path) || versions::looksLikeModel(path); });
}

QStringList sampleImages(const QString &id)
{
    QStringList paths = outputPaths(id);
    paths.removeIf([](const QString &path) {
        return !QString('/' + path).contains("/samples/") || !isImage(path) || isTrainingPlot(path);
    });
    return below(outputsFolder(id), paths);
}

QStringList outputImages(const QString &id)
{
    const QStringList paths = outputPaths(id);
    QStringList images;
    QStringList plots;
    for (const QString &path : paths) {
        if (isImage(path))
            (isTrainingPlot(path) ? plots : images).append(path);
    }
    if (!plots.isEmpty() && std::ranges::none_of(paths, versions::looksLikeModel))
        images += plots;
    return below(outputsFolder(id), images);
}

} // namespace sortie::jobs
