#include "models/datasets.h"

#include "base/units.h"
#include "platform/files.h"
#include "support/filenames.h"
#include "support/text.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <filesystem>

namespace sortie::models {
namespace {

const QStringList customaryYamls{"data.yaml", "dataset.yaml", "data.yml", "dataset.yml"};

QStringList namesIn(const QString &folder)
{
    QStringList names;
    for (const std::string &name : listFolder(bytesOfPath(folder + '/'))) {
        if (!name.starts_with('.'))
            names.append(pathFromBytes(name));
    }
    return names;
}

/// For a file that cannot be parsed. Other tools' YAML files, such as templates, are no concern here.
bool isMeantForDataset(const QString &path)
{
    static const QRegularExpression key(R"(^\s*names\s*:)", QRegularExpression::MultilineOption);
    return customaryYamls.contains(path.section('/', -1)) ||
           toQt(readFile(bytesOfPath(path), mebibyte).valueOr({})).contains(key);
}

/// The folder's YAML files that describe a dataset. One with a customary name is taken alone. A damaged one
/// is an error where no other can stand in for it, since a guess would pair the classes wrongly.
Result<QList<DataYaml>> yamlsIn(const QString &folder, const QStringList &names)
{
    QList<DataYaml> yamls;
    Message damage;
    for (const QString &name : names) {
        if (!isYamlName(name))
            continue;
        const Result<DataYaml> data = readDataYaml(folder + '/' + name);
        if (!data) {
            if (isMeantForDataset(folder + '/' + name))
                damage = data.error().message;
            continue;
        }
        const bool hasNames = !data->format.names.isEmpty();
        if (customaryYamls.contains(name) && (hasNames || !data->splits.isEmpty()))
            return QList<DataYaml>{*data};
        if (hasNames)
            yamls.append(*data);
    }
    if (yamls.isEmpty() && !damage.empty())
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("%1 The dataset's labels cannot be read without that file, so correct it or move it away.")
                .arg(damage));
    return yamls;
}

QMap<QString, QList<Location>> locateSplits(const DataYaml &data)
{
    QMap<QString, QList<Location>> splits;
    for (const auto &[name, entries] : data.splits.asKeyValueRange()) {
        for (const QString &entry : entries)
            splits[name].append(locate(data, entry));
    }
    return splits;
}

bool isThere(const QList<Location> &split)
{
    return !split.isEmpty() && std::ranges::all_of(split, &Location::isThere);
}

bool holdsImages(const QString &folder)
{
    constexpr int deepest = 3; // Links may form a loop.
    using namespace std::filesystem;
    std::error_code failure;
    for (recursive_directory_iterator
             entry(bytesOfPath(folder),
                   directory_options::follow_directory_symlink | directory_options::skip_permission_denied,
                   failure),
         end;
         entry != end; entry.increment(failure)) {
        if (entry.depth() >= deepest)
            entry.disable_recursion_pending();
        if (isImageName(pathFromBytes(entry->path().filename().native())))
            return true;
    }
    return false;
}

/// Adds folders such as "valid" or "images/val2017", for the splits that have no place yet.
void addSplitFolders(Dataset &dataset, const QString &folder, const QStringList &names)
{
    static const QRegularExpression pattern(
        "^(?:(train)(?:ing)?|(val)(?:id|idation)?|(test)(?:ing)?)(?:20\\d\\d)?$",
        QRegularExpression::CaseInsensitiveOption);
    for (const QString &name : names) {
        const QRegularExpressionMatch match = pattern.match(name);
        const QString split = match.captured(match.lastCapturedIndex()).toLower();
        if (match.hasMatch() && !dataset.splits.contains(split) && holdsImages(folder + '/' + name))
            dataset.splits.insert(split, {{folder + '/' + name, true}});
    }
}

bool covers(const DataYaml &data, const QString &folder)
{
    return std::ranges::any_of(locateSplits(data), [&](const QList<Location> &split) {
        return std::ranges::any_of(split, [&](const Location &place) {
            return place.isThere && (!isFolder(place.path) || (folder + '/').startsWith(place.path + '/'));
        });
    });
}

} // namespace

