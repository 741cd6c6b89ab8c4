#include "testsupport.h"

#include <QTest>

using namespace sortie::test;

class TestLibraries : public QObject {
    Q_OBJECT

private slots:
    void noneIsTakenFromTheWorkingFolder_data()
    {
        QTest::addColumn<QString>("program");
        for (const char *program : {"sortie", "sortie-desktop", "sortie-infer"})
            QTest::newRow(program) << program;
    }

    void noneIsTakenFromTheWorkingFolder()
    {
        QFETCH(QString, program);
        const Scratch scratch;
        scratch.write("project/libc.so.6", "A file of someone else's project.");
        const Outcome loaded = runProgram("env", {"LD_TRACE_LOADED_OBJECTS=1", buildPath("bin/" + program)},
                                          scratch.path("project"));
        VERIFY_SHOWING(loaded.status == 0 && !loaded.out.contains("not found"),
                       (loaded.out + loaded.err).constData());
        VERIFY_CONTAINS(loaded.out, "libc.so.6 => /");
    }
};

QTEST_GUILESS_MAIN(TestLibraries)
#include "tst_libraries.moc"
