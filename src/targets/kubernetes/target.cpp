#include "targets/kubernetes/target.h"

#include "base/hash.h"

#include <QRegularExpression>

namespace sortie::kubernetes {

static const QLatin1String prefix("k8s:");

bool isTarget(const QString &text)
{
    return text.startsWith(prefix);
}

bool isDnsLabel(const QString &text)
{
    static const QRegularExpression label(R"(^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?\z)");
    return text.contains(label);
}

Target Target::parse(const QString &text)
{
    static const QRegularExpression withJob(R"(^(.*/[-a-z0-9]+)#([-.\w]+)\z)");
    Target target{text.mid(prefix.size())};
    if (const QRegularExpressionMatch match = withJob.match(target.context); match.hasMatch())
        target = {match.captured(1), {}, match.captured(2)};
    const qsizetype slash = target.context.lastIndexOf('/');
    const QString head = target.context.left(slash);
    const QString tail = target.context.mid(slash + 1);
    // Amazon's contexts end in ":cluster/NAME".
    if (slash >= 0 && !head.endsWith(":cluster") && (tail.isEmpty() || isDnsLabel(tail)))
        return {head, tail, target.job};
    return target;
}

QString Target::text() const
{
    return prefix + context + (space.isEmpty() ? QString() : '/' + space) +
           (job.isEmpty() ? QString() : '#' + job);
}

QString validName(const QString &text, qsizetype longest)
{
    static const QRegularExpression accents(R"(\p{M})");
    static const QRegularExpression others("[^a-z0-9]+");
    static const QRegularExpression outerDashes(R"(^-|-\z)");
    QString name = QString::fromUtf8(text.toUtf8()).normalized(QString::NormalizationForm_KD).toLower();
    name.remove(accents).replace(others, "-").remove(outerDashes);
    if (name.isEmpty() || name.front().isDigit())
        name.prepend("job-");
    return name.left(longest).remove(outerDashes);
}

QString distinctName(const QString &text, qsizetype longest)
{
    constexpr qsizetype digits = 6;
    if (validName(text, longest) == text)
        return text;
    return validName(text, longest - digits - 1) + '-' +
           QString::fromStdString(digestOf(text.toStdString()).hex()).left(digits);
}

} // namespace sortie::kubernetes
