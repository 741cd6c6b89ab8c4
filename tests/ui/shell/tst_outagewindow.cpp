#include "farlink.h"
#include "runningapp.h"
#include "sshserver.h"

#include <QRandomGenerator>

using namespace sortie::test;

/// What a job's page says while the link is down, and that it needs no click afterwards.
class TestOutageWindow : public QObject {
    Q_OBJECT

private slots:
    void transfersWaitAndGoOn()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        const Scratch scratch;
        const SshServer server(scratch, "box", 2222);
        FarLink link(2223, 2222, {std::chrono::milliseconds(4), 50e6});
        VERIFY_STATUS(runSortie({"host", "add", "far", "root@127.0.0.1:2223", "--identity", server.keyFile(),
                                 "--host-key", server.fingerprint()}),
                      0);
        VERIFY_STATUS(runSortie({"host", "test", "far"}), 0);
        QByteArray bytes(32 << 20, 0);
        QRandomGenerator(1).fillRange(reinterpret_cast<quint32 *>(bytes.data()), bytes.size() / 4);
        const Project project(scratch, "birds");
        project.write("start.bin", bytes);
        project.setScript({"echo training", waitForFile(scratch.path("go")), "cp start.bin result.bin"});

        const RunningApp app;
        link.breakAfter(12 << 20, FarLink::Fault::Outage);
        app.launch(project.path(), "far");
        AWAIT_CONTAINS(app.textOf("jobBanner"), "Sortie keeps trying");
        screenshot(app.window(), "outage-upload");
        link.mend();
        const QString id = newestJob()["id"].toString();
        AWAIT_CONTAINS(logOf(id), "training");
        QTRY_VERIFY_WITH_TIMEOUT(!child(app.window(), "jobBanner")->isVisible(), timeout);

        link.breakAfter(28 << 20, FarLink::Fault::Outage);
        scratch.write("go", "");
        QTRY_VERIFY_WITH_TIMEOUT(link.refusals() > 0, timeout);
        AWAIT_CONTAINS(app.textOf("jobBanner"), "Sortie keeps trying");
        screenshot(app.window(), "outage-download");
        link.mend();
        const QString result = scratch.path("sortie-home/data/jobs/" + id + "/outputs/result.bin");
        QTRY_VERIFY_WITH_TIMEOUT(contentsOf(result) == bytes, timeout);
        QTRY_VERIFY_WITH_TIMEOUT(!child(app.window(), "jobBanner")->isVisible(), timeout);
    }
};

QTEST_MAIN(TestOutageWindow)
#include "tst_outagewindow.moc"
