#include "spec/gpunames.h"
#include "spec/reader.h"
#include "support/text.h"

#include <QHash>

#include <cmath>

namespace sortie::spec {
namespace {

using enum Key::Type;

struct ScalarContext {
    Value &value;
    QString text;
    yaml::Span where;
    Report &report;

    void accept(const QJsonValue &scalar) const
    {
        value.scalar = scalar;
        value.given = true;
    }

    void refuse(const Message &expected, const QString &guess = {}) const
    {
        const Message message = Tr::tr("Set %1 to %2, not %3.").arg(value.name, expected, quoted(text));
        report.error(
            where, guess.isEmpty() ? message : message + ' ' + Tr::tr("Did you mean %1?").arg(quoted(guess)),
            guess);
    }

    /// A fix replaces the whole node, so there is none for a word that shares its node with others.
    [[nodiscard]] QString fix(const QString &guess) const
    {
        return value.node->text.trimmed() == text ? guess : QString();
    }
};

Message describeNumber(const Key &key)
{
    switch (key.unit) {
    case Unit::Gigabytes:
        return Tr::tr("a size such as 16, 512M or 64Gi");
    case Unit::Hours:
        return Tr::tr("a number of hours");
    case Unit::Minutes:
        return Tr::tr("a number of minutes");
    case Unit::Dollars:
    case Unit::DollarsPerHour:
        return Tr::tr("an amount in US dollars");
    case Unit::None:
        break;
    }
    return (key.type == Integer ? Tr::tr("a whole number from %1 to %2") : Tr::tr("a number from %1 to %2"))
        .arg(scalarText(key.min), scalarText(key.max));
}

void readNumber(const ScalarContext &context)
{
    const Key &key = *context.value.key;
    const auto number = parseQuantity(context.text, key.unit);
    if (number == 0.0 && key.min > 0)
        return;
    if (number && *number >= key.min && *number <= key.max &&
        (key.type == Number || std::trunc(*number) == *number))
        context.accept(*number);
    else if (hasAmbiguousComma(context.text))
        context.report.error(
            context.where,
            Tr::tr(
                "The comma in %1 could mark decimals or thousands. Write a point for decimals, or nothing.")
                .arg(quoted(context.text)));
    else
        context.refuse(describeNumber(key));
}

void readChoice(const ScalarContext &context)
{
    static const QHash<QString, QString> synonyms = {
        {"integer", "int"}, {"number", "float"}, {"double", "float"},  {"boolean", "bool"}, {"str", "string"},
        {"text", "string"}, {"path", "string"},  {"choice", "string"}, {"enum", "string"}};
    const QStringList &choices = context.value.key->choices;
    const QString word = synonyms.value(context.text.toLower(), context.text.toLower());
    if (choices.contains(word))
        context.accept(word);
    else
        context.refuse(Tr::tr("%1 or %2").arg(choices.first(choices.size() - 1).join(", "), choices.last()),
                       closestMatch(word, choices));
}

void readGpu(const ScalarContext &context)
{
    // The count in "T4:2" is taken up once the whole of `accelerators` has been read.
    static const QRegularExpression count(R"(\s*:\s*(\d{1,4}|0?\.\d+)$)");
    const QString name = QString(context.text).remove(count);
    const QStringList &modes = context.value.key->choices;
    const QString known = modes.contains(name.toLower()) ? name.toLower() : knownGpuName(name);
    context.accept(known.isEmpty() ? name : known);
    if (!known.isEmpty() || context.report.isFull())
        return;
    const QString guess = closestMatch(name, gpuNames() + modes);
    const Message advice = guess.isEmpty() ? Tr::tr("Only machines that list it under that name will match.")
                                           : Tr::tr("Did you mean %1?").arg(quoted(guess));
    context.report.warning(context.where,
                           Tr::tr("%1 is not a GPU that Sortie knows. %2").arg(quoted(name), advice),
                           name == context.text ? context.fix(guess) : QString());
}

void readText(const ScalarContext &context)
{
    const Key &key = *context.value.key;
    const QString text = key.choices.isEmpty() ? context.text : context.text.toLower();
    if (!key.pattern.match(text).hasMatch()) {
        if (key.type == Word) // Not repeated: in `secrets`, it may be the secret itself.
            context.report.error(context.where,
                                 Tr::tr("Give only a name here, made of %1.").arg(key.expected));
        else
            context.refuse(key.expected);
        return;
    }
    context.accept(text);
    // Any short code is near some name.
    if (key.type != Word || key.choices.contains(text) || text.size() <= 2)
        return;
    if (const QString guess = closestMatch(text, key.choices);
        !guess.isEmpty() && folded(guess) != folded(text))
        context.report.warning(
            context.where,
            Tr::tr("Sortie does not know %1. Did you mean %2?").arg(quoted(text), quoted(guess)),
            context.fix(guess));
}

} // namespace

void readScalar(Value &value, const QString &text, yaml::Span where, Report &report)
{
    const Key::Type type = value.key->type;
    // Free text is kept as it is. Elsewhere, full-width letters and digits count as the plain ones.
    const QString plain =
        type == Text || type == Command ? text : text.normalized(QString::NormalizationForm_KC);
    const ScalarContext context{value, plain.trimmed(), where, report};
    if (text.contains(QChar::Null))
        report.error(where, Tr::tr("No program can be given a null character. Remove it."));
    else if (type == Literal)
        context.accept(text);
    else if (context.text.isEmpty())
        return;
    else if (type == Command)
        context.accept(text.endsWith('\n') ? text.chopped(1) : text);
    else if (type == Integer || type == Number)
        readNumber(context);
    else if (type == Choice)
        readChoice(context);
    else if (type == Gpu)
        readGpu(context);
    else if (type != Bool)
        readText(context);
    else if (const auto truth = parseBool(plain))
        context.accept(*truth);
    else
        context.refuse(Tr::tr("true or false"));
}

} // namespace sortie::spec
