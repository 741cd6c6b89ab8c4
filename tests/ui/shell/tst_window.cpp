#include "charts/curvesview.h"
#include "jobs/jobspage.h"
#include "keyring.h"
#include "results/resultspage.h"
#include "runningapp.h"
#include "sshserver.h"
#include "store/store.h"
#include "terminal/terminalview.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QDBusConnection>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QTabWidget>
#include <QTimer>
#include <QTreeWidget>

using namespace sortie;
using namespace sortie::test;

/// Mocks the desktop's notification service.
class Notifications : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.Notifications")

public:
    QString received;

public slots:
    uint Notify(const QString &, uint, const QString &, const QString &summary, const QString &body,
                const QStringList &, const QVariantMap &, int)
    {
        received += summary + '|' + body + '\n';
        return 1;
    }
};

/// The pages around a job, with quick scripts in the trainer's place.
class TestWindow : public QObject {
    Q_OBJECT

    std::optional<Keyring> m_keyring;
    std::optional<Scratch> m_scratch;
    std::optional<SshServer> m_server;
    std::optional<RunningApp> m_app;

    [[nodiscard]] Project project(const QString &name) const { return {*m_scratch, name, "box"}; }

    void activateFile(const QString &name) const
    {
        auto *files = m_app->await<QTreeWidget>("fileList");
        QTRY_COMPARE_WITH_TIMEOUT(files->findItems(name, Qt::MatchExactly).size(), 1, timeout);
        files->setCurrentItem(files->findItems(name, Qt::MatchExactly).first());
        QTest::keyClick(files, Qt::Key_Return);
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_keyring.emplace();
    }

    void init()
    {
        m_scratch.emplace();
        m_server.emplace(*m_scratch, "box", 2222);
        m_server->addAsHost();
        m_app.emplace();
    }

    void cleanup()
    {
        m_app.reset();
        m_server.reset();
    }

    void everyPageOpensEmpty()
    {
        for (const char *page : {"offers", "jobs", "console", "results", "machines", "settings", "folder"}) {
            m_app->click(QString("page.") + page);
            screenshot(m_app->window(), QString("empty-") + page);
            QVERIFY2(m_app->window()->size() == QSize(1280, 720), page);
        }
        m_app->click("launch");
        VERIFY_CONTAINS(m_app->textOf("pageBanner"), "first open a project");
        m_app->click("runExample");
        AWAIT_CONTAINS(m_app->textOf("launchEnvironment"), "With PyTorch, expect 0.5 to 4 GB");
    }

    void brokenSpecAndUnreachableHostStopTheLaunch()
    {
        project("p").setScript({"true"}, "job: {max_hours: soon}");
        dropFiles(m_app->window(), {project("p").path()});
        m_app->click("launch");
        VERIFY_CONTAINS(m_app->textOf("pageBanner"), "sortie.yml:3:18");

        project("q").setScript({"true"});
        dropFiles(m_app->window(), {project("q").path()});
        m_server->stop();
        m_app->click("page.machines");
        test::click(m_app->await("machine.box"), "launchHere");
        AWAIT_CONTAINS(m_app->textOf("dialogBanner"), "refused the connection");
        m_server->start();
        test::click(m_app->await("dialogBanner"), "bannerAction");
        m_app->await("dialogAccept");
    }

    void previewOffersIgnoredData()
    {
        const Project p = project("with-data");
        p.write(".gitignore", "data/*\n__pycache__/\n");
        p.write("data/a", "1");
        p.write("data/b/c", "2");
        p.write("__pycache__/x.pyc", "");
        p.write("src/model.py", "");
        p.setScript({"cat data/a data/b/c; echo $TOKEN"}, "secrets: [TOKEN]");
        dropFiles(m_app->window(), {p.path()});
        m_app->click("launch");
        m_app->type("secret.TOKEN", "typed");
        screenshot(m_app->await("launchDialog"), "launch-data");
        m_app->click("sendAsData.data");
        AWAIT_CONTAINS(QString(contentsOf(p.path("sortie.yml"))), "from: data");
        m_app->click("dialogAccept");
        m_app->await("runAgain");
        QCOMPARE(logOf(newestJob()["id"].toString()), "12typed\n");

        m_app->click("page.folder");
        m_app->click("launch");
        m_app->await("dialogAccept"); // The secret is known now.
        m_app->type("secret.TOKEN", "renewed");
        m_app->click("dialogAccept");
        QTRY_COMPARE_WITH_TIMEOUT(logOf(newestJob()["id"].toString()), "12renewed\n", timeout);
    }

