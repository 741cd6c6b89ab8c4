#include "store/database.h"
#include "store/tables.h"
#include "targets/targets.h"
#include "testsupport.h"
#include "workflows/launch/preview.h"

#include <QTest>

using namespace sortie;
using namespace sortie::test;

class TestTargets : public QObject {
    Q_OBJECT

private slots:
    void textIsParsedIntoCapabilities_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<bool>("queued");
        QTest::addColumn<bool>("billed");
        QTest::addColumn<bool>("multiNode");
        QTest::newRow("local") << "local" << false << false << false;
        QTest::newRow("rig") << "host" << false << false << false;
        QTest::newRow("rig,local") << "group" << false << false << true;
        QTest::newRow("slurm:rig/gpu") << "slurm" << true << false << true;
        QTest::newRow("k8s:lab/team") << "kubernetes" << true << false << true;
        QTest::newRow("runpod") << "cloud" << false << true << true;
        QTest::newRow("cheapest") << "cloud" << false << true << true;
    }

    void textIsParsedIntoCapabilities()
    {
        const Scratch scratch;
        const auto context = *targets::openContext(nullptr);
        VERIFY_OK(context->store().saveHost({"rig", "rig.invalid"}));
        const auto target = context->target(*context->parse(QTest::currentDataTag()));
        const jobs::Capabilities capabilities = target->capabilities();
        QTEST(nameOfTargetKind(target->id().kind), "kind");
        QTEST(capabilities.queued, "queued");
        QTEST(capabilities.billed, "billed");
        QTEST(capabilities.multiNode, "multiNode");
        QTEST(targets::queueCapabilities(target->id().name).queued, "queued");
        QTEST(*target->scheduler() != nullptr, "queued");
        VERIFY_OK(target->placement());
    }

    void aNewHostTakesOverNoEarlierJob()
    {
        const Scratch scratch;
        const auto context = *targets::openContext(nullptr);
        const store::Store &store = context->store();
        VERIFY_OK(store.addJob({.id = "old", .target = "aws", .targetKind = context->parse("aws")->kind}));
        VERIFY_OK(store.saveHost({"aws", "rig.invalid"}));
        QCOMPARE(context->parse("aws")->kind, TargetKind::Host);

        const TargetId earlier = store.job("old")->targetId();
        QCOMPARE(earlier.kind, TargetKind::Cloud);
        const auto link = context->connect(earlier, jobs::Asking::Never, {});
        QVERIFY(!link);
        QCOMPARE(link.error().code, ErrorCode::Gone);

        core::Plan plan;
        core::Launch launch{plan, "aws", {core::Node()}};
        VERIFY_OK(core::placementFor(*context, launch));
        QVERIFY(!launch.capabilities.rents);
        plan.earlierTarget = earlier;
        VERIFY_OK(core::placementFor(*context, launch));
        QVERIFY(launch.capabilities.rents);
        QVERIFY(launch.nodes.front().target == earlier);
    }

    void jobsOfFormatOneGetTheirKind_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<bool>("hasStarted");
        QTest::addColumn<QString>("kind");
        QTest::newRow("this computer") << "local" << true << "local";
        QTest::newRow("added host") << "box" << false << "host";
        QTest::newRow("removed host") << "gone" << false << "host";
        QTest::newRow("partition") << "slurm:box/gpu" << true << "slurm";
        QTest::newRow("pod") << "k8s:lab/team#job" << true << "kubernetes";
        QTest::newRow("rented machine") << "sortie-nyf8bbpr" << true << "machine";
        QTest::newRow("hosts") << "box,local" << false << "group";
        QTest::newRow("group") << "pair" << false << "group";
        QTest::newRow("cloud") << "aws" << false << "cloud";
        QTest::newRow("offer") << "aws/g4dn.xlarge" << false << "cloud";
        QTest::newRow("host named as a cloud") << "vast" << false << "host";
        QTest::newRow("alias named as a cloud") << "aws" << true << "host";
    }

    void jobsOfFormatOneGetTheirKind()
    {
        QFETCH(QString, target);
        QFETCH(bool, hasStarted);
        const Scratch scratch;
        const QString home = qEnvironmentVariable("SORTIE_HOME");
        QCOMPARE(runProgram("cp", {"-rT", sourcePath("tests/ui/formats/v1/home"), home}).status, 0);
        {
            const auto old = store::Database::open(store::databasePath(), {QString()});
            VERIFY_OK(old);
            VERIFY_OK((*old)->query("INSERT INTO hosts (name) VALUES ('vast')"));
            VERIFY_OK((*old)->query("REPLACE INTO records VALUES ('group', 'pair', '{}')"));
            VERIFY_OK((*old)->query("INSERT INTO jobs (id, status) VALUES ('damaged', '{')"));
            VERIFY_OK((*old)->query(
                "INSERT INTO jobs (id, target, request, status) SELECT 'old', ?, request, "
                "json_set(status, '$.startedAt', 0.0 + ?) FROM jobs WHERE target = 'box' LIMIT 1",
                {target, hasStarted ? "1" : "0"}));
        }
        const auto store = store::Store::open();
        VERIFY_OK(store);
        const auto job = store->job("old");
        VERIFY_OK(job);
        QCOMPARE(job->target, target);
        QTEST(nameOfTargetKind(job->targetKind), "kind");
    }
};

QTEST_GUILESS_MAIN(TestTargets)
#include "tst_targets.moc"
