#pragma once

#include "base/result.h"

#include <QString>

namespace sortie::kubernetes {

/// k8s:CONTEXT[/NAMESPACE], and with #JOB appended, the pod of that job instead of the staging pod.
struct Target {
    QString context; ///< Empty for the kubeconfig's current one.
    QString space;   ///< The namespace. Empty for the context's own.
    QString job;

    /// By the text alone. A context's name may hold slashes too, which only resolve() can tell for sure.
    static Target parse(const QString &text);
    [[nodiscard]] QString text() const;
    [[nodiscard]] Target withJob(const QString &id) const { return {context, space, id}; }
    [[nodiscard]] Target cluster() const { return withJob({}); }
};

bool isTarget(const QString &text);

/// Any text as a name that every kind of object accepts: lower-case letters, digits and inner dashes, with a
/// letter first.
QString validName(const QString &text, qsizetype longest);
/// The same, but texts that differ get names that differ.
QString distinctName(const QString &text, qsizetype longest);
bool isDnsLabel(const QString &text);

} // namespace sortie::kubernetes
