#pragma once

#include "testsupport.h"

#include <QJsonObject>

namespace sortie::test {

/// Long enough for a loaded machine. Tests wait for conditions, so it costs nothing when they pass.
inline constexpr int timeout = 90'000;

/// A project folder that is launched with the real command line.
class Project {
public:
    Project(const Scratch &scratch, QString name, QString target = "local");

    [[nodiscard]] QString path(const QString &relative = {}) const;
    QString write(const QString &relative, const QByteArray &bytes) const;
    /// Writes a sortie.yml with these lines as its run step, followed by `more` YAML.
    void setScript(const QStringList &lines, const QByteArray &more = {}) const;

    /// `sortie run`, attached.
    [[nodiscard]] Outcome run(const QStringList &options = {}) const;
    /// `sortie run --detach`. Returns the job's id.
    [[nodiscard]] QString start(const QStringList &options = {}) const;

private:
    const Scratch &m_scratch;
    QString m_name;
    QString m_target;
};

/// `sortie job VERB ID --json`.
QJsonObject askAboutJob(const QString &verb, const QString &id);
QJsonObject newestJob();
QByteArray logOf(const QString &id);

/// A line of shell that waits until the file exists.
QString waitForFile(const QString &path);

QList<int> childrenOf(int parent);
/// Processes whose arguments, joined by spaces, hold the text.
QList<int> processesWith(const QByteArray &text);

} // namespace sortie::test

/// QCOMPARE for a program's exit status, which prints what the program said.
#define VERIFY_STATUS(outcome, expected)                                                                     \
    do {                                                                                                     \
        const sortie::test::Outcome &ended = (outcome);                                                      \
        VERIFY_SHOWING(ended.status == (expected), (ended.out.right(2000) + ended.err).constData());         \
    } while (false)
