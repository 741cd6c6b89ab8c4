#include "storedhome.h"

#include "lineproject.h"
#include "mockcloud.h"
#include "project/drafts.h"
#include "project/recentprojects.h"
#include "settings/appearance.h"
#include "sshserver.h"
#include "support/language.h"
#include "theme/apply.h"

#include <QTest>

namespace sortie::test {
namespace {

Outcome sortie(const QStringList &words, const QString &folder = {})
{
    Outcome outcome = runSortie(words, folder);
    if (outcome.status != 0)
        qFatal("%s: %s", qPrintable(words.join(' ')), outcome.err.constData());
    return outcome;
}

QStringList fieldOfEach(const QString &kind, const QString &field)
{
    QStringList values;
    for (const QJsonValue entry : sortie({kind, "list", "--json"}).json().array())
        values.append(entry[field].toString());
    return values;
}

void chooseSettings()
{
    sortie({"host", "add", "spare", "me@127.0.0.1:1", "--dir", "/scratch/me"});
    sortie({"group", "add", "pair", "box", "spare"});
    sortie({"notices", "set", "--server", "127.0.0.1", "--port", "2525", "--from", "me@example.com"});
    ui::saveThemeMode(theme::Mode::Dark);
    saveLanguage("zh_CN");
    ui::addRecentProject(storedSpecPath);
    ui::drafts::write(storedSpecPath, {storedDraft, {}});
}

void runJobs(const Scratch &scratch, const LineProject &project)
{
    project.edit("sortie.yml", "default: 200", "default: 60");
    sortie({"run", "--on", "box"}, project.path());
    sortie({"model", "tag", "line:1", "production"});
    sortie({"sweep", "--on", "box", "--param", "slope=1,1.5"}, project.path());
    sortie({"deploy", "line:1", "--on", "box"}, project.path());
    sortie({"deploy", "stop", "line"});
    sortie({"model", "add", scratch.write("base.pt", "weights from elsewhere"), "--project", "base"});

    sortie({"run", "--on", "lambda", "--yes", "--grace", "0"}, project.path());
    sortie({"machine", "terminate", fieldOfEach("machine", "name").first(), "--yes"});

    const Project failing(scratch, "failing", "box");
    failing.setScript({"echo 'déjà 完成'", "exit 3"});
    QCOMPARE(failing.run().status, 1);
}

QList<QStringList> questions()
{
    QList<QStringList> all;
    for (const char *kind : {"host", "group", "job", "sweep", "model", "deploy"})
        all.append(QStringList{kind, "list", "--json"});
    // No answer may depend on the day it is asked, and the plain list drops a machine a day after its end.
    all.append(QStringList{"machine", "list", "--all", "--json"});
    for (const QString &id : fieldOfEach("job", "id"))
        all += QList<QStringList>{
            {"job", "show", id, "--json"}, {"job", "metrics", id, "--json"}, {"job", "logs", id}};
    for (const QString &name : fieldOfEach("model", "name"))
        all.append(QStringList{"model", "show", name, "--json"});
    all.append(QStringList{"sweep", "show", fieldOfEach("sweep", "id").first(), "--json"});
    all.append(QStringList{"check", "--json"});
    return all;
}

QByteArray answers(const QString &home, const QString &projectFolder)
{
    QByteArrayList lines;
    for (const QStringList &words : questions()) {
        const QByteArray out = sortie(words, projectFolder).out.replace(home.toUtf8(), "<home>");
        const QJsonValue answer =
            words.contains("--json") ? QJsonDocument::fromJson('[' + out + ']')[0] : QString::fromUtf8(out);
        lines.append(QJsonDocument({{"words", QJsonArray::fromStringList(words)}, {"answer", answer}})
                         .toJson(QJsonDocument::Compact));
    }
    return "[\n" + lines.join(",\n") + "\n]\n";
}

} // namespace

void storeHome(const QString &folder)
{
    const Scratch scratch;
    const QString home = qEnvironmentVariable("SORTIE_HOME");
    const MockCloud cloud(scratch);
    const SshServer box(scratch, "box", 2222);
    box.addAsHost();
    const LineProject project(scratch, "line");
    runJobs(scratch, project);
    chooseSettings();
    QTRY_VERIFY_WITH_TIMEOUT(processesWith("/sortie supervise").isEmpty(), timeout);
    MockCloud::setKeyVariables(false);

    scratch.write("stored/answers.json", answers(home, project.path()));
    scratch.write("stored/project/sortie.yml", contentsOf(project.path("sortie.yml")));
    // A private key, even a test's, is not for a repository. Nor are the links that each deployment makes
    // anew.
    runProgram("rsync",
               {"-a", "--prune-empty-dirs", "--exclude=/cache", "--exclude=*.lock", "--exclude=*-shm",
                "--exclude=serving", "--exclude=*ed25519*", home + '/', scratch.path("stored/home")});
    QCOMPARE(runProgram("cp", {"-aT", scratch.path("stored"), folder}).status, 0);
}

} // namespace sortie::test
