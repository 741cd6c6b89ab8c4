#include "lab.h"
#include "minio.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

#include <csignal>

using namespace sortie::test;

/// A real Slurm whose nodes reach none of the servers that its login node does: those are on its loopback.
class TestOfflineNodes : public QObject {
    Q_OBJECT

    std::optional<Lab> m_lab;
    QProcess m_web;
    QProcess m_git;

    [[nodiscard]] QByteArray ask(const QString &id, const QString &format) const
    {
        return m_lab->shell("squeue -h -t all -n sortie-" + id + " -o '" + format + "'");
    }

    static QString report(const QString &module)
    {
        return QString("python -c 'import %1; print(\"%1\", %1.VERSION)'").arg(module);
    }

    static QList<int> attendantsOf(const QString &id)
    {
        QList<int> found = processesWith(" attend ");
        const QList<int> own = processesWith(' ' + id.toUtf8() + ' ');
        found.removeIf([&](int process) { return !own.contains(process); });
        return found;
    }

    /// A job whose input has come halfway.
    QString startSlowFetch()
    {
        const QString name = QTest::currentTestFunction();
        QFile::remove(m_lab->scratch.path("web/slow/go"));
        m_lab->scratch.write("web/slow/" + name, QByteArray(1'000'000, 'x'));
        const QString id = m_lab
                               ->project("slurm:login", {"wc -c <data"},
                                         "io: {inputs: [{from: 'http://127.0.0.1:8000/slow/" + name.toUtf8() +
                                             "', to: data}]}")
                               .start();
        std::ignore = QTest::qWaitFor([&] { return logOf(id).contains("Downloading"); }, timeout);
        return id;
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = Lab::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_lab.emplace();
        const Scratch &scratch = m_lab->scratch;
        // The login node has a newer driver than alpha, and beta has none.
        const QString driver = scratch.write("login/home/bin/nvidia-smi", R"(#!/bin/sh
case $(hostname) in login) cuda=13.0 ;; alpha) cuda=12.4 ;; *) exit 9 ;; esac
case $* in
-q* | '') printf 'Driver Version : 550.54\nCUDA Version : %s\n' $cuda ;;
*--query*-x* | *-x*--query*) echo "<cuda_version>$cuda</cuda_version>" ;;
esac
)");
        m_lab->run("chmod +x " + driver);
        m_lab->addToProfiles(
            "export PATH=~/bin:/usr/bin:/bin:/usr/sbin:" + depsPath("apptainer/bin") +
            " APPTAINER_NO_PRIVS=1 APPTAINER_NOHTTPS=1 PIP_CONFIG_FILE=/dev/null PIP_RETRIES=0"
            " PIP_INDEX_URL=http://127.0.0.1:8000/simple UV_HTTP_RETRIES=0"
            " UV_PYTHON_DOWNLOADS=never MAMBA_CHANNEL_ALIAS=http://127.0.0.1:8000 MAMBA_REMOTE_MAX_RETRIES=0");
        m_lab->startSlurm();
        m_web.start("/usr/bin/python3", {sourcePath("tests/nodes/lab/internet.py"), scratch.path("web")});
        VERIFY_SHOWING(m_web.waitForReadyRead(timeout), m_web.readAllStandardError().constData());
        QDir().mkpath(scratch.path("git"));
        m_git.start("git",
                    {"daemon", "--listen=127.0.0.1", "--export-all", "--base-path=" + scratch.path("git")});
    }

    void cleanupTestCase()
    {
        for (QProcess *server : {&m_web, &m_git}) {
            server->kill();
            server->waitForFinished();
        }
    }

    void aJobWithNothingToFetchIsQueuedAtOnce()
    {
        const QString id = m_lab->project("slurm:login", {"! curl -s http://127.0.0.1:8000"}).start();
        QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");
        QVERIFY(!QFile::exists(m_lab->login.home() + "/.sortie/jobs/" + id + "/login"));
    }

    void packagesComeBeforeTheQueueAndOnlyOnce()
    {
        const Project project = m_lab->project(
            "slurm:login/closed", {report("tiny"), report("pure")},
            "environment: {pip: requirements.txt}\nsetup: {script: [echo setup on $(hostname)]}");
        project.write("requirements.txt", "tiny\npure\n");
        const QString id = project.start();
        EVENTUALLY_CONTAINS(askAboutJob("show", id)["message"].toString(), "partition is closed");
        VERIFY_CONTAINS(logOf(id), "tiny==1");
        m_lab->run("scontrol update jobid=" + ask(id, "%i") + " partition=main");
        QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");
        VERIFY_CONTAINS(logOf(id), "setup on alpha\ntiny 1\npure login False\n");
        QTRY_VERIFY_WITH_TIMEOUT(attendantsOf(id).isEmpty(), timeout);

        const Outcome again = project.run({"--on", "slurm:login", "--json"});
        VERIFY_STATUS(again, 0);
        QVERIFY(!QFile::exists(m_lab->login.home() + "/.sortie/jobs/" + again.json()["id"].toString() +
                               "/login"));
    }

    void compilingIsLeftToTheNode_data()
    {
        QTest::addColumn<QString>("package");
        QTest::newRow("it needs a compiler") << "fussy";
        QTest::newRow("it would do without") << "modest";
    }

    void compilingIsLeftToTheNode()
    {
        QFETCH(QString, package);
        const Project project = m_lab->project("slurm:login", {report(package), report("other")},
                                               "environment: {pip: requirements.txt}");
        project.write("requirements.txt", package.toUtf8() + "\nother\n");
        const Outcome ran = project.run();
        VERIFY_STATUS(ran, 0);
        VERIFY_CONTAINS(ran.out, package + " alpha True\nother 1\n");
    }

    void condaBuildsForTheDriverOfTheNode()
    {
        const auto run = [this](const QString &target, const QByteArray &more, const QByteArray &file) {
            const Project project =
                m_lab->project(target, {"trainer"}, "environment: {conda: conda.yml}\n" + more);
            project.write("conda.yml",
                          "channels: ['http://127.0.0.1:8000/conda-forge']\ndependencies: [" + file + "]\n");
            const Outcome ran = project.run();
            return ran.out + ran.err;
        };
        const QByteArray gpu = "resources: {accelerators: {name: [T4]}}";
        VERIFY_CONTAINS(run("slurm:login/short", {}, "trainer"), "built for cpu\n");
        // No job has met such a node yet, so this one has to ask.
        const QByteArray first = run("slurm:login", gpu, "trainer");
        VERIFY_CONTAINS(first, "packages for CUDA 12.4");
        VERIFY_CONTAINS(first, "built for cuda12\n");
        const QByteArray later = run("slurm:login", gpu, "trainer=1");
        VERIFY_CONTAINS(later, "packages, before the job joins");
        VERIFY_CONTAINS(later, "built for cuda12\n");
        QVERIFY(!later.contains("packages for CUDA"));
    }

    void pythonItselfIsFetched()
    {
        const Project project =
            m_lab->project("slurm:login", {report("tiny")}, "environment: {pip: requirements.txt}");
        project.write("requirements.txt", "tiny\n");
        project.write(".python-version", "3.99\n");
        const Outcome ran = project.run();
        VERIFY_STATUS(ran, 0);
        VERIFY_CONTAINS(ran.out, "has no Python 3.99, so Sortie fetches one");
    }

    void aClusterWithNoPythonGetsOne()
    {
        const QByteArray profile = contentsOf(m_lab->login.home() + "/.profile");
        const auto restore = qScopeGuard([&] { m_lab->scratch.write("login/home/.profile", profile); });
        m_lab->run("mkdir bare && ln -s /usr/bin/* bare && rm bare/python* bare/pip* -f");
        m_lab->scratch.write("login/home/.profile",
                             profile + "PATH=" + m_lab->scratch.path("bare").toUtf8() + '\n');
        const Outcome ran = m_lab->project("slurm:login", {"python -c 'print(6 * 7)'"}).run();
        VERIFY_STATUS(ran, 0);
        VERIFY_CONTAINS(ran.out, "The login node is fetching Python");
        VERIFY_CONTAINS(ran.out, "\n42\n");
    }

    void allNodesGetTheRepositoryAndTheInputs()
    {
        m_lab->scratch.write("git/birds/requirements.txt", "other==1\n");
        m_lab->scratch.write("web/names.txt", "wren\n");
        m_lab->run(
            "cd git/birds && git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm first"
            " && cd ../../web && tar -czf names.tgz names.txt");
        const Outcome ran =
            m_lab
                ->project(
                    "slurm:login",
                    {"echo $(git log --format=%s) $(cat one all/names.txt) $(" + report("other") + ")"},
                    "project: {url: 'git://127.0.0.1/birds'}\nenvironment: {pip: requirements.txt}\n"
                    "distributed: {roles: {a: {}, b: {resources: {vcpus: 2}}}}\nio: {inputs: [{from: 'http://127.0.0.1:8000/names.txt', to: one},\n"
                    "  {from: 'http://127.0.0.1:8000/names.tgz', to: all, extract: true}]}")
                .run();
        VERIFY_STATUS(ran, 0);
        VERIFY_CONTAINS(ran.out, "[0] first wren wren other 1\n");
        VERIFY_CONTAINS(ran.out, "[1] first wren wren other 1\n");
    }

    void anImageGetsItsRequirements()
    {
        if (!QFile::exists(depsPath("apptainer")))
            QSKIP("There is no Apptainer.");
        const Project project = m_lab->project(
            "slurm:login", {"echo $(cat /etc/image-name) on $(hostname)", report("tiny")},
            "environment: {image: 'localhost:8000/box:1', pip: requirements.txt}\n"
            "env: {SORTIE_CONTAINER_RUNTIME: apptainer, PIP_INDEX_URL: 'http://127.0.0.1:8000/simple'}");
        project.write("requirements.txt", "tiny\n");
        const Outcome ran = runSortie({"run", "--on", "slurm:login", "--yes"}, project.path(), 600);
        VERIFY_STATUS(ran, 0);
        VERIFY_CONTAINS(ran.out, "the box on alpha\ntiny 1\n");
    }

    void bucketsAndWebhooksGoThroughTheLoginNode()
    {
        if (const QString obstacle = Minio::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        const Minio store(m_lab->scratch);
        store.exportVariables();
        store.makeBucket("birds");
        store.put("birds/set/a.txt", "heron\n");
        const Outcome ran =
            m_lab
                ->project(
                    "slurm:login", {"cp data/a.txt out.txt"},
                    "io: {inputs: [{from: 's3://birds/set/', to: data}], outputs: [{from: out.txt, to: 's3://birds/run/'}]}\n"
                    "job: {notification: {webhook: 'http://127.0.0.1:8000/hook'}}")
                .run({"--json"});
        VERIFY_STATUS(ran, 0);
        QCOMPARE(store.get("birds/run/out.txt"), "heron\n");
        QCOMPARE(contentsOf(m_lab->scratch.path("web/posts")).count(R"("event":"succeeded")"), 1);
        QCOMPARE(ran.json()["warnings"].toArray(), QJsonArray());
        QTRY_VERIFY_WITH_TIMEOUT(attendantsOf(ran.json()["id"].toString()).isEmpty(), timeout);
    }

    void fetchingShowsAndOutlastsTheClient()
    {
        const QString id = startSlowFetch();
        const QJsonObject job = askAboutJob("show", id);
        QCOMPARE(job["state"], "queued");
        VERIFY_CONTAINS(job["message"].toString(), "The login node is fetching the inputs");
        QCOMPARE(ask(id, "%T"), "PENDING");
        m_lab->login.stop();
        m_lab->scratch.write("web/slow/go", {});
        EVENTUALLY_CONTAINS(ask(id, "%T"), "COMPLETED");
        m_lab->login.start();
        VERIFY_CONTAINS(logOf(id), "\n1000000\n");
    }

    void fetchingIsCancelled()
    {
        const QString id = startSlowFetch();
        QCOMPARE(attendantsOf(id).size(), 1);
        QCOMPARE(askAboutJob("cancel", id)["state"], "cancelled");
        QCOMPARE(ask(id, "%T"), "CANCELLED");
        QTRY_VERIFY_WITH_TIMEOUT(attendantsOf(id).isEmpty(), timeout);
    }

    void aKilledAttendantHoldsNoJobForEver()
    {
        const QString id = startSlowFetch();
        ::kill(attendantsOf(id).first(), SIGKILL);
        EVENTUALLY_CONTAINS(askAboutJob("show", id)["message"].toString(), "Slurm expects to start it by");
        QCOMPARE(askAboutJob("cancel", id)["state"], "cancelled");
    }

    void nodesFetchWhatTheLoginNodeCannot()
    {
        // Only alpha has this server.
        QProcess server;
        server.start("ip", {"netns", "exec", "alpha", "/usr/bin/python3", "-u", "-m", "http.server", "-b",
                            "127.0.0.1", "-d", m_lab->scratch.path("web"), "8001"});
        QVERIFY(server.waitForReadyRead(timeout));
        const Project project =
            m_lab->project("slurm:login", {report("tiny")},
                           "environment: {pip: requirements.txt}\nslurm: {options: [-w alpha]}");
        project.write("requirements.txt", "-i http://127.0.0.1:8001/simple\ntiny\n");
        const Outcome ran = project.run();
        server.kill();
        server.waitForFinished();
        VERIFY_STATUS(ran, 0);
        VERIFY_CONTAINS(ran.out, "could not fetch the environment's packages, so the compute node will try");
        VERIFY_CONTAINS(ran.out, "\ntiny 1\n");
    }

    void aFailureOnBothNamesBoth()
    {
        const Project project =
            m_lab->project("slurm:login", {"true"}, "environment: {pip: requirements.txt}");
        project.write("requirements.txt", "tinny\n");
        const QJsonDocument job = project.run({"--json"}).json();
        QCOMPARE(job["reason"], "environment_failed");
        VERIFY_CONTAINS(job["warnings"][0].toString(), "No matching distribution found for tinny");
    }
};

QTEST_GUILESS_MAIN(TestOfflineNodes)
#include "tst_offlinenodes.moc"
