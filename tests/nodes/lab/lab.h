#pragma once

#include "jobtestsupport.h"
#include "sshserver.h"

#include <QTest>

namespace sortie::test {

/// Three SSH hosts that Sortie knows: "login" on loopback, and "alpha" and "beta" in network namespaces of
/// their own, at 10.99.0.11 and 10.99.0.12. No host's name resolves. It needs root, and offline.sh.
class Lab {
public:
    Lab();

    /// Why this machine cannot run one; empty if it can.
    static QString obstacle();

    /// A real Slurm, with "login" as its login node. "alpha" has two mock T4s and "beta" one A100. The
    /// partition "main" has both, "short" allows a minute on beta, and "closed" is down.
    void startSlurm() const;
    void makeSlurmForget() const;
    /// Runs a line of shell here, with Slurm at hand, and gives what it printed.
    [[nodiscard]] QByteArray shell(const QString &line) const;
    /// The same for its effect.
    void run(const QString &line) const;
    /// Adds a line to each host's ~/.profile.
    void addToProfiles(const QString &line) const;

    /// A project for that target whose run step has these lines.
    Project project(const QString &target, const QStringList &lines, const QByteArray &more = {});

    Scratch scratch;
    SshServer login;

private:
    std::vector<std::unique_ptr<SshServer>> m_nodes;
    int m_projects = 0;
};

} // namespace sortie::test

#define EVENTUALLY_CONTAINS(whole, piece)                                                                    \
    QTRY_VERIFY2_WITH_TIMEOUT(QString(whole).contains(piece), qPrintable(QString(whole)),                    \
                              sortie::test::timeout)
