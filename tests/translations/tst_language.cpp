#include "base/bytes.h"
#include "base/phrase.h"
#include "base/units.h"
#include "jobtestsupport.h"
#include "platform/fd.h"
#include "protocol/codec.h"
#include "protocol/job.h"
#include "support/json.h"
#include "support/language.h"
#include "support/localised.h"
#include "support/text.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonObject>
#include <QLocale>
#include <QTest>

#include <fcntl.h>

using namespace sortie;
using namespace sortie::test;
using protocol::JobStatus;

class TestLanguage : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;

    /// The check, run on a copy of the tools, one line of code and a catalogue with this entry.
    [[nodiscard]] Outcome checkOf(const QByteArray &entry) const
    {
        for (const QString file : {"translations/update.sh", "translations/catalogue.py"})
            m_scratch->write(file, contentsOf(sourcePath(file)));
        m_scratch->write("src/a.cpp", R"(auto text = phrase("Open %1.", path);)");
        m_scratch->write("ui/a.cpp", {});
        m_scratch->write("resources/serve/index.html", {});
        m_scratch->write("translations/sortie_zh_CN.ts",
                         "<TS><context><name>Phrases</name>" + entry + "</context></TS>");
        return runProgram("bash", {m_scratch->path("translations/update.sh"), "check"});
    }

