#include "lab.h"
#include "lineproject.h"

#include <QJsonDocument>
#include <QScopeGuard>

using namespace sortie::test;

/// A model that is trained and served on a real Slurm's compute nodes.
class TestSlurmService : public QObject {
    Q_OBJECT

private slots:
    void isReachedThroughTheLoginNode()
    {
        if (const QString obstacle = Lab::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        Lab lab;
        lab.startSlurm();
        const LineProject project(lab.scratch, "line", "slurm:login");
        project.train({"slope=3"});
        project.train({"slope=4"});
        const Outcome deployed = runSortie({"deploy", "line:1", "--on", "slurm:login"});
        VERIFY_STATUS(deployed, 0);
        VERIFY_CONTAINS(deployed.err, "ends at the partition's time limit");

        QProcess tunnel;
        tunnel.start(buildPath("bin/sortie"), {"deploy", "tunnel", "line"});
        const auto closing = qScopeGuard([&] {
            tunnel.kill();
            tunnel.waitForFinished();
        });
        QVERIFY(tunnel.waitForReadyRead(timeout));
        const QString url = tunnel.readLine().trimmed() + "/predict";
        const auto answer = [&] {
            return runProgram("curl", {"-s", "--noproxy", "*", "--json", R"({"x": 5})", url})
                .json()["y"]
                .toInt();
        };
        QCOMPARE(answer(), 15);

        VERIFY_STATUS(runSortie({"deploy", "line:2"}), 0);
        QTRY_COMPARE_WITH_TIMEOUT(answer(), 20, timeout);
        QTRY_COMPARE_WITH_TIMEOUT(lab.shell("squeue -h | wc -l").trimmed(), "1", timeout);
        VERIFY_STATUS(runSortie({"deploy", "stop", "line"}), 0);
        QTRY_COMPARE_WITH_TIMEOUT(lab.shell("squeue -h").trimmed(), "", timeout);
    }
};

QTEST_GUILESS_MAIN(TestSlurmService)
#include "tst_slurmservice.moc"