QStringList Dataset::splitNames() const
{
    QStringList names{"val", "test", "train"};
    names.removeIf([this](const QString &name) { return !isThere(splits.value(name)); });
    return names;
}

Result<Dataset> findDataset(const QString &path)
{
    Dataset dataset{path};
    if (!isFolder(path)) {
        SORTIE_LET(data, readDataYaml(path));
        return Dataset{path, data, locateSplits(data)};
    }
    const QStringList names = namesIn(path);
    SORTIE_LET(yamls, yamlsIn(path, names));
    for (const DataYaml &data : std::as_const(yamls)) {
        QMap<QString, QList<Location>> splits = locateSplits(data);
        splits.removeIf([](const auto &split) { return !isThere(split.value()); });
        if (splits.isEmpty())
            continue;
        if (dataset.splits.isEmpty()) {
            dataset = {path, data, splits};
        } else if (data.format != dataset.yaml.format) {
            return makeError(
                ErrorCode::BadInput,
                Tr::tr(
                    "%1 and %2 describe this dataset differently. Give the one that you mean in place of the folder.")
                    .arg(dataset.yaml.path, data.path));
        }
    }
    for (const QString &name :
         names.filter(QRegularExpression("^images$", QRegularExpression::CaseInsensitiveOption)))
        addSplitFolders(dataset, path + '/' + name, namesIn(path + '/' + name));
    addSplitFolders(dataset, path, names);
    // Any folder of photographs may have one called "test".
    if (!dataset.splits.contains("val") && dataset.splits.size() < 2)
        dataset.splits.clear();
    return dataset;
}

const FormatFinder::Folder &FormatFinder::read(const QString &folder)
{
    if (m_folders.contains(folder))
        return m_folders[folder];
    const QStringList names = namesIn(folder);
    Folder &found = m_folders[folder];
    if (const Result<QList<DataYaml>> yamls = yamlsIn(folder, names))
        found.yamls = *yamls;
    else
        found.damage = yamls.error();
    if (const DataYaml first = found.yamls.value(0);
        customaryYamls.contains(first.path.section('/', -1)) && first.format != LabelFormat()) {
        found.customary = first.format;
        return found;
    }
    static const QRegularExpression list(
        R"(^(_?classes|names|class_?names|predefined_classes)\.txt$|\.(names|labels)$)",
        QRegularExpression::CaseInsensitiveOption);
    QList<QStringList> lists;
    for (const QString &name : names.filter(list)) {
        const Result<QStringList> classes = readClassNames(folder + '/' + name);
        // Labels without their names would be paired with the model's classes by number.
        if (!classes && QFileInfo(folder + '/' + name).isFile())
            found.damage = classes.error();
        else if (classes && !classes->isEmpty() && !lists.contains(*classes))
            lists.append(*classes);
    }
    if (lists.size() == 1)
        found.customary = {lists.first()};
    return found;
}

Result<LabelFormat> FormatFinder::find(const QString &folder)
{
    // A file that names the folder speaks for it from further away than one that only lies near it.
    constexpr int nearLevels = 3;
    constexpr int farLevels = 6;
    QString above = folder;
    for (int level = 0; level < farLevels && !above.isEmpty(); ++level, above = above.section('/', 0, -2)) {
        const Folder &here = read(above);
        const auto agreedFormat = [&](const auto &speaks) {
            QList<LabelFormat> formats;
            for (const DataYaml &data : here.yamls) {
                if (data.format != LabelFormat() && !formats.contains(data.format) && speaks(data))
                    formats.append(data.format);
            }
            return formats.size() == 1 ? std::optional(formats.first()) : std::nullopt;
        };
        std::optional<LabelFormat> format =
            agreedFormat([&](const DataYaml &data) { return covers(data, folder); });
        if (!format && level < nearLevels) {
            format = here.customary
                         ? here.customary
                         : agreedFormat([](const DataYaml &data) { return data.splits.isEmpty(); });
        }
        if (format)
            return *format;
        if (here.damage && level < nearLevels)
            return *here.damage;
    }
    return LabelFormat();
}

} // namespace sortie::models
