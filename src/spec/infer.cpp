#include "spec/params.h"
#include "spec/rules.h"
#include "support/text.h"

#include <QSet>

#include <cmath>

namespace sortie::spec {
namespace {

void inferGpuCount(Value &accelerators, Report &report)
{
    static const QRegularExpression suffix(R"(:\s*(\d{1,4}|0?\.\d+)\s*(,|$))");
    Value &count = accelerators["n_accelerators"];
    const yaml::Node *previous = nullptr;
    for (const Value &name : accelerators["name"].children) {
        if (!name.given || std::exchange(previous, name.node) == name.node)
            continue;
        for (const auto &match : suffix.globalMatch(name.node->text)) {
            const double written = match.captured(1).toDouble();
            if (count.number() > 0 && count.number() != written)
                report.error(name.node->span,
                             Tr::tr("The GPU count is given as both %1 and %2. Keep one, in n_accelerators.")
                                 .arg(count.number())
                                 .arg(written));
            count.scalar = written;
            count.given = true;
            accelerators.form = Value::Form::Irregular;
        }
    }
}

void checkGpus(const Value &accelerators, Report &report)
{
    const Value &count = accelerators["n_accelerators"];
    if (const double number = count.number(); std::trunc(number) != number && (number > 1 || number < 0.01))
        report.error(
            (count.node ? count : accelerators).node->span,
            Tr::tr("Set n_accelerators to a whole number, or to a share of one GPU from 0.01 to 1."));
    const QStringList names = accelerators["name"].texts();
    if (names.contains("none") &&
        (names.size() > 1 || count.number() > 0 || accelerators["vram"].number() > 0 ||
         accelerators["compute_capability"].given))
        report.error(
            accelerators["name"].node->span,
            Tr::tr("\"none\" takes no GPU, and the rest of accelerators asks for one. Remove either."));
}

void inferGpuCounts(Value &value, Report &report)
{
    if (value.key->name == u"accelerators") {
        inferGpuCount(value, report);
        checkGpus(value, report);
    }
    for (Value &child : value.children) {
        if (child.given)
            inferGpuCounts(child, report);
    }
}

QString typeByLook(const Value &param)
{
    const Value &sample = param["default"];
    const QJsonValue json = sample.given ? sample.node->toJson() : QJsonValue();
    if (json.isBool())
        return "bool";
    if (!json.isDouble())
        return "string";
    const auto isWhole = [](const Value &value) {
        bool whole = false;
        value.text().toLongLong(&whole);
        return whole || !value.given;
    };
    const bool whole = isWhole(sample) && isWhole(param["min"]) && isWhole(param["max"]) &&
                       std::ranges::all_of(param["choices"].children, isWhole);
    return whole ? "int" : "float";
}

/// Gives a parameter's default, limits and choices its type.
void typeParam(Value &value)
{
    const Param param = toParam(value);
    const auto convert = [&](Value &literal, Param::Type type) {
        const auto text = checkParam({param.name, type}, literal.text());
        if (!literal.given || !text)
            return;
        if (type == Param::Type::Int)
            literal.scalar = text->toLongLong();
        else if (type == Param::Type::Float)
            literal.scalar = text->toDouble();
        else if (type == Param::Type::Bool)
            literal.scalar = *text == u"true";
    };
    convert(value["default"], param.type);
    convert(value["min"], Param::Type::Float);
    convert(value["max"], Param::Type::Float);
    for (Value &choice : value["choices"].children)
        convert(choice, param.type);
}

} // namespace

void inferValues(Value &root, Report &report)
{
    inferGpuCounts(root, report);
    if (Value &project = root["project"]; !project["type"].given && project["url"].given)
        project["type"].scalar = "git";
    for (Value &param : root["params"].children) {
        if (!param["type"].given)
            param["type"].scalar = typeByLook(param);
    }
}

Value withDefaults(Value root, const QString &projectName)
{
    Value &project = root["project"];
    if (!project["name"].given)
        project["name"].scalar = projectName;

    QSet<QString> names;
    for (const Value &variable : root["env"].children)
        names.insert(variable.name);
    for (const Value &variable : project["env"].children) {
        if (!names.contains(variable.name))
            root["env"].children.push_back(variable);
    }
    project["env"] = Value::unset(*project["env"].key, "env");
    Value &wispImage = root["resources"]["docker_image"];
    if (!root["environment"]["image"].given)
        root["environment"]["image"].scalar = wispImage.scalar;
    wispImage.given = false;

    for (Value &param : root["params"].children)
        typeParam(param);
    for (Value &input : root["io"]["inputs"].children) {
        static const QRegularExpression aroundName(R"(^(host|job):|\?.*$|/+$)");
        static const QRegularExpression archiveEnding(
            R"((?<=.)(\.tar)?\.(tar|zip|7z|t?gz|t?bz2|t?xz|t?zst)$)");
        const QString name = input["from"].text().remove(aroundName).section('/', -1);
        if (!input["to"].given)
            input["to"].scalar = input["extract"].flag() ? QString(name).remove(archiveEnding) : name;
    }
    return root;
}

} // namespace sortie::spec
