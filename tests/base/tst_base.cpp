#include "base/files.h"
#include "base/hash.h"
#include "base/units.h"
#include "testsupport.h"

#include <QTest>

using namespace sortie;

class TestBase : public QObject {
    Q_OBJECT

private slots:
    void safePaths()
    {
        for (const char *path : {"a", "a/b c", "..a/b..", "$(x)/é"})
            QVERIFY2(isSafeRelativePath(path), path);
        for (const char *path : {"", "/a", "a/", "a//b", "..", "../a", "a/../../b", "./a"})
            QVERIFY2(!isSafeRelativePath(path), path);
        QVERIFY(!isSafeRelativePath(std::string_view("a\0b", 3)));
    }

    void units()
    {
        QCOMPARE(formatBytes(0), "0 B");
        QCOMPARE(formatBytes(1536), "1.5 KB");
        QCOMPARE(formatBytes(16 * gibibyte), "16 GB");
        QCOMPARE(formatDuration(59.4), "59 s");
        QCOMPARE(formatDuration(185), "3 min 5 s");
        QCOMPARE(formatDuration(7200), "2 h");
    }

    void replacesAndReadsWithinALimit()
    {
        const test::Scratch scratch;
        const std::string path = scratch.write("d/file", "old").toStdString();
        const std::string bytes(200000, 'x');
        VERIFY_OK(replaceFile(path, bytes));
        QCOMPARE(*readFile(path), bytes);
        QCOMPARE(listFolder(parentOf(path)).size(), 1U);
        QCOMPARE(readFile(path, 1000).error().code, ErrorCode::TooLarge);
        QCOMPARE(readFile("/dev/zero", 10000).error().code, ErrorCode::TooLarge);
        QVERIFY(*digestOfFile(path) == digestOf(bytes));
    }
};

QTEST_GUILESS_MAIN(TestBase)
#include "tst_base.moc"
