#include "starters/import.h"

#include "spec/load.h"
#include "spec/textfile.h"
#include "spec/yaml/parse.h"
#include "starters/importers.h"
#include "starters/shellwords.h"
#include "support/text.h"

#include <QRegularExpression>

namespace sortie::starters {

namespace {

qsizetype sizeOf(const Node &node)
{
    qsizetype size = 1;
    for (const Node &child : node.children)
        size += sizeOf(child);
    return size;
}

/// The maps in a YAML stream. The items of a Kubernetes List count as documents of their own.
Result<std::vector<Node>> readDocuments(const QString &text)
{
    static const QRegularExpression marker(R"(^(---|\.\.\.)(?=\s|$)|^%(YAML|TAG) .*)",
                                           QRegularExpression::MultilineOption);
    std::vector<Node> documents;
    qsizetype line = 1;
    qsizetype nodes = 0;
    for (const QString &part : text.split(marker)) {
        spec::yaml::Document document = spec::yaml::parse(part);
        if (const auto &error = document.error) {
            line += QStringView(document.text).left(error->position).count(u'\n');
            return makeError(ErrorCode::BadInput, Tr::tr("Line %1: %2").arg(line).arg(error->message));
        }
        line += part.count('\n');
        nodes += sizeOf(document.root);
        if (nodes > spec::yaml::maxNodes)
            return makeError(ErrorCode::TooLarge, Tr::tr("It holds more than the limit of 100,000 values."));
        if (textOf(entry(document.root, "kind")) == "List")
            std::ranges::copy(entry(document.root, "items").children, std::back_inserter(documents));
        else if (document.root.isMap())
            documents.push_back(std::move(document.root));
    }
    return documents;
}

/// A command's options as the config file that says the same. A repeated option becomes a list.
Result<Node> optionsAsConfig(const QStringList &words, Conversion &out)
{
    constexpr int mostWords = 2000;
    if (words.size() > mostWords)
        return makeError(ErrorCode::TooLarge, Tr::tr("The command is longer than the limit of 2,000 words."));
    Node config{.kind = Node::Kind::Map};
    const auto isOption = [&](qsizetype index) { return words.value(index).startsWith("--"); };
    for (qsizetype index = 0; index < words.size(); ++index) {
        if (!isOption(index)) {
            if (!config.children.empty())
                out.note(
                    Tr::tr(
                        "A word after --%1 belongs to no option, and was left out. Does that value need quotes?")
                        .arg(config.children.back().name));
            continue;
        }
        const QString option = words.at(index).mid(2);
        const bool isFlag = index + 1 == words.size() || isOption(index + 1);
        Node value = Node::fromJson(option.contains('=') ? option.section('=', 1)
                                    : isFlag             ? "true"
                                                         : words.at(++index));
        value.name = option.section('=', 0, 0);
        const auto earlier = std::ranges::find(config.children, value.name, &Node::name);
        if (earlier == config.children.end())
            config.children.push_back(value);
        else if (!value.name.startsWith("dataset"))
            *earlier = value;
        else if (earlier->isList())
            earlier->children.push_back(value);
        else
            *earlier = Node{.kind = Node::Kind::List, .children = {*earlier, value}, .name = value.name};
    }
    return config;
}

/// What the converted spec still needs is said now, not at launch.
Imported finish(const QString &format, Conversion &out)
{
    if (!out.has("run")) {
        out.addCommand("run", "echo Replace this line with your training command && false");
        out.note(Tr::tr("There is no command to carry over. Write one under run."));
    }
    const QString yaml = out.yaml();
    for (const spec::Problem &problem : spec::loadText(yaml).problems) {
        if (problem.isError())
            out.note(
                Tr::tr("Line %1 of the new spec needs mending: %2").arg(problem.line).arg(problem.message));
    }
    return {format, yaml, out.notes()};
}

Result<Imported> importCommand(QStringView text, bool hasMore)
{
    Conversion out;
    SORTIE_LET(words, splitCommand(text));
    SORTIE_LET(config, optionsAsConfig(words, out));
    convertGradient(config, out);
    out.noteLeftovers(config);
    if (hasMore)
        out.note(Tr::tr("There is more than one command. Only the first was converted."));
    return finish(Tr::tr("Gradient command"), out);
}

bool isOwnSpec(const Node &root)
{
    return !entry(entry(root, "run"), "script").isNull() || entry(root, "project").isMap();
}

Error unrecognised(const std::vector<Node> &documents)
{
    const Node first = documents.empty() ? Node() : documents.front();
    Message cause;
    if (const QString kind = textOf(entry(first, "kind")); !kind.isEmpty())
        cause = Tr::tr("This is a Kubernetes %1, not a Job.").arg(kind);
    else if (entry(first, "dependencies").isList())
        cause = Tr::tr(
            "This is a conda environment: name it in a spec, as in \"environment: {conda: conda.yml}\".");
    else
        cause = Tr::tr("This does not describe a job.");
    return makeError(ErrorCode::BadInput,
                     cause + ' ' +
                         Tr::tr("Sortie imports a SkyPilot task, a Kubernetes Job, a Gradient "
                                "config or a \"gradient experiments run\" command."));
}

void noteOtherDocuments(const std::vector<Node> &documents, Conversion &out)
{
    for (const Node &document : documents) {
        if (out.isTaken(document))
            continue;
        const QString kind = textOf(entry(document, "kind"));
        const QString name = textOf(entry(kind.isEmpty() ? document : entry(document, "metadata"), "name"));
        out.note(Tr::tr("Another document in the file was left out: %1.")
                     .arg(kind.isEmpty() && name.isEmpty() ? Tr::tr("it has no name")
                                                           : (kind + ' ' + name).trimmed()));
    }
}

Result<Imported> importYaml(const QString &text)
{
    SORTIE_LET(documents, readDocuments(text));
    const auto found = std::ranges::find_if(documents, [](const Node &root) {
        return entry(root, "apiVersion").isNull() ? isKubernetesJob(root) || isOwnSpec(root) ||
                                                        isGradientConfig(root) || isSkyPilotTask(root)
                                                  : isKubernetesJob(root);
    });
    if (found == documents.end())
        return unrecognised(documents);
    if (isOwnSpec(*found))
        return Imported{Tr::tr("Sortie or Wisp spec"),
                        text,
                        {Tr::tr("This spec runs as it is, so nothing was changed.")}};

    Conversion out;
    const Node &root = out.open(*found);
    QString format;
    if (isKubernetesJob(root)) {
        format = Tr::tr("Kubernetes %1").arg(textOf(entry(root, "kind")));
        convertKubernetes(root, documents, out);
    } else if (isGradientConfig(root)) {
        format = Tr::tr("Gradient config");
        convertGradient(root, out);
    } else {
        format = Tr::tr("SkyPilot task");
        convertSkyPilot(root, out);
    }
    out.noteLeftovers(root);
    noteOtherDocuments(documents, out);
    return finish(format, out);
}

} // namespace

Result<Imported> importText(const QString &text)
{
    static const QRegularExpression command(
        R"(^\h*+(?:[$!%>]\h*+)?\Kgradient\h+experiments\h+(run|create)\b)",
        QRegularExpression::MultilineOption | QRegularExpression::UseUnicodePropertiesOption);
    if (text.size() > spec::maxFileBytes)
        return makeError(ErrorCode::TooLarge, Tr::tr("It is longer than the limit of 1 MB."));
    // A code fence comes along when text is copied from a README.
    static const QRegularExpression fence(R"(^```\w*+\h*+$)", QRegularExpression::MultilineOption);
    const QString clean = QString(text).replace("\r\n", "\n").remove(fence);
    const QRegularExpressionMatch match = command.match(clean);
    if (!match.hasMatch())
        return importYaml(clean);
    return importCommand(QStringView(clean).mid(match.capturedStart()),
                         command.match(clean, match.capturedEnd()).hasMatch());
}

Result<Imported> importFile(const QString &path)
{
    SORTIE_LET(file, spec::readTextFile(path));
    Result<Imported> imported = importText(file.text);
    if (imported)
        return imported;
    return makeError(imported.error().code,
                     Tr::tr("Cannot import %1. %2").arg(path, imported.error().message));
}

} // namespace sortie::starters
