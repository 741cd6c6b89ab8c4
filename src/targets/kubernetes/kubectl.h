#pragma once

#include "link/pipe.h"
#include "targets/kubernetes/target.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QStringList>

namespace sortie::kubernetes {

inline const QString containerName = QStringLiteral("job");

using Objects = QList<QJsonObject>;

/// The user's own kubectl, pointed at one namespace. It does the signing in, with whatever plug-in that
/// takes.
class Kubectl {
public:
    Kubectl(const Target &target, std::stop_token stop, int timeoutSeconds = 120)
        : m_target(target.cluster()), m_stop(std::move(stop)), m_timeoutSeconds(timeoutSeconds)
    {
    }

    [[nodiscard]] const Target &target() const { return m_target; }
    [[nodiscard]] const std::stop_token &stop() const { return m_stop; }

    /// Returns its standard output. An error's detail is what kubectl said.
    Result<QByteArray> run(const QStringList &arguments, const QByteArray &input = {}) const;
    /// "kubectl get". What does not exist is left out.
    Result<Objects> get(const QStringList &arguments) const;
    /// They travel on standard input, since one may be a Secret. Returns each one's uid, by its kind and
    /// name.
    Result<QMap<QString, QString>> create(const Objects &objects) const;
    /// Has the cluster judge the objects, and makes none. Returns them as it would have made them.
    Result<Objects> rehearse(const Objects &objects, bool checksFields) const;
    /// By "KIND/NAME". What is gone already counts as removed.
    Result<void> remove(const QStringList &names, bool waits) const;
    /// Runs `script` with sh in Sortie's container of that pod. Returns once it is running.
    Result<std::unique_ptr<link::Pipe>> exec(const QString &pod, const std::string &script) const;

private:
    [[nodiscard]] Result<std::vector<std::string>> command(const QStringList &arguments) const;

    Target m_target;
    std::stop_token m_stop;
    int m_timeoutSeconds;
};

/// "KIND/NAME", as kubectl takes it.
QString referenceTo(const QJsonObject &object);

struct KubeContext {
    Target target; ///< With its namespace.
    bool isCurrent = false;
    bool runsSignIn = false; ///< Using it starts a plug-in, which may open a browser.
};

/// From the kubeconfig. No cluster is asked.
Result<QList<KubeContext>> listContexts(const std::stop_token &stop);

/// The target with its context and namespace filled in from the kubeconfig.
Result<Target> resolve(const QString &text, const std::stop_token &stop);

/// The same for text that may lack its prefix.
inline Result<Target> resolveName(const QString &text)
{
    return resolve(isTarget(text) ? text : "k8s:" + text, {});
}

} // namespace sortie::kubernetes