    void passphraseIsAskedInTheWindow()
    {
        makeSshKey(m_server->keyFile(), "ed25519", "sesame");
        m_app->click("page.machines");
        test::click(m_app->await("machine.box"), "checkMachine");
        m_app->type("secret", "sesame");
        screenshot(m_app->await("secretDialog"), "passphrase");
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(m_app->textOf("machine.box"), "memory");
        screenshot(m_app->window(), "machines");
        VERIFY_STATUS(runSortie({"host", "test", "box"}), 0);
    }

    void failureIsExplainedAndAnnounced()
    {
        Notifications desktop;
        QDBusConnection bus = QDBusConnection::connectToBus(QDBusConnection::SessionBus, "desktop");
        QVERIFY(
            bus.registerObject("/org/freedesktop/Notifications", &desktop, QDBusConnection::ExportAllSlots) &&
            bus.registerService("org.freedesktop.Notifications"));
        const Project p = project("fails");
        p.write("note", "then\n");
        p.setScript({"cat note", "echo '<b>CUDA out of memory</b>. Tried to allocate 2.00 GiB'", "exit 1"});
        m_app->launch(p.path(), "box");
        AWAIT_CONTAINS(m_app->textOf("jobBanner"), "Lower the batch size");
        VERIFY_CONTAINS(m_app->textOf("jobBanner"), "<b>CUDA");
        AWAIT_CONTAINS(desktop.received, "fails failed|The run step failed");
        screenshot(m_app->window(), "failed");

        const QAbstractItemModel *list = m_app->await<QListView>("jobList")->model();
        p.write("note", "now\n");
        m_app->choose("repeatJob");
        QTRY_COMPARE_WITH_TIMEOUT(list->rowCount(), 2, timeout);
        AWAIT_CONTAINS(m_app->textOf("jobBanner"), "then");
        m_app->choose("relaunchJob");
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(m_app->textOf("jobBanner"), "now");
        m_app->confirming([this] { m_app->choose("removeJob"); });
        QTRY_COMPARE_WITH_TIMEOUT(list->rowCount(), 2, timeout);
    }

    void whatStaysOnTheMachineIsShown()
    {
        const Project p = project("large");
        p.setScript({"mkdir out", "cp '" + sourcePath("resources/example/shapes-tiny.pt") + "' out/best.pt",
                     "truncate -s 2049M out/frames.npy", "mkdir -p datasets/coco128",
                     "echo 7 > datasets/coco128/label"},
                    "io: {outputs: [out]}");
        m_app->launch(p.path(), "box");
        AWAIT_CONTAINS(m_app->textOf("jobBanner"), "out/frames.npy");
        m_app->await("openResults");
        m_app->await("jobVersion");

        const store::Store store = *store::Store::open();
        store::Job job = *store.job(newestJob()["id"].toString());
        job.status.uploadFolders = {"s3://birds/run-1/" + job.request.id + "/"};
        job.status.leftBehind = {"datasets/coco128/"};
        VERIFY_OK(store.saveStatus(job.id, job.status));
        m_app->await<QTabWidget>("jobTabs")->setCurrentIndex(3);
        AWAIT_CONTAINS(m_app->textOf("jobWhereabouts"), "only on the machine: datasets/coco128/");
        VERIFY_CONTAINS(m_app->textOf("jobWhereabouts"), "s3://birds/run-1/" + job.id);
        QCOMPARE(askAboutJob("show", job.id).value("left_behind")[0], "datasets/coco128/");
        m_app->await("fileList");
        screenshot(m_app->window(), "not-fetched");

        auto *files = m_app->await<QTreeWidget>("fileList");
        QTRY_COMPARE_WITH_TIMEOUT(files->findItems("datasets", Qt::MatchExactly).size(), 1, timeout);
        files->setCurrentItem(files->findItems("datasets", Qt::MatchExactly).first());
        QTimer chooser;
        chooser.callOnTimeout([this] {
            if (auto *dialog = qobject_cast<QFileDialog *>(QApplication::activeModalWidget())) {
                dialog->setDirectory(m_scratch->path());
                static_cast<QDialog *>(dialog)->accept();
            }
        });
        chooser.start(20);
        m_app->click("filesSave");
        QTRY_COMPARE_WITH_TIMEOUT(contentsOf(m_scratch->path("datasets/coco128/label")), "7\n", timeout);

        test::click(m_app->await("jobBanner"), "bannerAction");
        QTRY_VERIFY_WITH_TIMEOUT(store.job(job.id)->hasOutputs, 5 * timeout);
        QTRY_VERIFY(!child(m_app->window(), "jobBanner")->isVisible());
    }

