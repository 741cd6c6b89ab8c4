#include "farlink.h"
#include "jobtestsupport.h"
#include "platform/lock.h"
#include "sshserver.h"
#include "targets/targets.h"
#include "workflows/tracking/tracker.h"

#include <QFileInfo>
#include <QRandomGenerator>
#include <QTest>

using namespace sortie;
using namespace sortie::test;
using Fault = FarLink::Fault;

/// Uploads and downloads over a link that breaks.
class TestOutages : public QObject {
    Q_OBJECT

    static constexpr qint64 megabyte = 1 << 20;
    static constexpr qint64 size = 24 * megabyte;

    Scratch m_scratch;
    std::optional<SshServer> m_server;
    std::optional<FarLink> m_link;
    QRandomGenerator m_random{1};
    int m_projects = 0;

    QByteArray noise(qint64 count)
    {
        QByteArray bytes(count, 0);
        m_random.fillRange(reinterpret_cast<quint32 *>(bytes.data()), count / 4);
        return bytes;
    }

    Project newProject() { return {m_scratch, "project" + QString::number(++m_projects), "far"}; }

    /// Its job compares the file that it was sent with the original.
    Project sender()
    {
        Project project = newProject();
        project.setScript({"cmp data.bin " + project.write("data.bin", noise(size))});
        return project;
    }

    /// Its job's output is the same as source().
    Project producer()
    {
        Project project = newProject();
        project.setScript({"cp " + m_scratch.write("source.bin", noise(size)) + " result.bin"});
        return project;
    }

    QByteArray source() const { return contentsOf(m_scratch.path("source.bin")); }
    QByteArray resultOf(const QString &id) const
    {
        return contentsOf(m_scratch.path("sortie-home/data/jobs/" + id + "/outputs/result.bin"));
    }

    /// Leaves its outputs on the machine.
    static QString finish(const Project &project)
    {
        const QString id = project.start();
        return QTest::qWaitFor([&] { return askAboutJob("show", id)["state"] == "succeeded"; }, timeout)
                   ? id
                   : QString();
    }

    /// Ends an outage once the command has been refused a few times.
    Outcome runThrough(Fault fault, const QStringList &arguments, const QString &folder = {})
    {
        m_link->breakAfter(size / 3, fault);
        QProcess client;
        client.setWorkingDirectory(folder);
        client.start(buildPath("bin/sortie"), arguments);
        const auto hasEnded = [&] { return client.state() == QProcess::NotRunning; };
        if (fault == Fault::Outage &&
            QTest::qWaitFor([&] { return m_link->refusals() > 3 || hasEnded(); }, timeout))
            m_link->mend();
        client.waitForFinished(timeout);
        return {hasEnded() ? client.exitCode() : -1, client.readAllStandardOutput(),
                client.readAllStandardError()};
    }

    static void addFaults()
    {
        QTest::addColumn<int>("fault");
        QTest::newRow("cut again and again") << int(Fault::Cut);
        QTest::newRow("down for a while") << int(Fault::Outage);
    }

    /// After mend() the count is of the last two thirds.
    void verifyLittleWasRepeated(Fault fault) const
    {
        QVERIFY(m_link->faults() >= (fault == Fault::Cut ? 3 : 1));
        QCOMPARE_LT(m_link->carried(), fault == Fault::Outage ? size : 2 * size);
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_server.emplace(m_scratch, "box", 2222);
        m_link.emplace(2223, 2222, FarLink::Way{std::chrono::milliseconds(4), 50e6});
        VERIFY_STATUS(runSortie({"host", "add", "far", "root@127.0.0.1:2223", "--identity",
                                 m_server->keyFile(), "--host-key", m_server->fingerprint()}),
                      0);
        VERIFY_STATUS(runSortie({"host", "test", "far"}), 0);
    }

    void cleanup()
    {
        m_link->mend();
        qunsetenv("SORTIE_TRANSFER_PATIENCE");
    }

    void uploadGoesOn_data()
    {
        addFaults();
        QTest::newRow("silent") << int(Fault::Silence);
    }

    void uploadGoesOn()
    {
        QFETCH(int, fault);
        const Outcome launched = runThrough(Fault(fault), {"run", "--on", "far", "--yes"}, sender().path());
        VERIFY_STATUS(launched, 0);
        verifyLittleWasRepeated(Fault(fault));
        if (Fault(fault) == Fault::Outage)
            VERIFY_CONTAINS(launched.err, "Sortie keeps trying");
    }

    void attachedRunGetsItsOutputs_data() { addFaults(); }

    void attachedRunGetsItsOutputs()
    {
        QFETCH(int, fault);
        VERIFY_STATUS(runThrough(Fault(fault), {"run", "--on", "far", "--yes"}, producer().path()), 0);
        verifyLittleWasRepeated(Fault(fault));
        QVERIFY(resultOf(newestJob()["id"].toString()) == source());
    }

    void commandThatWaitedForAnotherFetcherWaitsForTheLinkToo()
    {
        const QString id = finish(producer());
        Result<Fd> turn =
            tryLock(m_scratch.path("sortie-home/data/jobs/" + id + "/fetch.lock").toStdString());
        VERIFY_OK(turn);
        QProcess client;
        client.start(buildPath("bin/sortie"), {"job", "attach", id});
        QByteArray said;
        QTRY_VERIFY_WITH_TIMEOUT((said += client.readAllStandardError()).contains("succeeded"), timeout);
        m_link->breakAfter(1, Fault::Outage); // At the next heartbeat.
        QTRY_COMPARE_WITH_TIMEOUT(m_link->faults(), 1, timeout);
        turn->close();
        QTRY_VERIFY_WITH_TIMEOUT(m_link->refusals() > 2 || client.state() == QProcess::NotRunning, timeout);
        m_link->mend();
        QVERIFY(client.waitForFinished(timeout));
        QCOMPARE(client.exitCode(), 0);
        QVERIFY(resultOf(id) == source());
    }

