#include "spec/load.h"

#include "spec/filechecks.h"
#include "spec/paramuse.h"
#include "spec/reader.h"
#include "spec/rules.h"
#include "spec/textfile.h"
#include "spec/yaml/parse.h"
#include "support/text.h"

#include <QDir>

namespace sortie::spec {
namespace {

/// Values point into their document, so the two are kept together.
struct Parsed {
    yaml::Document document;
    Value root = Value::unset(rootKey(), {});
};

yaml::Document parseWithinLimit(QString text)
{
    if (text.size() > maxFileBytes)
        return {{}, {}, {{0, Tr::tr("The spec is larger than 1 MB, which is the limit. Shorten it.")}}};
    return yaml::parse(text.replace("\r\n", "\n").replace('\r', '\n'));
}

/// A newer format may mean anything, so nothing else is said about it.
bool refuseNewerVersion(const yaml::Node &root, Report &report)
{
    const yaml::Node *version = root.find(u"version");
    if (!version || parseQuantity(version->text, Unit::None).value_or(0) <= formatVersion)
        return false;
    report.error(version->span,
                 Tr::tr("This spec is in format version %1, and this Sortie reads version %2. Update Sortie.")
                     .arg(version->text, QString::number(formatVersion)));
    return true;
}

void warnOfUnread(const Value &root, const JobSpec &spec, const QStringList &unreadByFiles, Report &report)
{
    // With an error, the command that reads the parameter may be what could not be read.
    if (report.hasErrors())
        return;
    const QStringList unmentioned = unmentionedParams(spec);
    for (const Value &param : root["params"].children) {
        if (param.node && unmentioned.contains(param.name) && unreadByFiles.contains(param.name))
            report.warning(param.node->nameSpan, unreadParamWarning(param.name));
    }
}

} // namespace

bool LoadedSpec::hasErrors() const
{
    return std::ranges::any_of(problems, &Problem::isError);
}

Message LoadedSpec::describe(const Problem &problem) const
{
    const QString relative = QDir::current().relativeFilePath(path);
    const QString file = path.isEmpty() ? "sortie.yml" : relative.startsWith("..") ? path : relative;
    return QString("%1:%2:%3: ").arg(file, QString::number(problem.line), QString::number(problem.column)) +
           problem.message;
}

Result<void> LoadedSpec::check() const
{
    QList<Message> lines;
    for (const Problem &problem : problems) {
        if (problem.isError())
            lines.append(describe(problem));
    }
    if (lines.isEmpty())
        return {};
    return makeError(ErrorCode::BadInput, joinMessages(lines, "\n"));
}

Result<QString> findSpec(const QString &folderOrFile)
{
    const QFileInfo given(folderOrFile.isEmpty() ? QDir::currentPath() : folderOrFile);
    const QString path = QDir::cleanPath(given.absoluteFilePath());
    if (!given.exists())
        return makeError(ErrorCode::NotFound,
                         Tr::tr("There is no file or folder %1. Check the path.").arg(path));
    if (!given.isDir())
        return path;
    for (const QString &name : specFileNames) {
        if (const QString candidate = QDir(path).filePath(name); QFileInfo::exists(candidate))
            return candidate;
    }
    return makeError(
        ErrorCode::NotFound,
        Tr::tr("There is no sortie.yml or wisp-spec.yml in %1. Make one with \"sortie init\".").arg(path));
}

LoadedSpec loadText(const QString &text, const QString &path)
{
    return loadTextWithUnread(text, path, {});
}

LoadedSpec loadTextWithUnread(const QString &text, const QString &path, const QStringList &unreadByFiles)
{
    const auto parsed = std::make_shared<Parsed>(Parsed{parseWithinLimit(text)});
    const yaml::Document &document = parsed->document;
    LoadedSpec loaded{path.isEmpty() ? path : QFileInfo(path).absoluteFilePath()};
    Report report(document.text);
    if (document.error) {
        report.error({document.error->position, document.error->position + 1}, document.error->message);
    } else if (!refuseNewerVersion(document.root, report)) {
        parsed->root = readValue(rootKey(), {}, document.root, report);
        inferValues(parsed->root, report);
        loaded.values = {parsed, &parsed->root};
    }
    const Value filled =
        withDefaults(parsed->root, path.isEmpty() ? path : QFileInfo(loaded.path).dir().dirName());
    loaded.spec = toJobSpec(filled);
    loaded.json = filled.toJson().toObject();
    if (loaded.values)
        checkRules(*loaded.values, loaded.spec, report);
    if (loaded.values && !unreadByFiles.isEmpty())
        warnOfUnread(*loaded.values, loaded.spec, unreadByFiles, report);
    if (loaded.values && !path.isEmpty())
        reportFiles(*loaded.values, loaded.spec, QFileInfo(loaded.path).path(), report);
    loaded.problems = report.problems();
    return loaded;
}

Result<LoadedSpec> loadFile(const QString &folderOrFile)
{
    const auto path = findSpec(folderOrFile);
    if (!path)
        return Error{ErrorCode::BadInput, path.error().message};
    SORTIE_LET(file, readTextFile(*path));
    return loadText(file.text, *path);
}

Result<LoadedSpec> loadValidFile(const QString &folderOrFile)
{
    SORTIE_LET(loaded, loadFile(folderOrFile));
    SORTIE_TRY(loaded.check());
    return loaded;
}

} // namespace sortie::spec
