#include "jobtestsupport.h"

#include "base/textutil.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace sortie::test {

Project::Project(const Scratch &scratch, QString name, QString target)
    : m_scratch(scratch), m_name(std::move(name)), m_target(std::move(target))
{
    QDir().mkpath(path());
}

QString Project::path(const QString &relative) const
{
    return m_scratch.path(relative.isEmpty() ? m_name : m_name + '/' + relative);
}

QString Project::write(const QString &relative, const QByteArray &bytes) const
{
    return m_scratch.write(m_name + '/' + relative, bytes);
}

void Project::setScript(const QStringList &lines, const QByteArray &more) const
{
    write("sortie.yml", "run:\n  script: " +
                            QJsonDocument(QJsonArray::fromStringList(lines)).toJson(QJsonDocument::Compact) +
                            '\n' + more + '\n');
}

Outcome Project::run(const QStringList &options) const
{
    return runSortie(QStringList{"run", "--on", m_target} + options, path());
}

QString Project::start(const QStringList &options) const
{
    const Outcome started = run(QStringList{"--detach", "--json"} + options);
    if (started.status != 0)
        qFatal("The launch failed: %s", started.err.constData());
    return started.json()["id"].toString();
}

QJsonObject askAboutJob(const QString &verb, const QString &id)
{
    return runSortie({"job", verb, id, "--json"}).json().object();
}

QJsonObject newestJob()
{
    return runSortie({"job", "list", "--json"}).json()[0].toObject();
}

QByteArray logOf(const QString &id)
{
    return runSortie({"job", "logs", id}).out;
}

QString waitForFile(const QString &path)
{
    return QString::fromStdString("until [ -e " + shellQuoted(path.toStdString()) +
                                  " ]; do sleep 0.05; done");
}

template <typename Test>
static QList<int> processesWhose(const QString &file, Test test)
{
    QList<int> found;
    for (const QString &name : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        if (test(contentsOf("/proc/" + name + '/' + file)))
            found.append(name.toInt());
    }
    return found;
}

QList<int> childrenOf(int parent)
{
    const QByteArray line = "\nPPid:\t" + QByteArray::number(parent) + '\n';
    return parent <= 0
               ? QList<int>()
               : processesWhose("status", [&](const QByteArray &status) { return status.contains(line); });
}

QList<int> processesWith(const QByteArray &text)
{
    return processesWhose("cmdline",
                          [&](QByteArray arguments) { return arguments.replace('\0', ' ').contains(text); });
}

} // namespace sortie::test
