#include "base/hash.h"
#include "base/unicode.h"
#include "base/units.h"
#include "platform/files.h"
#include "platform/glob.h"
#include "savedtext.h"
#include "support/usertext.h"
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

    void readsTextAsPeopleSaveIt()
    {
        for (const QString &text : QStringList{"", "a", "é 数据 🙂 \uFFFD\nb\n"}) {
            for (const QByteArray &bytes : test::savedForms(text)) {
                const Result<std::string> read = decodeUserText(bytes.toStdString(), "a.txt");
                VERIFY_OK(read);
                QCOMPARE(QByteArray::fromStdString(*read).replace("\r\n", "\n"), text.toUtf8());
                QCOMPARE(decodedText(bytes.toStdString()), *read);
                TextDecoder decoder;
                std::string bytewise;
                for (const char &byte : bytes)
                    bytewise += decoder.decode({&byte, 1});
                QCOMPARE(bytewise, *read);
            }
        }
    }

    void refusesOtherText()
    {
        using namespace std::string_literals;
        // Windows-1252, GBK, Shift-JIS, UTF-16 without its mark or cut short, and a mark that lies.
        for (const std::string &bytes : {"caf\xe9"s, "\xd6\xd0\xce\xc4\n"s, "\x93\xfa\x96\x7b\n"s, "a\0\n\0"s,
                                         "\xff\xfex\0y"s, "\xef\xbb\xbfx\xe9\n"s})
            QCOMPARE(test::failureOf(decodeUserText(bytes, "a.txt")),
                     "a.txt is not UTF-8 text. Open it in a text editor and save it as UTF-8.\n");
        QCOMPARE(test::failureOf(decodeUserText("a\rb\r", "a.txt")),
                 "a.txt ends its lines with CR alone. Save it with LF or CRLF line ends.\n");
        QCOMPARE(validUtf8("a\xff-\xe2\x82"), "a\uFFFD-\uFFFD");
    }

    void globs()
    {
        for (const char *pattern : {"runs/*/b?st.pt", "**/*.pt", "runs/**", "runs/**/1/**/[a-c]est.p[^/]"})
            QVERIFY2(matchesGlob(pattern, "runs/1/best.pt"), pattern);
        for (const char *pattern : {"*.pt", "runs/*", "runs/1/best.pt/**", "runs/1/[!b]est.pt", "runs/1/\\*"})
            QVERIFY2(!matchesGlob(pattern, "runs/1/best.pt"), pattern);
        QVERIFY(matchesGlob("*/*", ".a/\xff"));
    }

    void units()
    {
        QCOMPARE(formatBytes(0), "0 B");
        QCOMPARE(formatBytes(1536), "1.5 KB");
        QCOMPARE(formatBytes(16 * gibibyte), "16 GB");
        QCOMPARE(formatDuration(59.4).english(), "59 s");
        QCOMPARE(formatDuration(185).english(), "3 min 5 s");
        QCOMPARE(formatDuration(7200).english(), "2 h");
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