    void adviceIsShownOneAtATime()
    {
        const Project p = project("slow");
        p.setScript({"for step in 1 2 3; do echo loss=0.$step; done"});
        m_app->launch(p.path(), "box");
        m_app->await("runAgain");
        QVERIFY(!child(m_app->window(), "jobAdvice")->isVisible());

        const store::Store store = *store::Store::open();
        store::Job job = *store.job(newestJob()["id"].toString());
        job.status.advice = {
            {"data_bound",
             "The GPU is busy only 23% of the time, and waits for data. The job uses only 1 of its "
             "16 CPU cores. Raise the data loader's workers (num_workers), or the batch size."},
            {"memory_unused", "The job uses at most 3 GB of its GPU's 80 GB of memory."}};
        VERIFY_OK(store.saveStatus(job.id, job.status));
        AWAIT_CONTAINS(m_app->textOf("jobAdvice"), "busy only 23%");
        QVERIFY(!m_app->textOf("jobAdvice").contains("3 GB"));
        screenshot(m_app->window(), "advice");
        test::click(m_app->await("jobAdvice"), "bannerAction");
        VERIFY_CONTAINS(m_app->textOf("jobAdvice"), "3 GB");
        screenshot(m_app->window(), "advice-all");

        job.status.advice.clear();
        VERIFY_OK(store.saveStatus(job.id, job.status));
        QTRY_VERIFY_WITH_TIMEOUT(!child(m_app->window(), "jobAdvice")->isVisible(), timeout);
    }

    void checkpointIsPulledMidTraining()
    {
        const Project p = project("mid");
        p.setScript({"mkdir weights",
                     "cp '" + sourcePath("resources/example/shapes-tiny.pt") + "' weights/last.pt",
                     "echo loss=0.5", "sleep 1000"});
        m_app->launch(p.path(), "box");
        QTRY_COMPARE_WITH_TIMEOUT(m_app->await<ui::CurvesView>("jobCurves")->pointCount("loss"), 1, timeout);
        m_app->await<QTabWidget>("jobTabs")->setCurrentIndex(2);
        QTRY_VERIFY_WITH_TIMEOUT(m_app->await<ui::CurvesView>("jobHealth")->pointCount("CPU use in %") > 1,
                                 timeout);
        screenshot(m_app->window(), "health");
        m_app->await<QTabWidget>("jobTabs")->setCurrentIndex(3);
        m_app->await("fileList");
        screenshot(m_app->window(), "files");
        activateFile("weights");
        activateFile("last.pt");
        QTRY_VERIFY_WITH_TIMEOUT(m_app->window()->findChild<ui::ResultsPage *>(), timeout);
        AWAIT_CONTAINS(m_app->window()->findChild<ui::ResultsPage *>()->weightsPath(), "weights/last.pt");

        m_app->click("page.jobs");
        m_app->confirming([this] { m_app->click("cancelJob"); });
        m_app->await("openResults");
        QCOMPARE(newestJob()["state"], "cancelled");
    }

    void jobsFromTheCommandLineAreComparedAndSearched()
    {
        m_app->click("page.jobs");
        auto *list = child<QListView>(m_app->window(), "jobList");
        const QAbstractItemModelTester tester(list->model());
        const Project p = project("sweep");
        p.setScript({"for i in $(seq 40); do echo loss=$((${{ params.scale }} / (i + 3))); done"},
                    "params: {scale: {type: int}}");
        for (const char *scale : {"scale=900", "scale=1300"})
            QVERIFY(!p.start({"--param", scale}).isEmpty());
        QTRY_COMPARE_WITH_TIMEOUT(list->model()->rowCount(), 2, timeout);
        list->selectAll();
        auto *overlay = m_app->await<ui::CurvesView>("overlaidCurves");
        QTRY_COMPARE_WITH_TIMEOUT(overlay->pointCount("loss", 0) + overlay->pointCount("loss", 1), 80,
                                  timeout);
        screenshot(m_app->window(), "compare");
        m_app->type("jobSearch", "scale=1300");
        QCOMPARE(list->model()->rowCount(), 1);

        dropFiles(m_app->window(),
                  {QFileInfo(m_scratch->write("old-run/results.csv", "epoch,val/loss\n0,2\n1,1\n")).path()});
        QTRY_COMPARE_WITH_TIMEOUT(overlay->pointCount("val/loss"), 2, timeout);
        for (const char *run : {"runs/a", "runs/b"})
            m_scratch->write(run + QString("/results.csv"), "epoch,loss\n0,3\n1,2\n2,1\n");
        m_app->window()->findChild<ui::JobsPage *>()->openRun(m_scratch->path("runs"));
        QTRY_COMPARE_WITH_TIMEOUT(overlay->pointCount("loss", 1), 3, timeout);
    }

