#include "models/collection.h"

#include "models/cocofiles.h"
#include "models/datasets.h"
#include "models/labelfinder.h"
#include "models/pairing.h"
#include "platform/filestatus.h"
#include "support/filenames.h"
#include "support/text.h"

#include <QCollator>
#include <QDir>
#include <QSet>

#include <filesystem>

namespace sortie::models {
namespace {

/// Apart from hidden ones. Links are followed, but not into a folder that was seen before.
QStringList filesBelow(const QString &top, const std::stop_token &stop)
{
    QStringList files;
    QSet<QString> seen;
    for (QStringList folders{top}; !folders.isEmpty();) {
        const QString folder = folders.takeFirst();
        const QString real = canonicalPathOf(folder);
        if (seen.contains(real))
            continue;
        seen.insert(real);
        std::error_code failure;
        std::error_code ignored;
        for (std::filesystem::directory_iterator entry(bytesOfPath(folder), failure), end;
             entry != end && !stop.stop_requested(); entry.increment(failure)) {
            if (entry->path().filename().native().starts_with('.'))
                continue;
            if (entry->is_directory(ignored))
                folders.append(pathFromBytes(entry->path().native()));
            else if (entry->is_regular_file(ignored))
                files.append(pathFromBytes(entry->path().native()));
        }
    }
    return files;
}

QString folderOf(const QString &path)
{
    return path.section('/', 0, -2);
}

bool isCocoName(const QString &path)
{
    return path.endsWith(".json", Qt::CaseInsensitive);
}

QStringList withoutSuffixes(QStringList paths)
{
    std::ranges::transform(paths, paths.begin(), withoutSuffix);
    return paths;
}

QString noteOf(const SplitChoice &choice)
{
    constexpr qsizetype mostNamed = 3;
    QStringList folders = choice.folders.mid(0, mostNamed);
    if (choice.folders.size() > mostNamed)
        folders.append(Tr::tr("%1 more").arg(choice.folders.size() - mostNamed));
    const QString sentence = choice.split == "val"     ? Tr::tr("Using the validation split, from %1.")
                             : choice.split == "test"  ? Tr::tr("Using the test split, from %1.")
                             : choice.split == "train" ? Tr::tr("Using the training split, from %1.")
                                                       : Tr::tr("Using all images, from %1.");
    return sentence.arg(folders.join(", "));
}

class Collector {
public:
    Collector(Wanted wanted, std::stop_token stop) : m_wanted(std::move(wanted)), m_stop(std::move(stop)) {}

    Result<Collection> collect()
    {
        for (const QString &path : m_wanted.paths + m_wanted.labelPaths) {
            if (!isFileOrFolder(path))
                return makeError(ErrorCode::NotFound, Tr::tr("There is no file or folder %1.").arg(path));
        }
        for (const QString &path : std::as_const(m_wanted.paths))
            SORTIE_TRY(add(absolutePathOf(path)));
        for (const QString &path : std::as_const(m_wanted.labelPaths))
            SORTIE_TRY(addLabels(absolutePathOf(path)));
        const QStringList given = pathsOf(m_found.images);
        for (const QString &file : std::as_const(m_cocoFiles))
            SORTIE_TRY(addCoco(file, given));
        if (m_wanted.labels == Labels::Find) {
            SORTIE_TRY(pairLabelFiles());
            m_found.warnings += findLabels(m_found.images, m_labelSources, m_stop);
        }
        if (m_stop.stop_requested())
            return cancelledError();
        return std::move(m_found);
    }

private:
    Result<void> add(const QString &path)
    {
        if (isYamlName(path) || (isFolder(path) && m_wanted.labels == Labels::Find))
            return addDataset(path);
        if (isFolder(path))
            addFolder(path);
        else if (isCocoName(path) || path.endsWith(".txt"))
            return addLabels(path);
        else
            imageAt(path);
        return {};
    }

    Result<void> addLabels(const QString &path)
    {
        if (isCocoName(path)) {
            m_cocoFiles.append(path);
            return {};
        }
        QStringList texts = isFolder(path) ? filesBelow(path, m_stop) : QStringList{path};
        texts.removeIf([](const QString &file) { return !file.endsWith(".txt"); });
        if (texts.isEmpty())
            return makeError(
                ErrorCode::BadInput,
                Tr::tr("%1 holds no labels. Give a COCO JSON file or a folder of YOLO text files.")
                    .arg(path));
        m_labelFiles.append(texts);
        return {};
    }

