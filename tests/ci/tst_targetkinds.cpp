#include "testsupport.h"

#include <QTest>

using namespace sortie::test;

class TestTargetKinds : public QObject {
    Q_OBJECT

    static Outcome check(const QString &checkout)
    {
        return runProgram(sourcePath(".ci/target-kinds.sh"), {checkout});
    }

private slots:
    void onlyTargetsTellKindsApart()
    {
        const Outcome checked = check(sourcePath({}));
        QVERIFY2(checked.status == 0, checked.err.constData());
    }

    void eachWayToTestAKindIsNamed()
    {
        for (const char *line :
             {"id.kind == TargetKind::Cloud", "target.startsWith(\"k8s:\")", "slurm::isTarget(name)",
              "request.scheduler != \"slurm\"", "context.connect(job.target, asking, stop)"}) {
            const Scratch scratch;
            scratch.write("src/targets/targets.cpp", line);
            scratch.write("ui/jobs/view.cpp", "target->capabilities().queued");
            QCOMPARE(check(scratch.path()).status, 0);
            scratch.write("ui/jobs/view.cpp", line);
            const Outcome checked = check(scratch.path());
            QCOMPARE(checked.status, 1);
            VERIFY_CONTAINS(checked.err, "ui/jobs/view.cpp:1:");
        }
    }
};

QTEST_GUILESS_MAIN(TestTargetKinds)
#include "tst_targetkinds.moc"
