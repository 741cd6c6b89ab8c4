#include "spec/textfile.h"
#include "spec/yaml/emit.h"
#include "spec/yaml/parse.h"
#include "starters/options/readers.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace sortie::starters {
namespace {

using spec::yaml::Node;
using Type = spec::Param::Type;

struct Config {
    Node root;
    bool isGlobal = false; ///< Its keys are the top level's, though it lies in a group.
};

Config readConfig(const QDir &folder, const QString &name)
{
    const auto file = spec::readTextFile(folder.filePath(name.endsWith(u".yaml") ? name : name + ".yaml"));
    if (!file)
        return {};
    static const QRegularExpression global(R"(#\s*@package\s+_global_)");
    return {spec::yaml::parse(file->text).root, file->text.contains(global)};
}

Option optionFor(const QString &key, const Node &node, bool isDoubtful)
{
    Option option{{.name = key, .defaultValue = ""}, Option::Form::Value, key + '='};
    const QJsonValue value = node.toJson();
    const bool isReference = node.text.contains(u"${");
    if (node.isScalar() && node.text == u"???") {
        option.param.defaultValue.reset();
        return option;
    }
    if (node.isNull()) {
        // Anything may take the place of null, but a checkpoint's name often has a "=" in it.
        static const QRegularExpression pathName("path|dir|file|ckpt|checkpoint");
        option.isQuoted = key.contains(pathName);
        return option;
    }
    QString text = node.isScalar() ? node.text : spec::yaml::emitFlow(node);
    if (value.isBool()) {
        option.param.type = isDoubtful ? Type::String : Type::Bool;
        option.param.choices = isDoubtful ? QStringList{"true", "false"} : QStringList();
        text = value.toBool() ? "true" : "false";
    } else if (value.isDouble()) {
        const bool isWhole = text == QString::number(value.toInteger());
        option.param.type = isWhole ? Type::Int : Type::Float;
    } else if (value.isString()) {
        static const QRegularExpression awkward(R"(['\\\n])");
        option.isQuoted = !isReference;
        option.path = text;
        isDoubtful = isDoubtful || isReference || text.contains(awkward);
    }
    if (isDoubtful || !node.isScalar())
        option.param.help = withDefaultNoted({}, text);
    else
        option.param.defaultValue = text;
    return option;
}

class Reader {
public:
    Reader(const QString &folder, QMultiMap<QString, QString> &paths) : m_folder(folder), m_paths(paths) {}

    QList<Option> read(const QString &name)
    {
        const Node root = readConfig(m_folder, name).root;
        QList<Option> groups;
        if (const Node *defaults = root.find(u"defaults")) {
            for (const Node &entry : defaults->children)
                readDefault(entry, groups);
        }
        QList<Option> options;
        addValues(root, {}, false, options);
        for (const Option &inherited : std::as_const(m_inherited)) {
            if (std::ranges::count(options, inherited.prefix, &Option::prefix) == 0)
                options.append(inherited);
        }
        return groups + options;
    }

private:
    void readDefault(const Node &entry, QList<Option> &groups)
    {
        if (entry.isScalar() && entry.text == u"_self_") {
            m_isPastSelf = true;
        } else if (entry.isScalar()) {
            const Config config = readConfig(m_folder, entry.text);
            noteOverrides(config.root);
            if (!entry.text.contains('/'))
                addValues(config.root, {}, true, m_inherited);
        } else if (entry.isMap() && entry.children.size() == 1 && entry.children[0].isScalar()) {
            readGroup(entry.children[0], groups);
        }
    }

    void readGroup(const Node &choice, QList<Option> &groups)
    {
        const QDir folder(m_folder.filePath(choice.name));
        Option option{{.name = choice.name, .defaultValue = ""}, Option::Form::Value, choice.name + '='};
        for (const QFileInfo &file : folder.entryInfoList({"*.yaml"}, QDir::Files, QDir::Name).mid(0, 200)) {
            option.param.choices.append(file.completeBaseName());
            if (const Config config = readConfig(folder, file.fileName()); config.isGlobal)
                noteOverrides(config.root);
        }
        if (m_isPastSelf)
            m_overridden.insert(choice.name);
        // An experiment's config picks groups too, and the command line would beat it.
        if (choice.text == u"???")
            option.param.defaultValue.reset();
        else if (!choice.isNull())
            option.param.help = withDefaultNoted({}, choice.text);
        if (option.param.choices.size() > (choice.isNull() ? 0 : 1) || option.isRequired())
            groups.append(option);

        const Config chosen = readConfig(folder, choice.text);
        QList<Option> inner;
        addValues(chosen.root, chosen.isGlobal ? QString() : QString(choice.name).replace('/', '.') + '.',
                  true, inner);
        // A group's config has dozens of values, of which few are ever changed.
        static const QRegularExpression usual(R"(\.(lr|learning_rate|batch_size|(max_|num_|n_)?epochs)$)");
        for (Option &each : inner)
            each.isKept = each.isRequired() || each.param.name.contains(usual);
        m_inherited += inner;
    }

    void noteOverrides(const Node &root)
    {
        for (const Node &child : root.children) {
            if (m_isPastSelf)
                m_overridden.insert(child.name);
        }
    }

    void addValues(const Node &map, const QString &prefix, bool isDoubtful, QList<Option> &options)
    {
        if (!map.isMap() || prefix.startsWith(u"hydra."))
            return;
        for (const Node &child : map.children) {
            if (child.name.startsWith('_') || child.name == u"defaults")
                continue;
            const QString key = prefix + child.name;
            const bool mayDiffer = isDoubtful || m_overridden.contains(key);
            if (child.isMap()) {
                addValues(child, key + '.', mayDiffer, options);
                continue;
            }
            options.append(optionFor(key, child, mayDiffer));
            // These are the usual ways to say "the project's folder".
            static const QRegularExpression root(R"(^\$\{[^}]*(root|cwd|work_dir|ROOT)[^}]*\}/)");
            if (child.isScalar() && child.text.contains(root))
                m_paths.insert(key, QString(child.text).remove(root));
        }
    }

    QDir m_folder;
    QMultiMap<QString, QString> &m_paths;
    bool m_isPastSelf = false;
    QSet<QString> m_overridden; ///< Top-level keys that a config later in the defaults list may set.
    QList<Option> m_inherited;
};

} // namespace

QList<Option> readHydra(const python::Trace &trace, const QString &project, const QString &script,
                        QMultiMap<QString, QString> &paths)
{
    for (const python::Value *call : trace.calls) {
        if (!call->isCallOf(u"__call__"))
            continue;
        for (const python::Value *decorator : call->owner->items) {
            if (decorator->text != u"hydra.main")
                continue;
            const QString folder = decorator->textOf(u"config_path", 0).replace(python::projectRoot, project);
            const QString name = decorator->textOf(u"config_name", 1);
            const QFileInfo place(QFileInfo(QDir(project), script).dir(), folder);
            // Before Hydra 1.0, the path named the file.
            return place.isFile() ? Reader(place.path(), paths).read(place.fileName())
                                  : Reader(place.filePath(), paths).read(name);
        }
    }
    return {};
}

} // namespace sortie::starters
