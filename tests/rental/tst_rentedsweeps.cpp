#include "rentingrig.h"

using namespace sortie;
using namespace sortie::test;

static const QByteArray params = "params: {x: {type: int}}\n";

static Outcome sweep(const Project &project, const QString &target, const QStringList &options)
{
    return runSortie(QStringList{"sweep", "--on", target, "--json"} + options, project.path());
}

/// Sweeps whose trials cost money.
class TestRentedSweeps : public QObject {
    Q_OBJECT

    std::unique_ptr<RentingRig> m_rig;

    [[nodiscard]] MockCloud &cloud() const { return m_rig->cloud; }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = MockCloud::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_rig = std::make_unique<RentingRig>();
    }

    void init() { m_rig->begin(); }

    void trialsShareTheBudgetAndTheMachines()
    {
        const Project project = m_rig->project("lambda", {"echo loss=${{ params.x }}"}, params);
        const QStringList grid{"--param", "x=1..4", "--parallel", "2"};
        VERIFY_CONTAINS(sweep(project, "lambda", grid + QStringList{"--grace", "0"}).err, "--yes");
        VERIFY_CONTAINS(sweep(project, "lambda", grid + agreeing + QStringList{"--budget", "0.01"}).err,
                        "before a machine has booted");
        QCOMPARE(cloud().machines().size(), 0);

        const Outcome ran = sweep(project, "lambda", grid + agreeing + QStringList{"--budget", "6"});
        VERIFY_STATUS(ran, 0);
        VERIFY_CONTAINS(ran.err, "share the budget of $6.00");
        QCOMPARE(cloud().machines().size(), 2);
        const QList<store::Job> jobs = RentingRig::storedJobs();
        QCOMPARE(jobs.size(), 4);
        QCOMPARE(jobs.last().request.billing.budget, 3);
        double cost = 0;
        for (const store::Job &job : jobs)
            cost += job.cost();
        QVERIFY(cost > 0);
        QCOMPARE(ran.json()["cost"].toDouble(), cost);
    }

    void trialsThatStartTogetherEachTakeAnIdleMachine()
    {
        const Project project = m_rig->project("lambda", {"echo loss=${{ params.x }}"}, params);
        const QStringList grid = agreeing + QStringList{"--param", "x=1..3", "--parallel", "3"};
        for (int round = 0; round < 4; ++round)
            VERIFY_STATUS(sweep(project, "lambda", grid), 0);
        QCOMPARE(cloud().machines().size(), 3);
    }

    void aPreemptedTrialGoesOnInItsPlace()
    {
        const Project project = m_rig->project(
            "vast", {"[ ${{ params.x }}$SORTIE_ATTEMPT != 11 ] || sleep 600", "echo loss=${{ params.x }}"},
            params + "resources: {spot: true}\njob: {retries: 1, budget: 3}");
        const QString id = sweep(project, "vast", agreeing + QStringList{"--param", "x=1,2", "--detach"})
                               .json()["id"]
                               .toString();
        AWAIT_TRUE(RentingRig::storedJobs().value(0).status.state == protocol::JobState::Running);
        cloud().preempt(RentingRig::storedJobs().first().target);
        const QJsonDocument outcome = runSortie({"sweep", "attach", id, "--json"}).json();

        const QList<store::Job> jobs = RentingRig::storedJobs();
        QCOMPARE(jobs.size(), 3);
        QCOMPARE(jobs[1].request.attempt.number, 2);
        QVERIFY(jobs[0].createdAt > jobs[1].status.endedAt);
        QCOMPARE(outcome["trials"][0]["id"].toString(), jobs[1].id);
        QCOMPARE(outcome["trials"][0]["state"], "succeeded");
        QCOMPARE(jobs[0].request.billing.budget, 3 - (jobs[1].cost() + jobs[2].cost()));
    }

    void noFundsEndTheSweep()
    {
        const Project project = m_rig->project("lambda", {"sleep 600 ${{ params.x }}"}, params);
        const QString id = sweep(project, "lambda", agreeing + QStringList{"--param", "x=1,2", "--detach"})
                               .json()["id"]
                               .toString();
        AWAIT_TRUE(RentingRig::storedJobs().value(0).status.state == protocol::JobState::Running);
        cloud().setNoFunds("lambda");
        VERIFY_STATUS(runSortie({"machine", "terminate", RentingRig::storedJobs().first().target, "--yes"}),
                      0);
        const Outcome outcome = runSortie({"sweep", "attach", id, "--json"});
        VERIFY_STATUS(outcome, 1);
        QCOMPARE(outcome.json()["reason"], "launch_failed");
        QCOMPARE(outcome.json()["trials"][1]["state"], "skipped");
        QCOMPARE(RentingRig::storedJobs().size(), 1);
    }
};

QTEST_GUILESS_MAIN(TestRentedSweeps)
#include "tst_rentedsweeps.moc"
