#pragma once

#include "jobtestsupport.h"

/// For tests that run under cluster.sh, whose context is named "lab".
namespace sortie::test {

inline const QString clusterAddress =
    QStringLiteral("10.99.0.1"); ///< Where pods reach the test's own servers.

/// Why there is no cluster; empty if there is one.
QString clusterObstacle();

/// A new namespace, in which Sortie's default image is the node's one. It needs a Scratch.
class Namespace {
public:
    enum class Storage { Volume, None };

    explicit Namespace(QString name, Storage storage = Storage::Volume);

    [[nodiscard]] QString target() const { return "k8s:lab/" + m_name; }
    /// The folder of the volume, on the node.
    [[nodiscard]] QString volume() const;

    /// As the cluster's administrator.
    Outcome kubectl(const QStringList &arguments) const;
    /// A test cannot go on if these fail.
    QString must(const QStringList &arguments) const;
    void apply(const QByteArray &yaml) const;

    /// "KIND/NAME" of its jobs, deployments, pods, secrets, services and claims that match the selector.
    [[nodiscard]] QStringList objects(const QString &selector = {}) const;
    /// The names of the job's pods that are not being deleted.
    [[nodiscard]] QStringList podsOf(const QString &id) const;

    /// Has another user's pod take this many of the node's two GPUs, until releaseGpus().
    void takeGpus(int count) const;
    void releaseGpus() const;

private:
    QString m_name;
};

/// A field of `sortie job show`.
QString show(const QString &id, const char *field);
/// The job and its log, for the message of a failed test.
QString describe(const QString &id);
bool anyFileHolds(const QString &folder, const QByteArray &text);

/// Spec keys that give a pod the trainers' Python and this machine's libraries, through kubernetes.pod.
QByteArray trainersInPod();

} // namespace sortie::test

/// QTRY_VERIFY2 for a condition that takes a program to find out, and is therefore asked less often.
#define AWAIT_SLOWLY(condition, description)                                                                 \
    do {                                                                                                     \
        const QDeadlineTimer giveUp(2 * sortie::test::timeout);                                              \
        for (; !(condition); QTest::qWait(300))                                                              \
            VERIFY_SHOWING(!giveUp.hasExpired(), qPrintable(description));                                   \
    } while (false)

#define AWAIT_FIELD(id, field, value) AWAIT_SLOWLY(show(id, field) == (value), describe(id))
#define AWAIT_LOG(id, text) AWAIT_SLOWLY(logOf(id).contains(text), describe(id))
#define AWAIT_CLEAN(space, selector)                                                                         \
    AWAIT_SLOWLY((space).objects(selector).isEmpty(), (space).objects(selector).join(' '))