    Image &imageAt(const QString &path)
    {
        if (!m_positions.contains(path)) {
            m_positions.insert(path, m_found.images.size());
            m_found.images.append(
                {.path = path, .modified = fileStatus(bytesOfPath(path)).modified.inNanoseconds()});
        }
        return m_found.images[m_positions[path]];
    }

    void addFolder(const QString &folder)
    {
        QStringList paths;
        QStringList texts;
        for (const QString &path : filesBelow(folder, m_stop)) {
            if (isImageName(path))
                paths.append(path);
            else if (path.endsWith(".txt"))
                texts.append(path);
        }
        if (paths.isEmpty())
            m_labelFiles.append(texts);
        QCollator order(QLocale::English); // The C locale would put 10 before 2.
        order.setNumericMode(true);
        std::sort(paths.begin(), paths.end(), order);
        for (const QString &path : paths)
            imageAt(path);
    }

    Result<QList<Location>> placesOf(const Dataset &dataset, const QString &split) const
    {
        QList<Location> places = dataset.splits.value(split);
        if (split == allSplits) {
            for (const QString &name : dataset.splitNames())
                places.append(dataset.splits[name]);
        }
        if (places.isEmpty() && m_wanted.split.isEmpty())
            return makeError(ErrorCode::BadInput,
                             Tr::tr("%1 names no images. A dataset's file gives their folder as \"val\".")
                                 .arg(dataset.path));
        if (places.isEmpty())
            return makeError(ErrorCode::BadInput,
                             Tr::tr("%1 has no split \"%2\". Choose one of these: %3.")
                                 .arg(dataset.path, split, (dataset.splitNames() << allSplits).join(", ")));
        if (const auto lost = std::ranges::find(places, false, &Location::isThere); lost != places.end())
            return makeError(
                ErrorCode::NotFound,
                Tr::tr("%1 names the folder %2, which is not there.").arg(dataset.path, lost->path));
        return places;
    }

    Result<void> addDataset(const QString &path)
    {
        SORTIE_LET(dataset, findDataset(path));
        const bool isRoot = isFolder(path);
        if (isRoot && dataset.splits.isEmpty()) {
            addFolder(path);
            return {};
        }
        const QStringList splits = dataset.splitNames();
        m_found.choice = {path, splits,
                          !m_wanted.split.isEmpty() ? m_wanted.split
                          : isRoot                  ? splits.first()
                                                    : QString("val")};
        SORTIE_LET(places, placesOf(dataset, m_found.choice.split));
        const qsizetype first = m_found.images.size();
        bool wasMoved = false;
        for (const Location &place : std::as_const(places)) {
            wasMoved = wasMoved || place.wasMoved;
            if (isFolder(place.path)) {
                addFolder(place.path);
                m_found.choice.folders.append(place.path);
            } else if (isImageName(place.path)) {
                imageAt(place.path);
                m_found.choice.folders.append(folderOf(place.path));
            } else {
                SORTIE_TRY(addList(dataset.yaml, place.path, wasMoved));
            }
        }
        for (qsizetype i = first; i < m_found.images.size(); ++i)
            m_labelSources.formats.insert(m_found.images[i].folder(), dataset.yaml.format);
        m_found.choice.folders.removeDuplicates();
        if (wasMoved)
            m_found.notes.append(Tr::tr("The images are not where %1 says, so they were looked for near it.")
                                     .arg(dataset.yaml.path));
        if (wasMoved || isRoot)
            m_found.notes.append(noteOf(m_found.choice));
        return {};
    }

    Result<void> addList(const DataYaml &data, const QString &list, bool &wasMoved)
    {
        SORTIE_LET(listed, locateListed(data, list));
        QStringList lost;
        for (const Location &image : std::as_const(listed)) {
            wasMoved = wasMoved || image.wasMoved;
            if (image.isThere)
                m_found.choice.folders.append(imageAt(image.path).folder());
            else
                lost.append(image.path);
        }
        return reportLost(
            lost.size(), listed.size(),
            Tr::tr("%1 of the %2 images that %3 lists are not there, such as %4.")
                .arg(QString::number(lost.size()), QString::number(listed.size()), list, lost.value(0)));
    }

