#include "testsupport.h"

#include <QTest>

using namespace sortie::test;

/// .ci/skips.py, on what a real CTest writes about a real Qt Test: this program, run as its own subject.
class TestSkips : public QObject {
    Q_OBJECT

private slots:
    void onlyListedSkipsPass_data()
    {
        QTest::addColumn<QByteArray>("command");
        QTest::addColumn<QByteArray>("allowed");
        QTest::addColumn<QString>("complaint");
        const QByteArray self = '"' + QCoreApplication::applicationFilePath().toUtf8() + "\" subject ";
        const auto row = [](const char *name, const QByteArray &command, const QByteArray &allowed,
                            const QString &complaint) {
            QTest::newRow(name) << command << allowed << complaint;
        };
        row("no skip", self + "passes", "", "");
        row("a function", self + "skips", "", "tst_x::skips() was skipped. No reason");
        row("a listed function", self + "skips", "# Comment\n\ntst_x::skips  It may.\n", "");
        row("another program's", self + "skips", "tst_y::skips  It may.\n", "tst_x::skips()");
        row("no reason", self + "skips", "tst_x::skips\n", "allowed.txt:1: Give the test's name");
        row("a row", self + "skipsRows", "tst_x::skipsRows(a b)  It may.\n", "tst_x::skipsRows(c)");
        row("all rows", self + "skipsRows", "tst_x::skipsRows  They may.\n", "");
        row("in the data", self + "skipsData", "", "tst_x::skipsData()");
        row("a program", "sh -c \"echo Needs root; exit 77\"", "", "tst_x did not run. Needs root");
        row("a listed program", "sh -c \"exit 77\"", "tst_x  It may.\n", "");
        row("a listed program's function", self + "skips", "tst_x  It may.\n", "tst_x::skips()");
        row("output cut short", "echo PASS", "", "output of tst_x is incomplete");
    }

    void onlyListedSkipsPass()
    {
        QFETCH(QByteArray, command);
        QFETCH(QByteArray, allowed);
        QFETCH(QString, complaint);
        const Scratch scratch;
        scratch.write("CTestTestfile.cmake",
                      "add_test(tst_x " + command +
                          ")\nset_tests_properties(tst_x PROPERTIES SKIP_RETURN_CODE 77)\n");
        const QString results = scratch.path("results.xml");
        QCOMPARE(runProgram("ctest", {"--output-junit", results, "--test-output-size-passed", "100000"},
                            scratch.path())
                     .status,
                 0);
        const Outcome outcome =
            runProgram(sourcePath(".ci/skips.py"), {results, scratch.write("allowed.txt", allowed)});
        VERIFY_CONTAINS(outcome.err, complaint);
        VERIFY_SHOWING(outcome.status == (complaint.isEmpty() ? 0 : 1), outcome.err.constData());
    }
};

class Subject : public QObject {
    Q_OBJECT

private slots:
    void passes() { QVERIFY(QCoreApplication::instance()); }
    void skips() { QSKIP("No reason"); }
    void skipsRows_data()
    {
        QTest::addColumn<int>("number");
        QTest::newRow("a b") << 1;
        QTest::newRow("c") << 2;
    }
    void skipsRows() { QSKIP("No reason (none at all)"); }
    void skipsData_data() { QSKIP("No data"); }
    void skipsData() { QFAIL("It has no data."); }
};

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    if (Subject subject; argc > 1 && argv[1] == QByteArray("subject"))
        return QTest::qExec(&subject, argc - 1, argv + 1);
    TestSkips test;
    return QTest::qExec(&test, argc, argv);
}

#include "tst_skips.moc"
