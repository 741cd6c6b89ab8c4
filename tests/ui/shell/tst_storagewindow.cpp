#include "runningapp.h"
#include "sshserver.h"

#include <QAction>
#include <QCheckBox>
#include <QJsonDocument>
#include <QPushButton>
#include <QTreeWidget>

using namespace sortie;
using namespace sortie::test;

/// What Sortie holds on a machine, seen and freed through the real window.
class TestStorageWindow : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::optional<SshServer> m_server;

    void runProject(const QString &name, qsizetype megabytes, const QString &target)
    {
        const Project project(m_scratch, name, target);
        const qsizetype size = megabytes << 20;
        project.write("start.pt", QByteArray(size / 4, 's'));
        m_scratch.write(name + "-photos", QByteArray(size, 'p'));
        project.setScript({QString("head -c %1 in > result.dat").arg(size / 2)},
                          "io: {inputs: [{from: ../" + name.toUtf8() + "-photos, to: in}]}");
        VERIFY_STATUS(project.run(), 0);
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_server.emplace(m_scratch, "box", 2222);
        m_server->addAsHost();
        runProject("birds", 16, "box");
        runProject("traffic-signs", 8, "box");
        runProject("shapes", 4, "local");
    }

    void aHostsCachesAreShownAndFreed()
    {
        const RunningApp app;
        app.click("page.machines");
        AWAIT_CONTAINS(app.textOf("machine.local"), "can be freed");
        AWAIT_CONTAINS(app.textOf("machine.box"), "can be freed");
        AWAIT_CONTAINS(app.textOf("machine.box"), "of disk free");
        screenshot(app.window(), "storage-cards");
        VERIFY_CONTAINS(app.textOf("machine.box"), "54 MB can be freed");

        click(app.await("machine.box"), "machineStorage");
        QCOMPARE(app.await<QPushButton>("dialogAccept")->text(), "Free 54 MB");
        AWAIT_CONTAINS(app.textOf("storageDialog"), "Uploaded inputs");
        const QTreeWidgetItem *birds = app.await<QTreeWidget>("storageProjects")->topLevelItem(0);
        QCOMPARE(birds->text(0) + ", " + birds->text(2) + ", " + birds->text(3), "birds, 48 MB, 36 MB");
        screenshot(app.await("storageDialog"), "storage-dialog");
        app.click("dialogAccept");
        AWAIT_CONTAINS(app.textOf("dialogBanner"), "Freed 54 MB.");
        screenshot(app.await("storageDialog"), "storage-freed");
        QVERIFY(!child(app.await("storageDialog"), "dialogAccept")->isEnabled());

        app.await<QCheckBox>("dropFetched")->click();
        app.confirming([&] { app.click("dialogAccept"); });
        AWAIT_CONTAINS(app.textOf("dialogBanner"), "Freed 12 MB.");
        app.click("dialogCancel");
        QVERIFY(!app.textOf("machine.box").contains("can be freed"));
        QCOMPARE(runSortie({"storage", "box", "--json"}).json()["fetched_output_bytes"], 0);
    }

    void aHostFromTheSshConfigHasACardOnceUsed()
    {
        const QByteArray settings =
            "\nHostName 127.0.0.1\nPort 2222\nIdentityFile " + m_server->keyFile().toUtf8();
        m_scratch.write("home/.ssh/config", "Host used" + settings + "\nHost unused" + settings + '\n');
        VERIFY_STATUS(runSortie({"host", "test", "used", "--yes"}), 0);
        runProject("moths", 1, "used");
        const RunningApp app;
        app.click("page.machines");
        AWAIT_CONTAINS(app.textOf("machine.used"), "Sortie holds");
        QVERIFY(!app.window()->findChild<QWidget *>("machine.unused"));
        screenshot(app.window(), "machines-alias");
        app.confirming([&] { child<QAction>(app.await("machine.used"), "removeHost")->trigger(); });
        QTRY_VERIFY_WITH_TIMEOUT(!app.window()->findChild<QWidget *>("machine.used"), timeout);
    }

    void aHostThatIsDownKeepsItsLastFigures()
    {
        VERIFY_STATUS(runSortie({"storage", "box"}), 0);
        m_server->stop();
        const RunningApp app;
        app.click("page.machines");
        AWAIT_CONTAINS(app.textOf("machine.box"), "Sortie holds");
        click(app.await("machine.box"), "machineStorage");
        AWAIT_CONTAINS(app.textOf("storageDialog"), "Not measured");
        screenshot(app.await("storageDialog"), "storage-unreachable");
        m_server->start();
        app.await("dialogBanner")->findChild<QPushButton *>()->click();
        AWAIT_CONTAINS(app.textOf("storageDialog"), "held by Sortie in");
    }
};

QTEST_MAIN(TestStorageWindow)
#include "tst_storagewindow.moc"
