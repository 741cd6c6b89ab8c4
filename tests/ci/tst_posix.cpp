#include "testsupport.h"

#include <QTest>

using namespace sortie::test;

/// .ci/posix.py, on small trees.
class TestPosix : public QObject {
    Q_OBJECT

private slots:
    void onlyThePlatformAndTheAgentUsePosix_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("complaint");
        const auto row = [](const char *name, const QString &path, const QString &code,
                            const QString &complaint) { QTest::newRow(name) << path << code << complaint; };
        const QString unistd = "#include <unistd.h>\n";
        row("a header", "src/jobs/a.cpp", "\n" + unistd, "src/jobs/a.cpp:2: unistd.h");
        row("the window", "ui/log/a.h", "#include <sys/stat.h>\n", "ui/log/a.h:1: sys/stat.h");
        row("the platform's header", "src/platform/a.h", unistd, "src/platform/a.h:1");
        row("through the platform", "src/net/a.cpp", "#include \"platform/posix/walk.h\"\n", "posix/walk.h");
        row("a call", "src/net/a.cpp", "/*\n*/ ::unlink(path);", "a.cpp:2: ::unlink");
        row("a plain call", "src/net/a.cpp", "setenv(a, b, 1);", "a.cpp:1: setenv");
        row("a type", "src/net/a.cpp", "ssize_t count;", "a.cpp:1: ssize_t");
        row("the platform", "src/platform/a.cpp", unistd, "");
        row("the agent", "src/agent/run/a.h", unistd, "");
        row("libraries", "src/net/a.cpp", "#include <QDir>\n#include <curl/curl.h>\n#include <map>\n", "");
        row("words", "src/net/a.cpp", "std::min(a, \"pid_t\"); // SIGPIPE", "");
    }

    void onlyThePlatformAndTheAgentUsePosix()
    {
        QFETCH(QString, path);
        QFETCH(QString, code);
        QFETCH(QString, complaint);
        const Scratch scratch;
        scratch.write(path, code.toUtf8());
        const Outcome outcome = runProgram(sourcePath(".ci/posix.py"), {scratch.path()});
        VERIFY_CONTAINS(outcome.err, complaint);
        VERIFY_SHOWING(outcome.status == (complaint.isEmpty() ? 0 : 1), outcome.err.constData());
    }
};

QTEST_GUILESS_MAIN(TestPosix)
#include "tst_posix.moc"