    void consoleOpensInTheJob()
    {
        const Project p = project("shell");
        p.write("notes.txt", "first line\n");
        p.setScript({"echo ready", "sleep 1000"}, "env: {NOTE: from the spec}");
        m_app->launch(p.path(), "box");
        QTRY_COMPARE_WITH_TIMEOUT(logOf(newestJob()["id"].toString()), "ready\n", timeout);
        m_app->click("jobConsole");
        auto *terminal = m_app->await<ui::TerminalView>("terminal");
        const auto enter = [terminal](const QString &line) {
            QTest::keyClicks(terminal, line);
            QTest::keyClick(terminal, Qt::Key_Return);
        };
        AWAIT_CONTAINS(terminal->visibleText(), "#");
        enter("echo \"<$NOTE>\" $(stty size)");
        AWAIT_CONTAINS(terminal->visibleText(),
                       QString("<from the spec> %1 %2").arg(terminal->rows()).arg(terminal->columns()));
        enter("vim notes.txt; tail -n 1 notes.txt | tr a-z A-Z");
        AWAIT_CONTAINS(terminal->visibleText(), "first line");
        QTest::keyClicks(terminal, "oadded in vim");
        QTest::keyClick(terminal, Qt::Key_Escape);
        enter(":wq");
        AWAIT_CONTAINS(terminal->visibleText(), "ADDED IN VIM");
        enter("yes");
        AWAIT_CONTAINS(terminal->visibleText(), "y\ny\ny");
        QTest::keyClick(terminal, Qt::Key_C, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(terminal->visibleText().trimmed().endsWith('#'), timeout);
        enter("tmux new-session htop");
        AWAIT_CONTAINS(terminal->visibleText(), "Load average");

        m_app->click("forwardPort");
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(m_app->textOf("forward.6006"), "http://127.0.0.1:6006 leads to port 6006 on box");
        screenshot(m_app->window(), "console");
        m_server->dropConnections();
        AWAIT_CONTAINS(m_app->textOf("consoleBanner"), "The connection to box was lost");
        test::click(m_app->await("consoleBanner"), "bannerAction");
        QTRY_VERIFY_WITH_TIMEOUT(terminal->visibleText().trimmed().endsWith('#'), timeout);
        runSortie({"job", "cancel", newestJob()["id"].toString()});
    }

    void comingBackFindsTheSamePlace()
    {
        project("back").setScript({"true"});
        m_app->launch(project("back").path(), "box");
        m_app->await("runAgain");
        QVERIFY(m_app->window()->close());
        m_app.emplace();
        m_app->await("runAgain");
        m_app->click("launch");
        AWAIT_CONTAINS(m_app->textOf("launchDialog"), "Launch back");
    }

    void exampleLeavesWithItsModel()
    {
        m_app->click("page.results");
        auto *results = m_app->window()->findChild<ui::ResultsPage *>();
        results->openExample();
        QTRY_VERIFY_WITH_TIMEOUT(!results->isBusy() && !results->shownMarks().isEmpty(), timeout);
        const QString own = m_scratch->write("own.pt", contentsOf(results->weightsPath()));
        results->openWeights(own);
        QTRY_VERIFY_WITH_TIMEOUT(results->weightsPath() == own && !results->isBusy(), timeout);
        QVERIFY(results->shownMarks().isEmpty());
    }

    void settingsTestTheirNotifications()
    {
        m_app->click("page.settings");
        m_app->type("notifications.webhook", "http://127.0.0.1:9/hook");
        m_app->click("testNotifications");
        AWAIT_CONTAINS(m_app->textOf("notificationsBanner"), "refused the connection on port 9");
        m_app->type("notifications.recipient", "nobody");
        m_app->click("saveNotifications");
        AWAIT_CONTAINS(m_app->textOf("notificationsBanner"), "is not an e-mail address");
    }
};

QTEST_MAIN(TestWindow)
#include "tst_window.moc"
