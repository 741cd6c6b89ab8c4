#include "models/labelfinder.h"

#include "base/units.h"
#include "models/cocofiles.h"
#include "models/datasets.h"
#include "models/keypoints.h"
#include "models/pairing.h"
#include "support/text.h"
#include "support/usertext.h"

namespace sortie::models {
namespace {

Result<QByteArray> readLabelFile(const QString &file)
{
    if (file.isEmpty())
        return QByteArray();
    SORTIE_LET(text, readUserText(file, 16 * mebibyte));
    return QByteArray::fromStdString(text);
}

Result<std::vector<Label>> readYolo(const QString &file, bool hasKeypoints)
{
    SORTIE_LET(text, readLabelFile(file));
    return parseYoloLabels(text, file, hasKeypoints);
}

class LabelFinder {
public:
    LabelFinder(Images &images, const LabelSources &sources, std::stop_token stop)
        : m_images(images), m_sources(sources), m_stop(std::move(stop))
    {
    }

    QStringList find()
    {
        if (m_sources.areAskedFor && m_sources.pairedFiles.isEmpty())
            return {};
        QMap<QString, Members> byFolder;
        for (qsizetype i = 0; i < m_images.size(); ++i) {
            if (!m_images[i].truth)
                byFolder[m_images[i].folder()].append(i);
        }
        QMap<QString, Members> byCocoFile;
        for (const auto &[folder, members] : byFolder.asKeyValueRange()) {
            if (const QStringList files = yoloFilesOf(members); files.count(QString()) < files.size())
                warnOfFailure(addYolo(folder, members, files));
            else if (!m_sources.areAskedFor)
                byCocoFile[findCocoFiles(folder).value(0)].append(members);
        }
        byCocoFile.remove({});
        for (const auto &[file, members] : byCocoFile.asKeyValueRange()) {
            if (!m_stop.stop_requested())
                warnOfFailure(addCoco(file, members));
        }
        m_warnings.removeDuplicates();
        return m_warnings;
    }

private:
    using Members = QList<qsizetype>;

    void warnOfFailure(const Result<void> &result)
    {
        if (!result)
            m_warnings.append(result.error().message);
    }

    /// An empty path for each image that has none.
    [[nodiscard]] QStringList yoloFilesOf(const Members &members) const
    {
        const QHash<QString, QString> &paired = m_sources.pairedFiles;
        QStringList files;
        for (qsizetype i = 0; i < members.size() && !m_stop.stop_requested(); ++i) {
            const QString &path = m_images[members[i]].path;
            files.append(paired.isEmpty() ? findYoloLabels(path) : paired.value(path));
        }
        return files;
    }

    /// Labels that were given apart are best described by what lies with them.
    Result<LabelFormat> formatOf(const QString &imageFolder, const QString &labelFolder)
    {
        if (!m_sources.pairedFiles.isEmpty()) {
            SORTIE_LET(own, m_formatFinder.find(labelFolder));
            if (own != LabelFormat())
                return own;
        }
        if (const LabelFormat given = m_sources.formats.value(imageFolder); given != LabelFormat())
            return given;
        SORTIE_LET(nearby, m_formatFinder.find(imageFolder));
        if (nearby != LabelFormat())
            return nearby;
        return m_formatFinder.find(labelFolder);
    }

    /// For labels whose dataset does not say so itself.
    bool holdKeypoints(const QStringList &files, const QString &folder)
    {
        constexpr int mostFiles = 200;
        QList<QByteArray> texts;
        for (qsizetype i = 0; i < files.size(); i += files.size() / mostFiles + 1)
            texts.append(readLabelFile(files[i]).valueOr({}));
        const KeypointVerdict verdict = lookForKeypoints(texts);
        if (verdict == KeypointVerdict::Likely)
            m_warnings.append(
                Tr::tr(
                    "The labels in %1 look like boxes with keypoints, so their boxes were taken. To confirm "
                    "that, add kpt_shape to the dataset's YAML file.")
                    .arg(folder));
        if (verdict == KeypointVerdict::Possible)
            m_warnings.append(
                Tr::tr("The labels in %1 were read as outlines, but could be boxes with keypoints. If they "
                       "are, add kpt_shape to the dataset's YAML file.")
                    .arg(folder));
        return verdict >= KeypointVerdict::Likely;
    }

    /// In a folder that has labels, an image without a label file shows only background.
    Result<void> addYolo(const QString &folder, const Members &members, const QStringList &files)
    {
        const QString labelFolder = std::ranges::max(files).section('/', 0, -2);
        SORTIE_LET(format, formatOf(folder, labelFolder));
        const bool hasKeypoints = format.hasKeypoints || holdKeypoints(files, labelFolder);
        const auto classes = std::make_shared<ClassList>(ClassList{format.names});
        for (qsizetype i = 0; i < members.size() && !m_stop.stop_requested(); ++i) {
            if (auto labels = readYolo(files[i], hasKeypoints))
                m_images[members[i]].truth = std::make_shared<Truth>(Truth{std::move(*labels), classes});
            else
                m_warnings.append(labels.error().message);
        }
        return {};
    }

    Result<void> addCoco(const QString &file, const Members &members)
    {
        SORTIE_LET(listed, readCoco(file));
        QStringList images;
        for (const qsizetype member : members)
            images.append(m_images[member].path);
        SORTIE_LET(pairs, pairByPath(images, pathsOf(listed)));
        for (qsizetype i = 0; i < members.size(); ++i)
            m_images[members[i]].truth = listed.value(pairs[i]).truth;
        return {};
    }

    Images &m_images;
    const LabelSources &m_sources;
    std::stop_token m_stop;
    FormatFinder m_formatFinder;
    QStringList m_warnings;
};

} // namespace

QStringList findLabels(Images &images, const LabelSources &sources, const std::stop_token &stop)
{
    return LabelFinder(images, sources, stop).find();
}

} // namespace sortie::models