    void oneFileIsFetchedThroughAnOutage()
    {
        const QString id = finish(producer());
        const QString folder = m_scratch.path("elsewhere");
        VERIFY_STATUS(runThrough(Fault::Outage, {"job", "fetch", id, "--file", "result.bin", "--to", folder}),
                      0);
        verifyLittleWasRepeated(Fault::Outage);
        QVERIFY(contentsOf(folder + "/result.bin") == source());
    }

    void endlessOutageFailsTheCommandAndKeepsWhatCame()
    {
        qputenv("SORTIE_TRANSFER_PATIENCE", "1");
        m_link->breakAfter(size / 2, Fault::Outage);
        const Outcome launched = producer().run();
        VERIFY_STATUS(launched, 1);
        const QString id = newestJob()["id"].toString();
        VERIFY_CONTAINS(launched.err, "sortie job fetch " + id);

        // A machine that was never reached may be off, and is not waited for.
        qunsetenv("SORTIE_TRANSFER_PATIENCE");
        VERIFY_STATUS(runSortie({"job", "fetch", id}), 1);

        m_link->mend();
        VERIFY_STATUS(runSortie({"job", "fetch", id}), 0);
        QCOMPARE_LT(m_link->carried(), size * 3 / 4);
        QVERIFY(resultOf(id) == source());
    }

    void linkThatCarriesTooLittleIsGivenUp()
    {
        qputenv("SORTIE_TRANSFER_PATIENCE", "1");
        m_link->breakAfter(megabyte / 2, Fault::Cut);
        const Outcome launched = sender().run();
        VERIFY_STATUS(launched, 1);
        VERIFY_CONTAINS(launched.err, "What has arrived is kept");
        QCOMPARE(newestJob()["reason"], "upload_failed");
    }

    void waitingUploadCanBeCancelled()
    {
        m_link->breakAfter(size / 3, Fault::Outage);
        QProcess client;
        client.setWorkingDirectory(sender().path());
        client.start(buildPath("bin/sortie"), {"run", "--on", "far", "--yes"});
        QTRY_COMPARE_WITH_TIMEOUT(newestJob()["message"], "Waiting for the connection", timeout);
        VERIFY_STATUS(runSortie({"job", "cancel", newestJob()["id"].toString()}), 0);
        QTRY_COMPARE_WITH_TIMEOUT(client.state(), QProcess::NotRunning, timeout);
        QCOMPARE(newestJob()["state"], "cancelled");
    }

    void windowFetchesOnceTheLinkIsBack_data()
    {
        QTest::addColumn<qint64>("bytes");
        QTest::newRow("lost on the way") << size / 3;
        QTest::newRow("down from the start") << qint64(1);
    }

    void windowFetchesOnceTheLinkIsBack()
    {
        QFETCH(qint64, bytes);
        const QString id = finish(producer());
        logOf(id);
        m_link->breakAfter(bytes, Fault::Outage);
        const auto context = targets::openContext(nullptr);
        VERIFY_OK(context);
        core::Tracker tracker(*context);
        QTRY_VERIFY_WITH_TIMEOUT(tracker.find(id) && tracker.find(id)->problem, timeout);
        m_link->mend();
        QTRY_VERIFY_WITH_TIMEOUT(tracker.find(id)->hasOutputs, timeout);
        QVERIFY(!tracker.find(id)->problem);
        QVERIFY(resultOf(id) == source());
    }

    void filesOfEverySizeArriveWhole()
    {
        QMap<QString, QByteArray> files;
        for (const qint64 bytes : {qint64(0), qint64(4), megabyte - 4, megabyte, megabyte + 4, 5 * megabyte})
            files["size" + QString::number(bytes)] = noise(bytes);
        for (int index = 0; index < 300; ++index)
            files["small/" + QString::number(index)] = noise(4 * m_random.bounded(2000));
        files["twin"] = files["size" + QString::number(5 * megabyte)]; // As last.pt and best.pt often are.
        for (const auto &[name, bytes] : files.asKeyValueRange())
            m_scratch.write("many/" + name, bytes);
        const Project project = newProject();
        project.setScript({"cp -r " + m_scratch.path("many") + " out"});
        const QString id = finish(project);
        m_link->breakAfter(3 * megabyte, Fault::Cut);
        VERIFY_STATUS(runSortie({"job", "fetch", id, "--to", m_scratch.path("copies")}), 0);
        QVERIFY(m_link->faults() >= 3);
        VERIFY_STATUS(runProgram("diff", {"-r", m_scratch.path("many"), m_scratch.path("copies/out")}), 0);
    }

    void logTravelsCompressed()
    {
        const Project project = newProject();
        project.setScript({"seq -f 'epoch %g of the run' 400000"});
        const QString id = finish(project);
        m_link->mend();
        const QByteArray log = logOf(id);
        QCOMPARE(log.count('\n'), 400'000);
        QCOMPARE_LT(m_link->carried(), log.size() / 5);
    }
};

QTEST_GUILESS_MAIN(TestOutages)
#include "tst_outages.moc"
