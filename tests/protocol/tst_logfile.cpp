#include "platform/files.h"
#include "protocol/logfile.h"
#include "protocol/logmask.h"
#include "testsupport.h"

#include <QSet>
#include <QTest>

#include <thread>

using namespace sortie;
using namespace sortie::protocol;
using namespace sortie::test;

class TestLogFile : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void masks_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("masked");
        const auto row = [](const char *text, const char *masked) { QTest::newRow(text) << text << masked; };
        row("a long/secret+1 and long%2Fsecret%2B1", "a *** and ***");
        row("cut short: long/secre", "cut short: ***");
        row("pin1 in spin1", "*** in spin1");
        row("see https://me:p@ss/w@host/a now", "see https://***@host/a now");
        row("https://me:p?w@host/a?sig=1", "https://***");
        row("\"https://host/a?X-Amz-Signature=1&b=2\" failed", "\"https://host/a?***\" failed");
        row("GET /a?token=1", "GET /a?***");
        row("https://hooks.example.com/services/abc", "https://hooks.example.com/***");
        row("Is me@host at https://host/a.zip ok?", "Is me@host at https://host/a.zip ok?");
    }

    void masks()
    {
        hideFromLog("long/secret+1");
        hideFromLog("pin1\n");
        hideFromLog("");
        QFETCH(QString, text);
        QTEST(QString::fromStdString(maskedForLog(text.toStdString())), "masked");
    }

    void aLineIsOneLineOfBoundedLength()
    {
        LogFormatter formatter("test");
        QVERIFY(formatter.line(LogLevel::Info, "c", "a\nb\033[2J\n").ends_with("] info c: a | b [2J\n"));
        QVERIFY(formatter.line(LogLevel::Info, "c", std::string(100'000, 'x')).size() < 4100);
    }

    void aRepeatedWarningIsHeldBack()
    {
        LogFormatter formatter("test");
        QVERIFY(!formatter.line(LogLevel::Warning, "c", "a").empty());
        QVERIFY(formatter.line(LogLevel::Warning, "c", "a").empty());
        QVERIFY(!formatter.line(LogLevel::Warning, "c", "b").empty());
    }

    /// Each writer opens and locks the file for itself, as a process would.
    void writersLoseNothingAcrossARotation()
    {
        const std::string path = m_scratch.path("shared.log").toStdString();
        std::vector<std::jthread> writers(8);
        for (std::size_t writer = 0; writer < writers.size(); ++writer) {
            writers[writer] = std::jthread([&path, writer] {
                for (std::size_t line = 0; line < 500; ++line)
                    logIfFailed(
                        appendToLog(path, 21'000, std::to_string(100'000'000 + 500 * writer + line) + "\n"));
            });
        }
        writers.clear();
        QVERIFY(fileSize(path + ".1") >= 21'000);
        const QByteArrayList lines = QByteArray::fromStdString(endOfLog(path, 100'000)).trimmed().split('\n');
        QCOMPARE(QSet(lines.begin(), lines.end()).size(), 4000);
    }

    void theOldestLinesGo()
    {
        const std::string path = m_scratch.write("small.log", "open to all\n").toStdString();
        VERIFY_OK(appendToLog(path, 100, "first\n"));
        QVERIFY(!(QFile::permissions(path.c_str()) & (QFile::ReadGroup | QFile::ReadOther)));
        for (int line = 1000; line < 2000; ++line)
            VERIFY_OK(appendToLog(path, 100, std::to_string(line) + "\n"));
        QVERIFY(fileSize(path) + fileSize(path + ".1") <= 200);
        QCOMPARE(endOfLog(path, 12), "1998\n1999\n");
    }
};

QTEST_GUILESS_MAIN(TestLogFile)
#include "tst_logfile.moc"
