#include "starters/inventory.h"

#include "link/sync/scan.h"
#include "spec/textfile.h"
#include "starters/folderfacts.h"
#include "starters/options/readers.h"
#include "support/quoting.h"
#include "support/text.h"

#include <QRegularExpression>
#include <QSet>

namespace sortie::starters {
namespace {

constexpr int unlikely = 6;
constexpr qsizetype mostScripts = 200;

int rankByName(const QString &script, const QString &wellKnown)
{
    static const QRegularExpression training(
        R"(^(train|fine_?tune|run_train|sft)(?!er\.).*\.py$|[_-]train\.py$)");
    const QString name = script.section('/', -1);
    // A new uv project has a main.py that only says hello.
    if (script == wellKnown)
        return name == u"main.py" ? 5 : 0;
    return name == u"train.py" ? 2 : name.contains(training) ? 3 : unlikely;
}

/// Whether it is a program, and has a call that trains.
bool readsAsTraining(const QString &path)
{
    static const QRegularExpression program("__main__|parse_args");
    static const QRegularExpression training(R"(\.(backward|fit|train)\(|\btrain\w*\()");
    const QString text = spec::textToSearch(path);
    return text.contains(program) && text.contains(training);
}

/// Fills in the scripts to choose from, and the likeliest unless one was named.
void chooseScript(const QDir &folder, const link::Scan &scan, const QString &wellKnown, Inventory &inventory)
{
    static const QRegularExpression other(R"((^|/)(\.|tests?/|test_|docs/|__init__|conftest|setup\.py$))");
    QList<std::tuple<int, qsizetype, QString>> ranked;
    for (const protocol::Entry &entry : scan.manifest) {
        if (entry.kind == protocol::Entry::Kind::Folder ||
            !(entry.path.ends_with(".py") || entry.path.ends_with(".sh")))
            continue;
        if (const QString path = toQt(entry.path); !path.contains(other))
            ranked.append({rankByName(path, wellKnown), path.count('/'), path});
    }
    std::ranges::sort(ranked);
    ranked = ranked.mid(0, mostScripts);
    for (auto &[rank, depth, path] : ranked) {
        if (rank > 3 && readsAsTraining(folder.filePath(path)))
            rank = path == u"main.py" ? 1 : 4;
    }
    std::ranges::sort(ranked);
    for (const auto &[rank, depth, path] : std::as_const(ranked))
        inventory.scripts.append(path);
    if (!inventory.script.isEmpty())
        return;
    const bool isAlone = ranked.size() == 1 && inventory.scripts.first().endsWith(u".py");
    const bool isLikely = !ranked.isEmpty() && std::get<int>(ranked.first()) < unlikely;
    inventory.script = isAlone || isLikely ? inventory.scripts.first() : wellKnown;
}

QString programFor(const QDir &folder, const Inventory &inventory, const python::Trace &trace)
{
    const bool isInstalled = inventory.environment == u"pyproject.toml";
    const bool setsItsPath = std::ranges::any_of(trace.calls, [](const python::Value *call) {
        return call->text.startsWith(u"sys.path.") || call->name() == u"setup_root";
    });
    if (!trace.importsRelatively && (!trace.importsFromRoot || setsItsPath || isInstalled))
        return "python " + readableShellWord(inventory.script);
    QString module = inventory.script.chopped(3);
    if (isInstalled && module.startsWith(u"src/") && module.count('/') > 1 &&
        !folder.exists("src/__init__.py"))
        module.remove(0, 4);
    return "python -m " + readableShellWord(module.replace('/', '.'));
}

/// Gives each option a name that a parameter can have, and drops those that a shell would misread.
void makeUsable(Inventory &inventory)
{
    static const QRegularExpression plainWord(R"(^[\w./+@-]*(=\w*| )?\z)",
                                              QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression notInAName("[^A-Za-z0-9_]");
    inventory.options.removeIf([&](const Option &option) {
        if (!option.prefix.contains(plainWord))
            inventory.warnings.append(
                Tr::tr("The option %1 is left out. Add it to the command yourself.").arg(option.prefix));
        return !option.prefix.contains(plainWord);
    });
    QSet<QString> taken;
    for (Option &option : inventory.options) {
        if (option.form == Option::Form::Subcommand)
            continue;
        QString stem = option.param.name.replace(notInAName, "_");
        if (stem.isEmpty() || stem[0].isDigit())
            stem.prepend('_');
        option.param.name = stem;
        for (int number = 2; taken.contains(option.param.name); ++number)
            option.param.name = stem + '_' + QString::number(number);
        taken.insert(option.param.name);
    }
}

void addMentions(const python::Trace &trace, QMultiMap<QString, QString> &mentions)
{
    static const QRegularExpression declares(
        "^(add_argument|set_defaults|[Oo]ption|[Aa]rgument|field|DEFINE_.*)$");
    const auto add = [&](const QString &hint, const python::Value *value) {
        if (value && value->isText() && mentions.size() < 5000 && !mentions.contains(hint, value->text))
            mentions.insert(hint, value->text);
    };
    for (const python::Value *call : trace.calls) {
        const QString name = call->name();
        const bool writes = name == u"open" && call->textOf(u"mode", 1).contains(QRegularExpression("[wax]"));
        if (name.contains(declares) || writes)
            continue;
        add(name, call->owner);
        for (const python::Value *item : call->items)
            add(name, item);
        for (const python::Value::Member &member : call->members)
            add(member.name + ' ' + name, member.value);
    }
}

void readScript(const QDir &folder, Inventory &inventory, DataClues &clues, const std::stop_token &stop)
{
    inventory.program =
        (inventory.script.endsWith(u".sh") ? "bash " : "python ") + readableShellWord(inventory.script);
    if (inventory.script.endsWith(u".sh"))
        return;
    const Result<python::Trace> trace = python::traceScript(folder.path(), inventory.script, stop);
    if (!trace)
        return inventory.warnings.append(trace.error().message);
    for (const Message &problem : trace->unreadModules)
        inventory.warnings.append(problem);
    if (trace->hasSyntaxErrors)
        inventory.warnings.append(
            Tr::tr("%1 has a syntax error, so some of its options may be missing.").arg(inventory.script));
    inventory.program = programFor(folder, inventory, *trace);
    inventory.options = readHydra(*trace, folder.path(), inventory.script, clues.mentions);
    for (const auto read : {readClick, readTyper, readFire, readHuggingFace, readAbsl}) {
        if (inventory.options.isEmpty())
            inventory.options = read(*trace);
    }
    // Abseil and Hugging Face share a command line with argparse.
    for (const Option &option : readArgparse(*trace)) {
        if (option.prefix.isEmpty() ||
            std::ranges::count(inventory.options, option.prefix, &Option::prefix) == 0)
            inventory.options.append(option);
    }
    if (trace->isCutShort && inventory.options.isEmpty())
        inventory.warnings.append(
            Tr::tr("%1 leads to more code than Sortie reads, so some of its options may be missing.")
                .arg(inventory.script));
    makeUsable(inventory);
    for (const Option &option : std::as_const(inventory.options))
        clues.defaults.insert(option.param.name, option.path);
    addMentions(*trace, clues.mentions);
}

bool usesDeepLearning(const QDir &folder, const Inventory &inventory)
{
    static const QString frameworks =
        "(py)?torch|torchvision|tensorflow|keras|jax|flax|(pytorch[-_])?lightning|"
        "ultralytics|transformers|diffusers|accelerate|timm|fastai|detectron2|"
        "mmengine|paddle(paddle)?|mxnet";
    static const QRegularExpression listed(R"(^[^#\n]*\b()" + frameworks + R"()\b)",
                                           QRegularExpression::MultilineOption);
    static const QRegularExpression imported(R"(^[ \t]*(from |import ([\w. ]+, *)*)()" + frameworks +
                                                 R"()\b)",
                                             QRegularExpression::MultilineOption);
    const auto anyHolds = [&](const QStringList &files, const QRegularExpression &pattern) {
        return std::ranges::any_of(files, [&](const QString &file) {
            return spec::textToSearch(folder.filePath(file)).contains(pattern);
        });
    };
    return anyHolds(inventory.environments, listed) || anyHolds(inventory.scripts, imported);
}

} // namespace

Result<Inventory> scanProject(const QString &folder, const QString &script, const std::stop_token &stop)
{
    const QDir project(QDir::cleanPath(QDir(folder).absolutePath()));
    const FolderFacts facts = inspectFolder(project.path());
    Inventory inventory{.projectName = project.dirName(),
                        .environments = facts.environments,
                        .environment = facts.environments.value(0)};
    if (!script.isEmpty()) {
        inventory.script = project.relativeFilePath(project.absoluteFilePath(script));
        if (inventory.script.startsWith(u"../") || !QFileInfo(project, inventory.script).isFile())
            return makeError(ErrorCode::BadInput,
                             Tr::tr("%1 is not a file in %2. Choose a script in that folder.")
                                 .arg(script, project.path()));
    }
    if (!project.exists())
        return inventory;

    const Result<link::Scan> scanned = link::scanWorkspace(project.path(), {}, stop);
    if (!scanned)
        inventory.warnings.append(scanned.error().message);
    const link::Scan none;
    const link::Scan &scan = scanned ? *scanned : none;
    chooseScript(project, scan, facts.trainScript, inventory);
    DataClues clues;
    for (const std::string &path : scan.leftOut)
        clues.leftOut.append(toQt(path));
    if (!inventory.script.isEmpty()) {
        if (!inventory.scripts.contains(inventory.script))
            inventory.scripts.append(inventory.script);
        readScript(project, inventory, clues, stop);
    }
    inventory.data = findLocalData(project, clues);
    inventory.usesDeepLearning = usesDeepLearning(project, inventory);
    return inventory;
}

} // namespace sortie::starters
