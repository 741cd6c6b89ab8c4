#include "starters/localdata.h"

#include "spec/textfile.h"
#include "spec/yaml/parse.h"
#include "starters/python/value.h"
#include "support/paths.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace sortie::starters {
namespace {

bool matches(const QString &text, const char *pattern)
{
    return text.contains(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
}

/// A job's results must not be sent to the next job as its data.
bool soundsLikeOutput(const QString &name)
{
    static const QRegularExpression words(
        R"((^|[^a-z])(out|outdir|outputs?|save|saved|savedir|logs?|logdir|runs?|results?|project|name|exp|experiments?|)"
        R"(export|cache|tmp|work|workdir|wandb|mlruns|dump|write|to|mkdir|makedirs|print|dest|dst)($|[^a-z])|Writer|Logger|Checkpoint$)");
    return name.contains(words);
}

bool soundsLikeData(const QString &name)
{
    return matches(
        name, "data|image|img|label|ann|train|val|test|corpus|root|source|input|csv|coco|voc|mnist|cifar");
}

bool isWeights(const QString &path)
{
    static const QRegularExpression ending(
        R"(\.(pt|pth|pth\.tar|ckpt|safetensors|bin|h5|keras|onnx|gguf|weights)$)");
    return path.contains(ending);
}

bool isDataFile(const QString &path)
{
    static const QRegularExpression ending(
        R"(\.(csv|tsv|jsonl|parquet|arrow|npy|npz|hdf5|pkl|mat|tfrecords?|zip|tar|gz)$)");
    return path.contains(ending);
}

/// A dataset's folder can have a million entries, of which the first show what it is.
QFileInfoList firstEntries(const QString &folder, QDir::Filters kinds)
{
    QFileInfoList entries;
    for (QDirIterator each(folder, kinds | QDir::NoDotAndDotDot); each.hasNext() && entries.size() < 50;)
        entries.append(each.nextFileInfo());
    return entries;
}

bool holdsImages(const QFileInfo &folder)
{
    return std::ranges::any_of(firstEntries(folder.filePath(), QDir::Files), [](const QFileInfo &file) {
        return QStringList{"jpg", "jpeg", "png", "bmp", "webp", "tif", "tiff"}.contains(
            file.suffix().toLower());
    });
}

bool looksLikeDataset(const QDir &folder)
{
    const auto has = [&](const char *name) { return QFileInfo(folder, name).isDir(); };
    if ((has("train") && (has("val") || has("valid") || has("test") || folder.exists("data.yaml"))) ||
        (has("images") && (has("labels") || has("annotations") || has("masks"))) || has("JPEGImages") ||
        has("train2017") || folder.exists("_annotations.coco.json"))
        return true;
    const QFileInfoList classes = firstEntries(folder.path(), QDir::Dirs).mid(0, 4);
    return classes.size() > 1 && std::ranges::all_of(classes, holdsImages);
}

bool isWithin(const QString &path, const QString &folder)
{
    return path == folder || path.startsWith(folder + '/');
}

class Finder {
public:
    Finder(const QDir &project, QStringList leftOut) : m_project(project), m_leftOut(std::move(leftOut))
    {
        for (QString &path : m_leftOut)
            path.chop(path.endsWith('/') ? 1 : 0);
        m_leftOut.removeIf([](const QString &path) {
            const QStringView name = QStringView(path).mid(path.lastIndexOf('/') + 1);
            return name.startsWith('.') || name == u"__pycache__" || name.endsWith(u".cache");
        });
        lookThrough({}, 0);
    }

    void takeMention(const QString &hint, const QString &written, bool isDefault)
    {
        const QString path = relative(written);
        if (path.isEmpty() || soundsLikeOutput(hint))
            return;
        const QFileInfo file(m_project, path);
        if (QDir::isAbsolutePath(path) || isWithin(path, "..")) {
            if (isDefault)
                takeOutside(hint, path);
        } else if (file.isDir()) {
            const bool isModel =
                QFileInfo::exists(file.filePath() + "/config.json") && matches(hint, "model|pretrained");
            if (isModel ||
                (!soundsLikeOutput(path) && ((isDefault && soundsLikeData(hint)) || matches(path, "^data") ||
                                             !datasetAround(path).isEmpty())))
                add(path, !isModel);
        } else if (isWeights(path) || isDataFile(path)) {
            add(path, !isWeights(path));
        } else if (matches(path, R"(\.(json|txt)$)") && soundsLikeData(hint)) {
            add(path, true);
        } else if (matches(path, R"(\.ya?ml$)")) {
            takeYaml(path);
        }
        // The project has another path on the machine, so a default that spells this one out has to change.
        if (isDefault && QDir::isAbsolutePath(written) && !written.startsWith(python::projectRoot)) {
            for (LocalData &each : m_found) {
                if (each.param.isEmpty() && each.from == each.to && isWithin(path, each.from))
                    each = {each.from, each.to, hint, path};
            }
        }
    }

    /// `asksForModel` is for a script with an option that names a model, and has no default.
    QList<LocalData> all(bool asksForModel)
    {
        // Where the script names its data, the folder's other datasets are only offered.
        const bool namesData = m_namesData;
        const qsizetype named = m_found.size();
        for (const QString &dataset : std::as_const(m_datasets))
            add(dataset, true);
        for (qsizetype i = named; i < m_found.size(); ++i)
            m_found[i].isKept = !namesData;
        // The script may well put its data's path together as it runs.
        for (const char *name : {"data", "dataset", "datasets"}) {
            if (!m_namesData && QFileInfo(m_project, name).isDir())
                add(name, true);
        }
        const qsizetype data = m_found.size();
        for (const QString &model : std::as_const(m_models))
            add(model, false);
        for (qsizetype i = data; i < m_found.size(); ++i)
            m_found[i].isKept = asksForModel && m_models.size() == 1;
        return m_found;
    }

private:
    void lookThrough(const QString &path, int depth)
    {
        if (depth > 0 && looksLikeDataset(m_project.filePath(path))) {
            m_datasets.append(path);
            return;
        }
        if (const QDir folder(m_project.filePath(path));
            depth > 0 && folder.exists("config.json") && !matches(path, "checkpoint") &&
            !folder.entryList({"*.safetensors", "pytorch_model*.bin"}).isEmpty()) {
            m_models.append(path);
            return;
        }
        if (depth == 3 || ++m_foldersSeen > 2000)
            return;
        QStringList names;
        for (const QFileInfo &folder : firstEntries(m_project.filePath(path), QDir::Dirs)) {
            if (!soundsLikeOutput(folder.fileName()) &&
                !matches(folder.fileName(), "^(v?env|node_modules|build|dist|docs?|assets)$") &&
                !QFileInfo::exists(folder.filePath() + "/pyvenv.cfg"))
                names.append(folder.fileName());
        }
        names.sort();
        for (const QString &name : std::as_const(names))
            lookThrough(path.isEmpty() ? name : path + '/' + name, depth + 1);
    }

    /// Relative where it lies in the project. Empty unless it names something that exists.
    [[nodiscard]] QString relative(QString written) const
    {
        if (written.isEmpty() || written.size() > 1000 || written.contains(u"${{"))
            return {};
        const bool isAbsolute =
            written.startsWith('~') || (written.startsWith('/') && !written.startsWith(python::projectRoot));
        written.replace(python::projectRoot, m_project.path());
        const QString absolute = QDir::cleanPath(m_project.absoluteFilePath(paths::expanded(written)));
        if (!QFileInfo::exists(absolute) || absolute == u"/" || isWithin(m_project.path(), absolute))
            return {};
        return isAbsolute && !isWithin(absolute, m_project.path()) ? absolute
                                                                   : m_project.relativeFilePath(absolute);
    }

    [[nodiscard]] QString datasetAround(const QString &path) const
    {
        const auto found =
            std::ranges::find_if(m_datasets, [&](const QString &each) { return isWithin(path, each); });
        return found == m_datasets.end() ? QString() : *found;
    }

    /// A YOLO dataset's description, or a configuration with the data's place in it.
    void takeYaml(const QString &path)
    {
        const spec::yaml::Node root =
            spec::yaml::parse(spec::readTextFile(m_project.filePath(path)).valueOr({}).text).root;
        const QString beside = QFileInfo(path).path();
        if (root.find(u"names") && root.find(u"train")) {
            add(path, true);
            const QString base = root.find(u"path") ? root.find(u"path")->text : beside;
            for (const spec::yaml::Node &split : root.children) {
                if (!split.isScalar() || !matches(split.name, "^(train|val|test)$"))
                    continue;
                // Roboflow writes "../train/images" for what lies beside the file.
                for (const QString &place :
                     {base + '/' + split.text, base + '/' + split.text.mid(3), "datasets/" + base}) {
                    if (const QString found = relative(place); !datasetAround(found).isEmpty())
                        add(found, true);
                }
            }
        } else {
            takeValues(root);
        }
    }

    void takeValues(const spec::yaml::Node &node)
    {
        if (node.isScalar() && !node.text.endsWith(u"ml") && ++m_valuesSeen < 2000)
            takeMention(node.name, node.text, false);
        for (const spec::yaml::Node &child : node.children)
            takeValues(child);
    }

    void takeOutside(const QString &param, const QString &path)
    {
        const QFileInfo file(m_project, path);
        const bool isDescription = matches(path, R"(\.ya?ml$)") && looksLikeDataset(file.dir());
        const bool isData = isDescription || isDataFile(path) || (file.isDir() && soundsLikeData(param));
        if (!isData && !isWeights(path))
            return;
        const QString from = isDescription ? QFileInfo(path).path() : path;
        QString to = QFileInfo(from).fileName();
        while (m_project.exists(to) || std::ranges::count(m_found, to, &LocalData::to) > 0)
            to.prepend("input-");
        m_found.append(
            {paths::abbreviated(from), to, param, isDescription ? to + '/' + file.fileName() : to});
        m_namesData = m_namesData || isData;
    }

    void add(QString path, bool isData)
    {
        if (const QString dataset = datasetAround(path); !dataset.isEmpty())
            path = dataset;
        // A link that leads out of the project would be sent as a link to nothing.
        const QFileInfo file(m_project, path);
        const bool staysHere = !isWithin(file.canonicalFilePath(), m_project.canonicalPath()) ||
                               std::ranges::any_of(m_leftOut, [&](const QString &ignored) {
                                   return isWithin(path, ignored) || isWithin(ignored, path);
                               });
        if (!staysHere || path.startsWith('.') || path.contains(u"${{") ||
            std::ranges::any_of(m_found, [&](const LocalData &each) { return isWithin(path, each.to); }))
            return;
        m_found.removeIf([&](const LocalData &each) { return isWithin(each.to, path); });
        m_found.append({path, path});
        m_namesData = m_namesData || (isData && file.isDir());
    }

    QDir m_project;
    QStringList m_leftOut;
    QStringList m_datasets;
    QStringList m_models; ///< Folders in the layout of Hugging Face.
    QList<LocalData> m_found;
    bool m_namesData = false;
    int m_foldersSeen = 0;
    int m_valuesSeen = 0;
};

} // namespace

QList<LocalData> findLocalData(const QDir &project, const DataClues &clues)
{
    Finder finder(project, clues.leftOut);
    for (auto each = clues.defaults.cbegin(); each != clues.defaults.cend(); ++each)
        finder.takeMention(each.key(), each.value(), true);
    for (auto each = clues.mentions.cbegin(); each != clues.mentions.cend(); ++each)
        finder.takeMention(each.key(), each.value(), false);
    return finder.all(std::ranges::any_of(clues.defaults.keys(QString()), [](const QString &param) {
        return matches(param, "(model|model_name|model_path|name_or_path)$");
    }));
}

} // namespace sortie::starters
