#include "lineproject.h"
#include "rentingrig.h"
#include "workflows/deploy/deployments.h"

#include <QJsonArray>

using namespace sortie;
using namespace sortie::test;

/// What a deployment costs, on the mock providers' machines.
class TestRentedDeploy : public QObject {
    Q_OBJECT

    std::unique_ptr<RentingRig> m_rig;

    [[nodiscard]] MockCloud &cloud() const { return m_rig->cloud; }

    static QJsonDocument shown(const QString &name)
    {
        return runSortie({"deploy", "show", name, "--json"}).json();
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = MockCloud::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_rig = std::make_unique<RentingRig>();
    }

    void init() { m_rig->begin(); }

    void versionsShareAMachineAndABudget()
    {
        const LineProject project(m_rig->scratch, "paid");
        project.edit("sortie.yml", "params:", autostopAfter(2) + "params:");
        project.train();
        project.train({"slope=4"});
        VERIFY_CONTAINS(runSortie({"deploy", "paid:1", "--on", "runpod", "--yes"}).err, "--no-limit");
        QCOMPARE(cloud().requests({}, "create"), 0);

        const Outcome first =
            runSortie({"deploy", "paid:1", "--on", "runpod", "--budget", "5", "--yes", "--json"});
        VERIFY_STATUS(first, 0);
        VERIFY_CONTAINS(first.err, "at most $5.00");
        const double spent = shown("paid")["cost"].toDouble();
        QVERIFY(spent > 0);
        QTest::qWait(4000); // Twice the autostop: a service that nobody asks is still not idle.
        QCOMPARE(cloud().billedMachines().size(), 1);

        const Outcome second = runSortie({"deploy", "paid:2", "--yes", "--json"});
        VERIFY_STATUS(second, 0);
        QCOMPARE(second.json()["target"], first.json()["target"]);
        const double budget = RentingRig::storedJob(second.json()["job"].toString()).request.billing.budget;
        QVERIFY2(budget > 4 && budget < 5 - spent, qPrintable(QString::number(budget)));
        VERIFY_CONTAINS(runProgram("curl", {"-s", "--noproxy", "*", "-H", "Content-Type: application/json",
                                            "-d", R"({"x": 2})", "http://127.0.0.1:8000/predict"})
                            .out,
                        R"("y": 8.0)");

        VERIFY_CONTAINS(runSortie({"deploy", "stop", "paid"}).err, "is billed until it is released");
        AWAIT_TRUE(cloud().billedMachines().isEmpty());
        QCOMPARE(cloud().machines().size(), 1);
    }

    void budgetEndsItWithThisComputerOff()
    {
        const LineProject project(m_rig->scratch, "capped");
        project.edit("sortie.yml", "params:", "job: {autostop: {enabled: false}}\nparams:");
        project.train();
        VERIFY_STATUS(
            runSortie({"deploy", "capped", "--on", "runpod", "--budget", "0.004", "--yes", "--detach"}), 0);
        m_rig->turnComputerOff();
        AWAIT_TRUE(cloud().billedMachines().isEmpty());
        QCOMPARE(cloud().machines().first().releasedBy, "machine");
        m_rig->turnComputerOn();
        AWAIT_EQUAL(shown("capped")["state"].toString(), "stopped");
        QVERIFY(shown("capped")["budget_left"].isNull());
    }

    void timeOnOneMachineIsPaidForOnce()
    {
        const auto served = [](const QString &machine, double fromHour, double toHour) {
            store::Job job{.target = machine,
                           .status = {.state = protocol::JobState::Cancelled, .endedAt = toHour * 3600}};
            job.request.billing = {2, 0, fromHour * 3600};
            return job;
        };
        QCOMPARE((core::Deployment{"one", {served("a", 2, 5), served("a", 1, 3)}}.cost()), 8.0);
        QCOMPARE((core::Deployment{"inside", {served("a", 2, 3), served("a", 1, 5)}}.cost()), 8.0);
        QCOMPARE((core::Deployment{"two", {served("b", 2, 5), served("a", 1, 3)}}.cost()), 10.0);
    }
};

QTEST_GUILESS_MAIN(TestRentedDeploy)
#include "tst_renteddeploy.moc"