private slots:
    void init() { m_scratch.emplace(); }

    void catalogueIsComplete()
    {
        VERIFY_STATUS(runProgram(sourcePath("translations/update.sh"), {"check"}), 0);
    }

    void checkFindsEachKindOfGap()
    {
        const QByteArray start = "<message><source>Open %1.</source><translation";
        const QByteArray end = "</translation></message>";
        VERIFY_STATUS(checkOf(start + ">打开 %1。" + end), 0);
        const QList<std::pair<QByteArray, QString>> gaps{
            {start + R"( type="unfinished">打开 %1。)" + end, "unfinished"},
            {start + ">打开。" + end, "other placeholders"},
            {{}, "not in the catalogue"}};
        for (const auto &[entry, complaint] : gaps) {
            const Outcome checked = checkOf(entry);
            VERIFY_STATUS(checked, 1);
            VERIFY_CONTAINS(checked.err, complaint);
        }
    }

    void phraseLeavesValuesAlone()
    {
        QCOMPARE(phrase("%2 of %L1 in %", "100%2", 7).english(), "7 of 100%2 in %");
        QCOMPARE(localised(Tr::tr("%1 or %2").arg(QString("%2%n")).arg(0.5)), "%2%n or 0.5");
    }

    void pluralsAndFormats()
    {
        const QDateTime day(QDate(2026, 3, 9), QTime(14, 5));
        QCOMPARE(localised(Tr::tr("%n class(es)", nullptr, 1)), "1 class");
        QCOMPARE(localised(Tr::tr("%n class(es)", nullptr, 2)), "2 classes");
        QCOMPARE(localDuration(185), "3 min 5 s");

        QLocale::setDefault(QLocale(QLocale::German));
        QCOMPARE(localNumber(1234.5, 2), "1.234,50");
        QCOMPARE(localBytes(1536), "1,5 KB");

        useLanguage("zh_CN");
        QCOMPARE(localised(Tr::tr("%Ln offer(s)", nullptr, 1200)), "1,200 个报价");
        QCOMPARE(localDuration(185), "3 分 5 秒");
        QCOMPARE(localDayAndTime(day), "3月9日 14:05");
        QCOMPARE(QCoreApplication::translate("QPlatformTheme", "Cancel"), "取消");
    }

    void messageTravelsUntranslated_data()
    {
        QTest::addColumn<Message>("message");
        QTest::addColumn<QString>("english");
        QTest::addColumn<QString>("chinese");
        QTest::newRow("from the system") << openFile("/no/such file", O_RDONLY).error().message
                                         << "Cannot open /no/such file: No such file or directory."
                                         << "无法打开 /no/such file：没有该文件或目录。";
        QTest::newRow("several sentences")
            << phrase("The machine restarted while the job was running.") + ' ' +
                   Tr::tr("What the job had saved can still be fetched.")
            << "The machine restarted while the job was running. What the job had saved can still be fetched."
            << "机器在作业运行期间重启了。作业已保存的内容仍可取回。";
        QTest::newRow("one in another")
            << Tr::tr("On %1: %2").arg("box", formatDuration(7800)) << "On box: 2 h 10 min"
            << "在 box 上：2 小时 10 分";
        QTest::newRow("places swapped") << phrase("There is no job %1 in %2.", 7, "/jobs")
                                        << "There is no job 7 in /jobs." << "/jobs 中没有作业 7。";
        QTest::newRow("plural") << Tr::tr("%Ln offer(s)", nullptr, 1) << "1 offer" << "1 个报价";
        QTest::newRow("a name like our words")
            << phrase("%1 is empty.", "The job was cancelled. %1") << "The job was cancelled. %1 is empty."
            << "The job was cancelled. %1 是空的。";
    }

    void messageTravelsUntranslated()
    {
        QFETCH(Message, message);
        QFETCH(QString, english);
        QFETCH(QString, chinese);
        QCOMPARE(localised(message), english);
        useLanguage("zh_CN");

        const std::string json =
            protocol::toJson(JobStatus{.message = message, .warnings = {"plain", message}});
        QCOMPARE(jsonObjectIn(json)["message"].toString(), english);
        QCOMPARE(jsonObjectIn(json)["warnings"].toArray(), (QJsonArray{"plain", english}));
        const JobStatus status = protocol::fromJson<JobStatus>(json).valueOr({});
        QJsonObject record;
        putMessage(record, "problem", message);
        QCOMPARE(record["problem"].toString(), english);
        std::string bytes;
        appendMessage(bytes, message);
        ByteReader reader(bytes);
        for (const Message &copy :
             {status.message, status.warnings.at(1), messageIn(record, "problem"), readMessage(reader)}) {
            QCOMPARE(localised(copy), chinese);
            QCOMPARE(toQt(copy.english()), english);
        }
    }

    void messageWithoutSoundPartsIsItsEnglish()
    {
        useLanguage("zh_CN");
        const std::string deep = std::string(1000, '[') + std::string(1000, ']');
        for (const std::string &parts :
             {std::string("null"), std::string(R"({"pattern": 3})"), deep,
              std::string(R"({"pattern": "The job was cancelled.", "values": []})")}) {
            const auto status =
                protocol::fromJson<JobStatus>(R"({"message": "100%1 lost.", "messageParts": )" + parts + "}");
            QCOMPARE(localised(status.valueOr({}).message), "100%1 lost.");
        }
        const auto formatOne =
            protocol::fromJson<JobStatus>(R"({"message": "Lost.", "warnings": ["Late."]})");
        QCOMPARE(localised(formatOne->message), "Lost.");
        QCOMPARE(localised(formatOne->warnings.at(0)), "Late.");
    }

    void secretIsMaskedInEveryValue()
    {
        const Message masked = Tr::tr("On %1: %2")
                                   .arg("hunter2", phrase("%1 is empty.", "hunter2"))
                                   .withText([](std::string_view text) {
                                       return toQt(text).replace("hunter2", "***").toStdString();
                                   });
        QVERIFY(!toQt(protocol::toJson(JobStatus{.message = masked})).contains("hunter2"));
        useLanguage("zh_CN");
        QCOMPARE(localised(masked), "在 *** 上：*** 是空的。");
    }

    void unknownReasonSurvives()
    {
        const auto known = protocol::fromJson<JobStatus>(R"({"reason": "time_limit"})");
        QVERIFY(known->reason == EndReason::TimeLimit && known->reason.is(Reason::Cap));
        const auto newer = protocol::fromJson<JobStatus>(R"({"reason": "struck_by_lightning"})");
        QVERIFY(!newer->reason.is(Reason::Retryable));
        QCOMPARE(jsonObjectIn(protocol::toJson(*newer))["reason"].toString(), "struck_by_lightning");
    }

    void variableThenSettingsThenSystem()
    {
        const auto speaksChinese = [](QStringList variables) {
            variables << buildPath("bin/sortie") << "--help";
            return runProgram("env", QStringList{"-u", "SORTIE_LANGUAGE", "-u", "LANGUAGE"} + variables)
                .out.contains("用法：sortie");
        };
        QVERIFY(speaksChinese({"LC_ALL=zh_CN.UTF-8"}));
        QVERIFY(!speaksChinese({"LC_ALL=de_DE.UTF-8"}));
        QVERIFY(!speaksChinese({"LC_ALL=zh_CN.UTF-8", "SORTIE_LANGUAGE=en"}));
        saveLanguage("en");
        QVERIFY(!speaksChinese({"LC_ALL=zh_CN.UTF-8"}));
        QVERIFY(speaksChinese({"SORTIE_LANGUAGE=zh_CN"}));
        saveLanguage("zh_CN");
        QVERIFY(speaksChinese({"LC_ALL=C", "SORTIE_LANGUAGE=unknown"}));
    }

    void jobFailsInChineseAndItsJsonStaysEnglish()
    {
        qputenv("SORTIE_LANGUAGE", "zh_CN");
        const Project project(*m_scratch, "p");
        project.setScript({"exit 3"});
        const Outcome ran = project.run();
        VERIFY_STATUS(ran, 1);
        VERIFY_CONTAINS(ran.err, "错误：run 步骤失败，退出状态为 3。");
        QCOMPARE(newestJob()["state"].toString(), "failed");
        VERIFY_CONTAINS(newestJob()["message"].toString(), "The run step failed with exit status 3.");
    }

    void jobStoredInOneLanguageIsShownInTheOther()
    {
        qputenv("SORTIE_LANGUAGE", "zh_CN");
        const Project project(*m_scratch, "p");
        project.setScript({"true"}, "prepare: {where: local, script: [exit 4]}");
        const QString english = "The prepare step failed on this computer with exit status 4";
        VERIFY_CONTAINS(project.run().err, "prepare 步骤在本机失败");
        VERIFY_CONTAINS(newestJob()["message"].toString(), english);

        qputenv("SORTIE_LANGUAGE", "en");
        VERIFY_CONTAINS(runSortie({"job", "show", newestJob()["id"].toString()}).out, english);
        VERIFY_CONTAINS(project.run().err, english);
        qputenv("SORTIE_LANGUAGE", "zh_CN");
        VERIFY_CONTAINS(runSortie({"job", "show", newestJob()["id"].toString()}).out,
                        "prepare 步骤在本机失败");
    }
};

QTEST_GUILESS_MAIN(TestLanguage)
#include "tst_language.moc"
