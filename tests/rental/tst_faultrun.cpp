#include "rentingrig.h"

#include <QElapsedTimer>

#include <random>

using namespace sortie;
using namespace sortie::test;

/// Launches that are killed at random, against providers that fail at random.
class TestFaultRun : public QObject {
    Q_OBJECT

    std::unique_ptr<RentingRig> m_rig;

    [[nodiscard]] MockCloud &cloud() const { return m_rig->cloud; }

    static constexpr int launches = 200;
    static constexpr int atOnce = 2;

private slots:
    void initTestCase()
    {
        if (const QString obstacle = MockCloud::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_rig = std::make_unique<RentingRig>();
    }

    void init() { m_rig->begin(); }

    void noMachineIsLeakedOrLaunchedTwice()
    {
        const unsigned seed =
            qEnvironmentVariableIsSet("SORTIE_SEED") ? qEnvironmentVariableIntValue("SORTIE_SEED") : 7;
        std::mt19937 random(seed);
        const QStringList clouds{"lambda", "runpod", "vast", "paperspace", "lambda", "runpod", "vast", "aws"};
        // Each asks for a larger disk than the last, so that none uses another's machine again.
        int disk = 100;
        const auto start = [&](const QString &target) {
            const QByteArray spec =
                autostopAfter(2) + "resources: {storage: " + QByteArray::number(++disk) + '}';
            return RentingRig::startLaunch(m_rig->project(target, {"true"}, spec), target);
        };
        QHash<QString, qint64> usualMilliseconds;
        for (const QString &target : QStringList{"aws"} + clouds) {
            QElapsedTimer clock;
            clock.start();
            const auto launch = start(target);
            QVERIFY(launch->waitForFinished(timeout));
            QVERIFY2(launch->exitCode() == 0, launch->readAllStandardError());
            usualMilliseconds[target] = clock.elapsed();
        }

        cloud().failAtRandom(seed, 0.04);
        int killed = 0;
        for (int done = 0; done < launches; done += atOnce) {
            std::vector<std::pair<std::unique_ptr<QProcess>, QDeadlineTimer>> running;
            for (int index = 0; index < atOnce; ++index) {
                const QString &target = clouds[qsizetype(random() % clouds.size())];
                running.emplace_back(start(target),
                                     qint64(random() % 1000) * usualMilliseconds[target] / 600);
            }
            std::ranges::sort(running, {}, [](const auto &launch) { return launch.second.deadline(); });
            for (const auto &[launch, deadline] : running) {
                killed += int(!launch->waitForFinished(int(deadline.remainingTime())));
                launch->kill();
                launch->waitForFinished();
            }
            if (random() % 8 == 0)
                RentingRig::killSupervisors();
        }

        // A disk that a machine kept while the supervisor was dead is no leak, if it is listed.
        runSortie({"host", "list"});
        QTRY_VERIFY_WITH_TIMEOUT(cloud().billedMachines().isEmpty(), 3 * timeout);
        QTRY_VERIFY_WITH_TIMEOUT(processesWith("/sortie supervise").isEmpty(), 3 * timeout);
        const QList<MockMachine> made = cloud().machines();
        QSet<QString> jobs;
        for (const MockMachine &machine : made) {
            const rental::Machine known = RentingRig::stored(machine.name);
            QCOMPARE(known.stateName(), machine.state);
            QVERIFY(machine.state == "terminated" || known.hasRun);
            QCOMPARE(cloud().creates(machine.name), 1);
            jobs.insert(known.jobs.value(0));
        }
        QCOMPARE(jobs.size(), made.size());
        qInfo("Seed %u: %d launches, %d killed, %d machines", seed, launches, killed, int(made.size()));
        QVERIFY(killed > launches / 5 && made.size() > launches / 4);
    }
};

QTEST_GUILESS_MAIN(TestFaultRun)
#include "tst_faultrun.moc"
