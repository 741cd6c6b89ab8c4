#include "targets/kubernetes/errors.h"

#include "base/textutil.h"
#include "support/text.h"

#include <QRegularExpression>

#include <cmath>

namespace sortie::kubernetes {

namespace {

const QRegularExpression missingRight(R"re(cannot (\w+) resource "([^"]+)")re");
const QRegularExpression quota(R"(exceeded quota: ([^,]+), requested: (\S+), used: (\S+), limited: (\S+))");

/// Without warnings, and the lines of kubectl's own log, which repeat the last one.
QString essenceOf(const QString &said)
{
    static const QRegularExpression logLine(R"(^([EWI]\d{4}|Warning:) .*\n?)",
                                            QRegularExpression::MultilineOption);
    const QString rest = QString(said).remove(logLine).trimmed();
    return toQt(lastLines((rest.isEmpty() ? said : rest).toStdString(), 6));
}

bool hasAny(const QString &said, std::initializer_list<const char *> signs)
{
    return std::ranges::any_of(signs, [&](const char *sign) { return said.contains(QLatin1String(sign)); });
}

/// The cluster's own reason, after the preamble that names the file and the object.
QString reasonIn(const QString &said)
{
    static const QRegularExpression preamble(
        R"(^.*?(is invalid: *|is forbidden: |strict decoding error: |denied the request: |cannot be handled as a \w+: (strict decoding error: )?))");
    return said.section('\n', 0, said.section('\n', 0, 0).trimmed().endsWith(':') ? 1 : 0)
        .remove(preamble)
        .simplified();
}

QMap<QString, double> amountsIn(const QString &list)
{
    QMap<QString, double> amounts;
    for (const QString &entry : list.split(','))
        amounts.insert(entry.section('=', 0, 0), amountOf(entry.section('=', 1)));
    return amounts;
}

std::optional<Error> explainAccess(const Target &target, const QString &said)
{
    if (hasAny(said,
               {"You must be logged in", "(Unauthorized)", "to provide credentials", "getting credentials",
                "expired certificate", "failed to refresh token", "Please enter Username"}))
        return makeError(
            ErrorCode::Denied,
            Tr::tr(
                "Your sign-in to the cluster %1 has expired, or was refused. Sign in again, so that \"kubectl "
                "--context %1 get pods\" works.")
                .arg(target.context));
    if (const QRegularExpressionMatch right = missingRight.match(said); right.hasMatch())
        return makeError(
            ErrorCode::Denied,
            Tr::tr(
                "You are forbidden to %1 %2 in the namespace %3 of %4. Choose a namespace of your own with "
                "k8s:%4/NAMESPACE, or ask the cluster's administrator for that right.")
                .arg(right.captured(1), right.captured(2), target.space, target.context));
    if (said.contains("namespaces \"" + target.space + "\" not found"))
        return makeError(ErrorCode::BadInput,
                         Tr::tr("The cluster %1 has no namespace %2. Check its spelling, or have it made.")
                             .arg(target.context, target.space));
    if (hasAny(said, {"context was not found", "no context exists"}) ||
        said.contains("context \"" + target.context + "\" does not exist"))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("The kubeconfig has no context named \"%1\". Add it again, or set KUBECONFIG.")
                .arg(target.context));
    if (said.contains("error loading config file"))
        return makeError(ErrorCode::BadInput,
                         Tr::tr("kubectl cannot read the kubeconfig. Correct that file."));
    if (said.contains("x509:"))
        return makeError(
            ErrorCode::Denied,
            Tr::tr("kubectl does not trust the certificate of the cluster %1. Get a fresh kubeconfig for it.")
                .arg(target.context));
    return std::nullopt;
}

std::optional<Error> explainAdmission(const Target &target, const QString &said)
{
    if (said.contains("exceeded quota"))
        return makeError(
            ErrorCode::OverQuota,
            Tr::tr(
                "The request is over the quota %1. Ask for less under resources, or have the quota of %2 raised.")
                .arg(describeQuota(said), target.space));
    if (said.contains("failed quota"))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr(
                "The namespace %1 has a quota, so each job must say what it needs. Set resources.vcpus and "
                "resources.memory.")
                .arg(target.space));
    if (said.contains("volcano") && hasAny(said, {"no matches for kind", "doesn't have a resource type"}))
        return makeError(
            ErrorCode::Unsupported,
            Tr::tr(
                "The cluster %1 has no Volcano and no Kueue, one of which kubernetes.queue asks for. Remove that key.")
                .arg(target.context));
    if (hasAny(said, {"is invalid", "is forbidden", "strict decoding", "denied the request",
                      "cannot be handled as"}))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("The cluster %1 refuses the request: %2. Correct resources or kubernetes.pod.")
                .arg(target.context, reasonIn(said)));
    return std::nullopt;
}

Error explain(const Target &target, const QString &said)
{
    if (const std::optional<Error> error = explainAccess(target, said))
        return *error;
    if (const std::optional<Error> error = explainAdmission(target, said))
        return *error;
    if (hasAny(said,
               {"Unable to connect", "was refused", "connection refused", "connection reset", "i/o timeout",
                "no such host", "is unreachable", "handshake timeout", "(ServiceUnavailable)", "(Timeout)",
                "(TooManyRequests)", "(InternalError)", "error dialing backend", "EOF"}))
        return unreachable(target, said);
    return makeError(said.contains("(NotFound)")        ? ErrorCode::NotFound
                     : said.contains("(AlreadyExists)") ? ErrorCode::Busy
                                                        : ErrorCode::Failed,
                     Tr::tr("kubectl failed on %1: %2").arg(target.text(), said.section('\n', -1)));
}

} // namespace

