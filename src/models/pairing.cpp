#include "models/pairing.h"

#include "support/text.h"

#include <QHash>

namespace sortie::models {
namespace {

/// "a/images/b/c" gives "c", "b/c" and "a/b/c".
QStringList endsOf(const QString &path)
{
    QStringList folders = path.split('/', Qt::SkipEmptyParts);
    QStringList ends{folders.isEmpty() ? QString() : folders.takeLast()};
    for (auto folder = folders.crbegin(); folder != folders.crend(); ++folder) {
        if (!QStringList{"images", "labels", "."}.contains(*folder, Qt::CaseInsensitive))
            ends.append(*folder + '/' + ends.last());
    }
    return ends;
}

struct Match {
    qsizetype depth = 0; ///< How many parts of the paths agree.
    qsizetype first = -1;
    qsizetype second = -1; ///< Another that agrees as well.
};

QList<Match> bestMatches(const QStringList &images, const QStringList &labelled)
{
    QHash<QString, Match> byEnd;
    for (qsizetype i = 0; i < labelled.size(); ++i) {
        qsizetype depth = 0;
        for (const QString &end : endsOf(labelled[i])) {
            Match &match = byEnd[end];
            match.depth = ++depth;
            (match.first < 0 ? match.first : match.second) = i;
        }
    }
    QList<Match> matches;
    for (const QString &image : images) {
        Match &best = matches.emplace_back();
        for (const QString &end : endsOf(image))
            best = byEnd.value(end, best);
    }
    return matches;
}

} // namespace

Result<QList<qsizetype>> pairByPath(const QStringList &images, const QStringList &labelled)
{
    const QList<Match> matches = bestMatches(images, labelled);
    const auto folderOf = [&](qsizetype image) { return images[image].section('/', 0, -2); };
    QHash<QString, qsizetype> depthOfFolder;
    QList<qsizetype> depthOfLabel(labelled.size());
    for (qsizetype i = 0; i < images.size(); ++i) {
        qsizetype &depth = depthOfFolder[folderOf(i)];
        depth = std::max(depth, matches[i].depth);
        if (matches[i].first >= 0 && matches[i].second < 0)
            depthOfLabel[matches[i].first] = std::max(depthOfLabel[matches[i].first], matches[i].depth);
    }

    QList<qsizetype> pairs(images.size(), -1);
    QList<qsizetype> owners(labelled.size(), -1);
    for (qsizetype i = 0; i < images.size(); ++i) {
        const auto [depth, label, rival] = matches[i];
        // Where its neighbours or another image fit better, an image only shares its name with the labelled
        // one.
        if (label < 0 || depth < depthOfFolder[folderOf(i)])
            continue;
        if (depth < depthOfLabel[label] && (rival < 0 || depth < depthOfLabel[rival]))
            continue;
        if (rival >= 0) {
            return makeError(
                ErrorCode::BadInput,
                Tr::tr(
                    "The labels for %1 and for %2 both fit the image %3. Give only the labels of these images, or put them in folders that are named like the images' folders.")
                    .arg(labelled[label], labelled[rival], images[i]));
        }
        if (owners[label] >= 0 && images[owners[label]] != images[i]) {
            return makeError(
                ErrorCode::BadInput,
                Tr::tr(
                    "The labels for %1 fit both %2 and %3. Give only the images that they are for, or put them in folders that are named like the images' folders.")
                    .arg(labelled[label], images[owners[label]], images[i]));
        }
        owners[label] = i;
        pairs[i] = label;
    }
    return pairs;
}

QStringList pathsOf(const Images &images)
{
    QStringList paths;
    for (const Image &image : images)
        paths.append(image.path);
    return paths;
}

} // namespace sortie::models
