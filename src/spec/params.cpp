#include "spec/params.h"

#include "spec/scalars.h"
#include "support/text.h"

#include <QRegularExpression>

#include <cmath>

namespace sortie::spec {
namespace {

Error refusal(const Param &param, const Message &expected, const QString &text)
{
    return makeError(ErrorCode::BadInput,
                     Tr::tr("Set %1 to %2, not %3.").arg(param.name, expected, quoted(text)));
}

Result<QString> typedText(const Param &param, const QString &text)
{
    if (text.contains(QChar::Null))
        return refusal(param, Tr::tr("text without a null character"), text);
    if (param.type == Param::Type::String)
        return text;
    if (param.type == Param::Type::Bool) {
        const auto truth = parseBool(text);
        return truth ? Result<QString>(scalarText(*truth)) : refusal(param, Tr::tr("true or false"), text);
    }
    static const QRegularExpression form(R"(^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$)");
    const QString digits = text.trimmed().remove('_');
    bool ok = false;
    const double number = digits.toDouble(&ok);
    const bool isNumber = ok && std::isfinite(number) && form.match(digits).hasMatch();
    if (param.type == Param::Type::Float)
        return isNumber ? Result<QString>(digits) : refusal(param, Tr::tr("a number such as 0.5"), text);
    // Written afresh, since the shell would read 010 as eight.
    if (const qint64 whole = digits.toLongLong(&ok); ok)
        return QString::number(whole);
    if (isNumber && std::trunc(number) == number && std::abs(number) < 1e15)
        return QString::number(qint64(number));
    return refusal(param, Tr::tr("a whole number"), text);
}

} // namespace

Result<QString> checkParam(const Param &param, const QString &text)
{
    // An empty default makes a value optional.
    if (text.isEmpty() && param.defaultValue == text && param.type != Param::Type::Bool)
        return text;
    SORTIE_LET(value, typedText(param, text));
    const bool numeric = param.type == Param::Type::Int || param.type == Param::Type::Float;
    if (numeric && param.min && value.toDouble() < *param.min)
        return refusal(param, Tr::tr("%1 or more").arg(scalarText(*param.min)), text);
    if (numeric && param.max && value.toDouble() > *param.max)
        return refusal(param, Tr::tr("%1 or less").arg(scalarText(*param.max)), text);
    const auto matches = [&](const QString &choice) {
        return param.type == Param::Type::Float ? choice.toDouble() == value.toDouble() : choice == value;
    };
    if (!param.choices.isEmpty() && std::ranges::none_of(param.choices, matches))
        return refusal(param, Tr::tr("one of %1").arg(param.choices.join(", ")), text);
    return value;
}

Result<ParamValues> resolveParams(const QList<Param> &params, const ParamValues &given)
{
    QStringList names;
    for (const Param &param : params)
        names.append(param.name);
    for (auto entry = given.cbegin(); entry != given.cend(); ++entry) {
        if (names.contains(entry.key()))
            continue;
        const QString guess = closestMatch(entry.key(), names);
        const Message advice = !guess.isEmpty()  ? Tr::tr("Did you mean %1?").arg(quoted(guess))
                               : names.isEmpty() ? Tr::tr("Add it under params.")
                                                 : Tr::tr("The spec has: %1.").arg(names.join(", "));
        return makeError(ErrorCode::BadInput,
                         Tr::tr("There is no parameter %1. %2").arg(quoted(entry.key()), advice));
    }
    ParamValues values;
    for (const Param &param : params) {
        if (!given.contains(param.name) && !param.defaultValue)
            return makeError(
                ErrorCode::BadInput,
                Tr::tr("The parameter %1 has no default. Give it a value, as in --param %1=VALUE.")
                    .arg(param.name));
        SORTIE_LET(value, checkParam(param, given.value(param.name, param.defaultValue.value_or(QString()))));
        values.insert(param.name, value);
    }
    return values;
}

Result<ParamValues> resolveParams(const QList<Param> &params, const QStringList &assignments)
{
    ParamValues given;
    for (const QString &assignment : assignments) {
        const qsizetype equals = assignment.indexOf('=');
        if (equals < 1)
            return makeError(ErrorCode::BadInput,
                             Tr::tr("Write a parameter as NAME=VALUE, not %1.").arg(quoted(assignment)));
        given.insert(assignment.left(equals).trimmed(), assignment.mid(equals + 1));
    }
    return resolveParams(params, given);
}

QString paramVariable(const QString &name)
{
    return "SORTIE_PARAM_" + QString(name).replace('-', '_');
}

QList<Mention> findMentions(const QString &text)
{
    // The last form is that of a mention that is never closed.
    static const QRegularExpression form(
        R"(\$\{\{(?:\h*+params\.([A-Za-z0-9_-]++)\h*+\}\}|[^{}\n]*+\}\}|(?:\h*+[\w.-]++)?(?:\h*+\})?))");
    QList<Mention> mentions;
    if (!text.contains(u"${{"))
        return mentions;
    for (const auto &match : form.globalMatch(text))
        mentions.append({match.capturedStart(), match.capturedLength(), match.captured(1)});
    return mentions;
}

QString substituteParams(const QString &text, const ParamValues &values)
{
    QString result;
    qsizetype done = 0;
    for (const Mention &mention : findMentions(text)) {
        if (!values.contains(mention.param))
            continue;
        result += text.mid(done, mention.begin - done) + values[mention.param];
        done = mention.begin + mention.length;
    }
    return result + text.mid(done);
}

} // namespace sortie::spec
