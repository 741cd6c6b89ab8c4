#include "testsupport.h"

#include <QTest>

using namespace sortie::test;

class TestWindowStore : public QObject {
    Q_OBJECT

    static Outcome check(const QString &folder)
    {
        return runProgram(sourcePath(".ci/window-store.sh"), {folder});
    }

private slots:
    void theWindowLeavesTheStoreAlone()
    {
        const Outcome checked = check(sourcePath("ui"));
        QVERIFY2(checked.status == 0, checked.err.constData());
    }

    void eachWayToTheStoreIsNamed()
    {
        const Scratch scratch;
        scratch.write("ui/jobs/fine.h", "#include \"store/records.h\"\nstore::Job job;\n");
        QCOMPARE(check(scratch.path("ui")).status, 0);
        for (const char *line :
             {"#include \"store/store.h\"", "store::Store::open();", "m_context->store().hosts();",
              "targets::openContext(nullptr);", "core::Sweep::fromJson(record);"}) {
            scratch.write("ui/jobs/view.cpp", line);
            const Outcome checked = check(scratch.path("ui"));
            QCOMPARE(checked.status, 1);
            VERIFY_CONTAINS(checked.err, "jobs/view.cpp:1:");
        }
    }
};

QTEST_GUILESS_MAIN(TestWindowStore)
#include "tst_windowstore.moc"
