#include "spec/rules.h"

#include "spec/script.h"
#include "support/text.h"

#include <QHash>
#include <QSet>

namespace sortie::spec {
namespace {

/// Quoting cannot protect a value that the script itself hands to another shell.
bool isReadAsCode(const QString &command, const Mention &mention)
{
    static const QRegularExpression opening(
        R"((?:(?:^|[;&|(\n])\s*eval\s[^;&|\n]*|\b(?:ba|da|z)?sh\s+-[a-z]*c\s+(?:"[^"]*|'[^']*)?)\z)");
    const qsizetype from = std::max<qsizetype>(0, mention.begin - 300);
    const QString before = command.mid(from, mention.begin - from);
    return (before.contains(u"eval") || before.contains(u"sh -")) && opening.match(before).hasMatch();
}

class MentionCheck {
public:
    MentionCheck(const QList<Param> &params, Report &report) : m_report(report)
    {
        for (const Param &param : params) {
            m_types.insert(param.name, param.type);
            m_names.append(param.name);
        }
    }

    void visit(const Value &value)
    {
        if (!value.given)
            return;
        if (value.key->type == Key::Type::List && value.key->item().type == Key::Type::Command) {
            visitScript(value);
        } else if (value.scalar.isString()) {
            if (value.key->takesParams)
                checkLookalikes(value);
            for (const Mention &mention : findMentions(value.text())) {
                if (value.key->takesParams)
                    check(value, mention);
                else if (!mention.param.isEmpty() && value.key->name != u"help")
                    m_report.error(
                        locate(value, mention),
                        Tr::tr(
                            "Parameters work in commands, variables and data paths, not here. Write the value itself."));
            }
        } else {
            for (const Value &child : value.children)
                visit(child);
        }
    }

private:
    void visitScript(const Value &script)
    {
        QList<const Value *> entries;
        for (const Value &entry : script.children) {
            if (!entry.given)
                continue;
            entries.append(&entry);
            checkLookalikes(entry);
        }
        const QStringList commands = script.texts();
        for (const ScriptMention &found : findScriptMentions(commands)) {
            check(*entries[found.entry], found.mention);
            if (m_types.value(found.mention.param, Param::Type::Int) == Param::Type::String)
                checkStaysText(*entries[found.entry], commands[found.entry], found);
        }
    }

    [[nodiscard]] yaml::Span locate(const Value &value, const Mention &mention) const
    {
        const yaml::Span whole = value.node->span;
        if (m_report.isFull())
            return whole;
        const QStringView source = QStringView(m_report.text()).mid(whole.begin, whole.size());
        // The source has indentation and quotes that the value lacks, so equal texts are counted instead.
        const QString text = value.text();
        const QStringView sought = QStringView(text).mid(mention.begin, mention.length);
        qsizetype found = source.indexOf(sought);
        for (qsizetype earlier = text.indexOf(sought); earlier < mention.begin && found >= 0;
             earlier = text.indexOf(sought, earlier + 1))
            found = source.indexOf(sought, found + 1);
        return found < 0 ? whole : yaml::Span{whole.begin + found, whole.begin + found + mention.length};
    }

    void reportUnclosed(const Value &value, const Mention &mention)
    {
        static const QRegularExpression start(R"(params\.([\w-]+))");
        const QString name = start.match(value.text().mid(mention.begin, mention.length)).captured(1);
        const QString whole = "${{ params." + (m_types.contains(name) ? name : "NAME") + " }}";
        const yaml::Span where = locate(value, mention);
        m_report.error(where, Tr::tr("This ${{ is not closed by }} on its line. Write %1.").arg(whole),
                       m_types.contains(name) && where.size() == mention.length ? whole : QString());
    }

    /// Only a warning, since Jinja and Hydra have such forms of their own.
    void checkLookalikes(const Value &value)
    {
        static const QRegularExpression form(
            R"((?:\$\h?\{|(?<![${])\{\{|\$\h\{\{)\h*+params\.([\w-]++)\h*+\}\}?)");
        const QString text = value.text();
        if (!text.contains(u"params."))
            return;
        for (const QRegularExpressionMatch &match : form.globalMatch(text)) {
            if (!m_types.contains(match.captured(1)))
                continue;
            const QString meant = "${{ params." + match.captured(1) + " }}";
            const yaml::Span where = locate(value, {match.capturedStart(), match.capturedLength()});
            m_report.warning(where,
                             Tr::tr("%1 is left as it is written. For the parameter's value, write %2.")
                                 .arg(match.captured(), meant),
                             where.size() == match.capturedLength() ? meant : QString());
        }
    }

    void check(const Value &value, const Mention &mention)
    {
        if (!value.text().mid(mention.begin, mention.length).endsWith(u"}}")) {
            reportUnclosed(value, mention);
        } else if (mention.param.isEmpty()) {
            m_report.error(
                locate(value, mention),
                Tr::tr(
                    "Only a parameter can stand in ${{ }}. Write ${{ params.NAME }}, or $NAME for a variable."));
        } else if (!m_types.contains(mention.param)) {
            const yaml::Span where = locate(value, mention);
            const QString guess = m_report.isFull() || mention.param.size() > 100
                                      ? QString()
                                      : closestMatch(mention.param, m_names);
            const Message advice = guess.isEmpty() ? Tr::tr("Add it under params.")
                                                   : Tr::tr("Did you mean %1?").arg(quoted(guess));
            m_report.error(where, Tr::tr("There is no parameter %1. %2").arg(quoted(mention.param), advice),
                           guess.isEmpty() || where.size() != mention.length ? QString()
                                                                             : "${{ params." + guess + " }}");
        }
    }

    void checkStaysText(const Value &value, const QString &command, const ScriptMention &found)
    {
        const Mention &mention = found.mention;
        if (found.inArithmetic) {
            m_report.error(
                locate(value, mention),
                Tr::tr(
                    "The shell would evaluate the text of %1 in this arithmetic. Give the parameter the type int.")
                    .arg(quoted(mention.param)));
        } else if (isReadAsCode(command, mention)) {
            m_report.warning(
                locate(value, mention),
                Tr::tr("This command would run the text of %1 as code. Let it read the variable %2 instead.")
                    .arg(quoted(mention.param), paramVariable(mention.param)));
        }
    }

    Report &m_report;
    QHash<QString, Param::Type> m_types;
    QStringList m_names;
};

void checkParamDeclaration(const Value &value, Report &report)
{
    const Param param = toParam(value);
    const bool numeric = param.type == Param::Type::Int || param.type == Param::Type::Float;
    for (const Value *limit : {&value["min"], &value["max"]}) {
        if (limit->given && !numeric)
            report.error(placeOf(*limit),
                         Tr::tr("Only a number has a %1. Set the type to int or float.").arg(limit->name));
        else if (limit->given && !parseQuantity(limit->text(), Unit::None))
            report.error(
                placeOf(*limit),
                Tr::tr("Set %1 to %2, not %3.").arg(limit->name, Tr::tr("a number"), quoted(limit->text())));
    }
    if (param.min && param.max && *param.min > *param.max) {
        report.error(placeOf(value["max"]), Tr::tr("max is below min. Swap them."));
        return;
    }
    const auto check = [&](const Param &against, const Value &literal) {
        if (const auto checked = checkParam(against, literal.text()); literal.given && !checked)
            report.error(placeOf(literal), checked.error().message);
    };
    check(param, value["default"]);
    for (const Value &choice : value["choices"].children)
        check({param.name, param.type, {}, param.min, param.max}, choice);
}

void checkParams(const Value &params, Report &report)
{
    QSet<QString> variables;
    for (const Value &param : params.children) {
        checkParamDeclaration(param, report);
        if (variables.contains(paramVariable(param.name)))
            report.error(param.node->nameSpan,
                         Tr::tr("%1 differs from another parameter only in \"-\" and \"_\". Rename one.")
                             .arg(quoted(param.name)));
        variables.insert(paramVariable(param.name));
    }
}

void checkTransfers(const Value &list, const char *workspaceSide, Report &report)
{
    for (const Value &entry : list.children) {
        if (entry.given && !entry["from"].node)
            report.error(placeOf(entry), Tr::tr("This entry needs \"from:\". Add it, or remove the entry."));
        else if (entry.given && !entry["from"].given)
            report.error(placeOf(entry["from"]),
                         Tr::tr("\"from\" is not set. Fill it in, or remove the entry."));
        if (const Value &path = entry[workspaceSide]; path.text().split('/').contains(".."))
            report.error(placeOf(path), Tr::tr("This path leaves the workspace. Write it without \"..\"."));
    }
}

void checkNotification(const Value &notification, Report &report)
{
    static const QRegularExpression address(R"(^[^\n\r]+@[^\n\r]+$)");
    if (const Value &to = notification["email_recipient"]; to.given && !address.match(to.text()).hasMatch())
        report.error(
            placeOf(to),
            Tr::tr("%1 is not an email address. Write one such as me@example.com.").arg(quoted(to.text())));
    static const QRegularExpression url(R"(^https?://\S+$)", QRegularExpression::CaseInsensitiveOption);
    if (const Value &hook = notification["webhook"]; hook.given && !url.match(hook.text()).hasMatch())
        report.error(placeOf(hook), Tr::tr("Set webhook to a URL that starts with https:// or http://."));
}

} // namespace

yaml::Span placeOf(const Value &value)
{
    if (!value.node)
        return {};
    const yaml::Node &node = *value.node;
    const bool below = node.style == yaml::Node::Style::Block || node.span.size() <= 0;
    return below && node.nameSpan.size() > 0 ? node.nameSpan : node.span;
}

void checkRules(const Value &root, const JobSpec &spec, Report &report)
{
    // A fault in or near `run` has been reported already, and this would only repeat it.
    if (spec.run.script.isEmpty() && !report.hasErrors())
        report.error(
            placeOf(root["run"]),
            Tr::tr("There is nothing to run. Add the training command, as in \"run: python train.py\"."));
    if (spec.project.type == Project::Type::Git && spec.project.url.isEmpty())
        report.error(placeOf(root["project"]["type"]),
                     Tr::tr("A git project needs a repository. Add \"url:\" beside this."));
    if (!spec.environment.conda.isEmpty() && !spec.environment.pip.isEmpty())
        report.error(
            placeOf(root["environment"]["pip"]),
            Tr::tr(
                "An environment comes from conda or from pip. Keep one; a conda file can list pip packages."));

    QSet<QString> variables;
    for (const Variable &variable : spec.env)
        variables.insert(variable.name);
    for (const Value &secret : root["secrets"].children) {
        if (secret.given && variables.contains(secret.text()))
            report.warning(
                placeOf(secret),
                Tr::tr("%1 is both a secret and a variable. Remove it from env.").arg(quoted(secret.text())));
    }
    checkParams(root["params"], report);
    checkTransfers(root["io"]["inputs"], "to", report);
    checkTransfers(root["io"]["outputs"], "from", report);
    checkNotification(root["job"]["notification"], report);
    MentionCheck(spec.params, report).visit(root);
}

} // namespace sortie::spec
