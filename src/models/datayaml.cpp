#include "models/datayaml.h"

#include "base/units.h"
#include "support/filenames.h"
#include "support/text.h"
#include "support/usertext.h"

#include <QDir>
#include <QRegularExpression>

#include <yaml-cpp/yaml.h>

namespace sortie::models {
namespace {

Result<QStringList> readLines(const QString &path)
{
    SORTIE_LET(text, readUserText(path, 256 * mebibyte));
    QStringList lines;
    for (const QString &line : toQt(text).split('\n')) {
        if (!line.trimmed().isEmpty())
            lines.append(line.trimmed());
    }
    return lines;
}

QStringList textsOf(const YAML::Node &node)
{
    QStringList texts;
    if (node && node.IsScalar())
        texts.append(toQt(node.Scalar()));
    if (node && node.IsSequence()) {
        for (const YAML::Node &item : node)
            texts.append(toQt(item.Scalar()));
    }
    return texts;
}

QStringList namesOf(const YAML::Node &node)
{
    if (!node || !node.IsMap())
        return textsOf(node);
    QStringList names;
    for (const auto &entry : node) {
        if (const int number = entry.first.as<int>(-1); number >= 0 && number < classLimit) {
            names.resize(std::max<qsizetype>(names.size(), number + 1));
            names[number] = toQt(entry.second.Scalar());
        }
    }
    return names;
}

QString withSlashes(QString path)
{
    return path.replace('\\', '/');
}

QString joined(const QString &folder, const QString &path)
{
    static const QRegularExpression absolute("^(/|[A-Za-z]:/)");
    return QDir::cleanPath(folder.isEmpty() || path.contains(absolute) ? path : folder + '/' + path);
}

QString fullPathOf(const DataYaml &data, const QString &written)
{
    return joined(data.root, withSlashes(written));
}

/// Where a trainer would look, if it ran in one of the usual folders.
QString findAsWritten(const DataYaml &data, const QString &written)
{
    const QString full = fullPathOf(data, written);
    const QString split = withSlashes(written);
    const QString belowHome = split.startsWith("../") ? split.mid(3) : split; // As Roboflow writes it.
    for (const QString &path :
         {joined(data.home(), full), joined(data.home(), split), joined(data.home(), belowHome)}) {
        if (path.startsWith('/') && isFileOrFolder(path))
            return path;
    }
    return {};
}

/// "a/b/c" gives itself, "b/c" and "c".
QStringList endsOf(const QString &path)
{
    QStringList parts = path.split('/', Qt::SkipEmptyParts);
    parts.removeAll("..");
    QStringList ends;
    for (qsizetype first = 0; first < parts.size(); ++first)
        ends.append(parts.mid(first).join('/'));
    return ends;
}

/// An end that is too short could lead to the training images, or to all of them.
bool tellsSplitsApart(const DataYaml &data, const QString &full, const QString &end)
{
    static const QRegularExpression split("(^|/)(train|val|test)[^/]*/images$",
                                          QRegularExpression::CaseInsensitiveOption);
    if (!end.contains('/') && full.contains(split))
        return false;
    return std::ranges::none_of(data.splits, [&](const QStringList &entries) {
        return std::ranges::any_of(entries, [&](const QString &entry) {
            const QString other = fullPathOf(data, entry);
            return other != full && ('/' + other).endsWith('/' + end);
        });
    });
}

} // namespace

bool isYamlName(const QString &path)
{
    return path.endsWith(".yaml", Qt::CaseInsensitive) || path.endsWith(".yml", Qt::CaseInsensitive);
}

Result<DataYaml> readDataYaml(const QString &path)
{
    SORTIE_LET(text, readUserText(path, mebibyte));
    DataYaml data{absolutePathOf(path)};
    try {
        const YAML::Node file = YAML::Load(text);
        if (!file.IsMap())
            return data;
        data.root = withSlashes(textsOf(file["path"]).value(0));
        data.format = {namesOf(file["names"]), textsOf(file["kpt_shape"]).size() == 2};
        for (const auto &[key, split] : {std::pair{"train", "train"},
                                         {"validation", "val"},
                                         {"valid", "val"},
                                         {"val", "val"},
                                         {"test", "test"}}) {
            QStringList entries = textsOf(file[key]);
            entries.removeAll(QString());
            if (!entries.isEmpty())
                data.splits.insert(split, entries);
        }
    } catch (const YAML::Exception &problem) {
        return makeError(ErrorCode::BadInput,
                         Tr::tr("%1 is not valid YAML, at line %2: %3.")
                             .arg(path, QString::number(problem.mark.line + 1), toQt(problem.msg)));
    }
    return data;
}

Result<QStringList> readClassNames(const QString &path)
{
    if (!isYamlName(path))
        return readLines(path);
    SORTIE_LET(data, readDataYaml(path));
    return data.format.names;
}

Location locate(const DataYaml &data, const QString &written)
{
    if (const QString path = findAsWritten(data, written); !path.isEmpty())
        return {path, true};
    const QString full = fullPathOf(data, written);
    // The file may lie in a folder such as "configs", and count from the project above that.
    if (const QString path = joined(data.home() + "/..", full);
        path.startsWith('/') && !full.startsWith("../") && isFileOrFolder(path))
        return {path, true, true};
    for (const QString &end : endsOf(full)) {
        if (const QString path = joined(data.home(), end);
            tellsSplitsApart(data, full, end) && isFileOrFolder(path))
            return {path, true, true};
    }
    return {joined(data.home(), full)};
}

Result<QList<Location>> locateListed(const DataYaml &data, const QString &list)
{
    SORTIE_LET(lines, readLines(list));
    const QString folder = list.section('/', 0, -2);
    const auto find = [&](const QString &line) -> Location {
        if (const QString path = joined(folder, line); path.startsWith('/') && isFileOrFolder(path))
            return {path, true};
        for (const QString &end : endsOf(line)) {
            for (const QString &base : {folder, data.home()}) {
                if (const QString path = joined(base, end); isFileOrFolder(path))
                    return {path, true, true};
            }
        }
        return {joined(folder, line)};
    };
    QList<Location> images;
    for (const QString &line : std::as_const(lines))
        images.append(find(withSlashes(line)));
    return images;
}

} // namespace sortie::models
