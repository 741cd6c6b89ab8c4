#include "spec/paramuse.h"

#include "spec/scalars.h"
#include "spec/script.h"
#include "support/text.h"

#include <QJsonDocument>

namespace sortie::spec {

namespace {

bool isNameCharacter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

bool isInCommentLine(QByteArrayView code, qsizetype at)
{
    // No further back than a comment is long, so that one endless line is read in linear time.
    const QByteArrayView before = code.first(at).last(std::min<qsizetype>(at, 300));
    const qsizetype lineStart = before.lastIndexOf('\n') + 1;
    return (lineStart > 0 || before.size() == at) && before.sliced(lineStart).trimmed().startsWith('#');
}

} // namespace

QStringList paramsNotReadBy(QByteArrayView code, QStringList names)
{
    constexpr QByteArrayView stem = "SORTIE_PARAM";
    for (qsizetype at = code.indexOf(stem); at >= 0 && !names.isEmpty(); at = code.indexOf(stem, at)) {
        const qsizetype begin = at;
        while (at < code.size() && isNameCharacter(code[at]))
            ++at;
        if (isInCommentLine(code, begin))
            continue;
        const QString variable = QString::fromLatin1(code.sliced(begin, at - begin));
        const bool goesOn = variable.size() == stem.size() || variable.endsWith('_') ||
                            (at < code.size() && QByteArrayView("{$%*").contains(code[at]));
        names.removeIf([&](const QString &name) {
            return goesOn ? paramVariable(name).startsWith(variable) : paramVariable(name) == variable;
        });
    }
    return names;
}

QStringList unmentionedParams(const JobSpec &spec)
{
    QStringList names;
    for (const Param &param : spec.params)
        names.append(param.name);
    if (names.isEmpty())
        return names;

    QList<QStringList> scripts{spec.setup.script, spec.prepare.script,  spec.run.script,
                               spec.test.script,  spec.teardown.script, spec.service.script};
    for (const Role &role : spec.distributed.roles)
        scripts.append(role.script);
    for (const QStringList &script : std::as_const(scripts))
        names = paramsNotReadBy(renderScript(script).join('\n').toUtf8(), names);

    QStringList texts{spec.prepare.creates, QJsonDocument(spec.kubernetes.pod).toJson()};
    for (const Variable &variable : spec.env)
        texts << variable.value;
    for (const Input &input : spec.io.inputs)
        texts << input.from << input.to;
    for (const Output &output : spec.io.outputs)
        texts << output.from << output.to;
    const QString text = texts.join('\n');
    for (const Mention &mention : findMentions(text))
        names.removeOne(mention.param);
    return paramsNotReadBy(text.toUtf8(), names);
}

Message unreadParamWarning(const QString &name)
{
    return Tr::tr(
               "Nothing reads the parameter %1, so its value has no effect. Pass %2 to a command, read the "
               "variable %3 in your code, or remove the parameter.")
        .arg(quoted(name), "${{ params." + name + " }}", paramVariable(name));
}

} // namespace sortie::spec