Error explainError(const Target &target, const QString &said)
{
    const QString essence = essenceOf(said);
    Error error = explain(target, essence);
    error.detail = essence.toStdString();
    return error;
}

Error unreachable(const Target &target, const QString &said)
{
    return makeError(ErrorCode::Unreachable,
                     Tr::tr("The cluster %1 does not answer. Check the network, and any VPN that it needs.")
                         .arg(target.context),
                     essenceOf(said));
}

bool lacksRight(const Error &error)
{
    return toQt(error.detail).contains(missingRight);
}

bool demandsNonRoot(const Error &error)
{
    return contains(error.detail, "violates PodSecurity \"restricted");
}

bool asksTooMuch(const Error &error, const QString &resource)
{
    const QString said = toQt(error.detail);
    const QRegularExpressionMatch match = quota.match(said);
    const QMap<QString, double> asked = amountsIn(match.captured(2));
    const QMap<QString, double> limits = amountsIn(match.captured(4));
    return said.contains("maximum " + resource + " usage per") ||
           std::any_of(asked.keyBegin(), asked.keyEnd(), [&](const QString &name) {
               return name.endsWith(resource) && asked[name] > limits.value(name) / 2;
           });
}

bool exceedsWholeQuota(const QString &said)
{
    const QRegularExpressionMatch match = quota.match(said);
    const QMap<QString, double> asked = amountsIn(match.captured(2));
    const QMap<QString, double> limits = amountsIn(match.captured(4));
    return std::any_of(asked.keyBegin(), asked.keyEnd(),
                       [&](const QString &name) { return asked[name] > limits.value(name); });
}

Message describeQuota(const QString &said)
{
    const QRegularExpressionMatch match = quota.match(said);
    const auto list = [&](int part) { return match.captured(part).remove("requests.").replace(',', ", "); };
    return Tr::tr("\"%1\" (asked for %2; in use %3; limit %4)")
        .arg(match.captured(1), list(2), list(3), list(4));
}

double amountOf(const QString &quantity)
{
    static const QRegularExpression form(R"(^([\d.]+(?:e\d+)?)([mkKMGTP]?)(i?)\z)");
    const QRegularExpressionMatch match = form.match(quantity);
    const QString unit = match.captured(2);
    const qsizetype power = unit.isEmpty() ? 0
                            : unit == "m"  ? -1
                                           : QString("KMGTP").indexOf(unit.toUpper()) + 1;
    return match.captured(1).toDouble() *
           std::pow(match.captured(3).isEmpty() ? 1000.0 : 1024.0, double(power));
}

} // namespace sortie::kubernetes