    Result<void> reportLost(qsizetype lost, qsizetype total, const Message &message)
    {
        if (lost > 0 && lost == total)
            return makeError(ErrorCode::NotFound, message);
        if (lost > 0)
            m_found.warnings.append(message);
        return {};
    }

    /// Labels the images that were given with the file. With none, it brings its own, or labels those that
    /// are open.
    Result<void> addCoco(const QString &path, const QStringList &given)
    {
        SORTIE_LET(listed, readCoco(path));
        const QStringList folders = given.isEmpty() ? findCocoFolders(path) : QStringList();
        Images apart;
        for (const Image &entry : std::as_const(listed)) {
            const auto holds = [&](const QDir &folder) {
                return isFileOrFolder(folder.filePath(entry.path));
            };
            if (const auto folder = std::ranges::find_if(folders, holds); folder != folders.end())
                imageAt(QDir::cleanPath(QDir(*folder).filePath(entry.path))).truth = entry.truth;
            else
                apart.append(entry);
        }
        QStringList images = given.isEmpty() ? m_wanted.known : given;
        if (given.isEmpty())
            images.removeIf([this](const QString &image) { return m_positions.contains(image); });
        SORTIE_LET(pairs, pairByPath(images, pathsOf(apart)));
        for (qsizetype i = 0; i < images.size(); ++i) {
            if (pairs[i] >= 0)
                imageAt(images[i]).truth = apart[pairs[i]].truth;
        }
        const qsizetype lost = apart.size() - (pairs.size() - pairs.count(-1));
        const Message lack =
            given.isEmpty()
                ? Tr::tr("%1 of the %2 images in %3 were not found near it. Give their folder too.")
                : Tr::tr("%1 of the %2 images in %3 are not among those that were given.");
        return reportLost(lost, listed.size(),
                          lack.arg(QString::number(lost), QString::number(listed.size()), path));
    }

    /// Label files that were given apart from their images speak for those images' whole folders.
    Result<void> pairLabelFiles()
    {
        if (m_labelFiles.isEmpty())
            return {};
        m_labelFiles.removeDuplicates();
        const QStringList images = m_found.images.isEmpty() ? m_wanted.known : pathsOf(m_found.images);
        SORTIE_LET(pairs, pairByPath(withoutSuffixes(images), withoutSuffixes(m_labelFiles)));
        QSet<QString> folders;
        for (qsizetype i = 0; i < images.size(); ++i) {
            if (pairs[i] >= 0) {
                m_labelSources.pairedFiles.insert(images[i], m_labelFiles[pairs[i]]);
                folders.insert(folderOf(images[i]));
            }
        }
        if (folders.isEmpty() && !m_wanted.labelPaths.isEmpty())
            return makeError(ErrorCode::BadInput,
                             Tr::tr("No label file in %1 is named after one of the images.")
                                 .arg(m_wanted.labelPaths.join(", ")));
        for (const QString &image : images) {
            if (folders.contains(folderOf(image)))
                imageAt(image);
        }
        return {};
    }

    Wanted m_wanted;
    std::stop_token m_stop;
    Collection m_found;
    QHash<QString, qsizetype> m_positions;
    QStringList m_cocoFiles;
    QStringList m_labelFiles;
    LabelSources m_labelSources{.areAskedFor = !m_wanted.labelPaths.isEmpty()};
};

} // namespace

Result<Collection> collectImages(const Wanted &wanted, const std::stop_token &stop)
{
    SORTIE_LET(collection, Collector(wanted, stop).collect());
    if (collection.images.isEmpty()) {
        return makeError(ErrorCode::NotFound,
                         Tr::tr("There are no images in %1. Sortie reads JPEG, PNG, BMP, WebP "
                                "and TIFF files.")
                             .arg(wanted.paths.join(", ")));
    }
    return std::move(collection);
}

Result<Collection> collectImages(const QStringList &paths, Labels labels, const QStringList &known)
{
    return collectImages(Wanted{paths, labels, known});
}

} // namespace sortie::models
