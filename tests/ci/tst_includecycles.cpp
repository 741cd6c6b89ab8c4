#include "testsupport.h"

#include <QTest>

using namespace sortie::test;

/// .ci/include_cycles.py, on small checkouts.
class TestIncludeCycles : public QObject {
    Q_OBJECT

private slots:
    void findsCycles_data()
    {
        QTest::addColumn<QString>("files"); // FILE>INCLUDED, or FILE alone.
        QTest::addColumn<QStringList>("cycles");
        const auto row = [](const char *name, const QString &files, const QStringList &cycles) {
            QTest::newRow(name) << files << cycles;
        };
        row("a diamond", "src/a/w.h>a/x.h src/a/w.h>a/y.h src/a/x.h>a/z.h src/a/y.h>a/z.h src/a/z.h", {});
        row("its own header", "src/a/x.cpp>a/x.h src/a/x.h>yaml.h", {});
        row("top-level folders", "src/a/x.cpp>b/x.h src/b/y.cpp>a/y.h src/a/y.h src/b/x.h",
            {"src/a/ -> src/b/ -> src/a/"});
        row("the two roots", "src/a/x.h>b/x.h ui/b/y.h>a/x.h ui/b/x.h", {"src/ -> ui/ -> src/"});
        row("a folder that both roots have", "ui/a/x.h>a/y.h src/a/y.h>a/z.h src/a/z.h ui/a/z.h", {});
        row("through source files", "ui/a/x.cpp>a/y.h ui/a/y.cpp>a/x.h ui/a/x.h ui/a/y.h",
            {"ui/a/x -> ui/a/y -> ui/a/x"});
        row("a file and a sub-folder", "src/a/b.cpp>a/b/x.h src/a/b/y.h>a/b.h src/a/b.h src/a/b/x.h",
            {"src/a/b -> src/a/b/ -> src/a/b"});
        row("three, deep down", "src/a/b/x.h>a/b/y.h src/a/b/y.h>z.h src/a/b/z.h>../b/x.h",
            {"src/a/b/x -> src/a/b/y -> src/a/b/z -> src/a/b/x"});
        row("two with a part in common", "ui/a/x.h>a/y.h ui/a/x.h>a/z.h ui/a/y.h>a/x.h ui/a/z.h>a/x.h",
            {"ui/a/x -> ui/a/y -> ui/a/x", "ui/a/x -> ui/a/z -> ui/a/x"});
    }

    void findsCycles()
    {
        QFETCH(QString, files);
        QFETCH(QStringList, cycles);
        QMap<QString, QByteArray> contents;
        for (const QString &file : files.split(' ')) {
            QByteArray &text = contents[file.section('>', 0, 0)];
            if (file.contains('>'))
                text += "#include \"" + file.section('>', 1).toUtf8() + "\"\n";
        }
        const Scratch scratch;
        for (const QString &file : contents.keys())
            scratch.write(file, contents[file]);
        const Outcome outcome = check(scratch);
        QCOMPARE(QString::fromUtf8(outcome.err).split('\n').filter(" -> "), cycles);
        VERIFY_SHOWING(outcome.status == (cycles.isEmpty() ? 0 : 1), outcome.err.constData());
    }

    void namesTheIncludes()
    {
        const Scratch scratch;
        scratch.write("src/a/x.h", "// #include \"b/y.h\"\n#include <b/y.h>\n");
        scratch.write("src/b/y.h", "#  include \"a/x.h\"\n");
        VERIFY_CONTAINS(check(scratch).err, "src/a/ -> src/b/ -> src/a/\n"
                                            "    src/a/x.h:2 includes src/b/y.h\n"
                                            "    src/b/y.h:1 includes src/a/x.h\n");
    }

    void refusesAFolderWithNoCode()
    {
        const Outcome outcome = check(Scratch());
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, "Give the root of a checkout.");
    }

private:
    static Outcome check(const Scratch &checkout)
    {
        return runProgram(sourcePath(".ci/include_cycles.py"), {checkout.path()});
    }
};

QTEST_GUILESS_MAIN(TestIncludeCycles)

#include "tst_includecycles.moc"
