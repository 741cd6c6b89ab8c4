#include "base/phrase.h"
#include "jobtestsupport.h"
#include "platform/fd.h"
#include "support/language.h"
#include "support/localised.h"
#include "support/text.h"

#include <QDateTime>
#include <QJsonObject>
#include <QLocale>
#include <QTest>

#include <fcntl.h>

using namespace sortie;
using namespace sortie::test;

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
        QCOMPARE(toQt(phrase("%2 of %L1 in %", "100%2", 7)), "7 of 100%2 in %");
    }

    void pluralsAndFormats()
    {
        const QDateTime day(QDate(2026, 3, 9), QTime(14, 5));
        QCOMPARE(Tr::tr("%n class(es)", nullptr, 1), "1 class");
        QCOMPARE(Tr::tr("%n class(es)", nullptr, 2), "2 classes");
        QCOMPARE(localDuration(185), "3 min 5 s");

        QLocale::setDefault(QLocale(QLocale::German));
        QCOMPARE(localNumber(1234.5, 2), "1.234,50");
        QCOMPARE(localBytes(1536), "1,5 KB");

        useLanguage("zh_CN");
        QCOMPARE(Tr::tr("%Ln offer(s)", nullptr, 1200), "1,200 个报价");
        QCOMPARE(localDuration(185), "3 分 5 秒");
        QCOMPARE(localDayAndTime(day), "3月9日 14:05");
        QCOMPARE(QCoreApplication::translate("QPlatformTheme", "Cancel"), "取消");
    }

    void recognisesMessages_data()
    {
        QTest::addColumn<QString>("english");
        QTest::addColumn<QString>("chinese");
        QTest::newRow("from the system") << messageOf(openFile("/no/such file", O_RDONLY).error())
                                         << "无法打开 /no/such file：没有该文件或目录。";
        QTest::newRow("several sentences")
            << "The machine restarted while the job was running. What the job had saved can still be fetched."
            << "机器在作业运行期间重启了。作业已保存的内容仍可取回。";
        QTest::newRow("duration")
            << "The job was stopped after 2 h 10 min, its job.max_hours. Raise that to let it finish."
            << "作业运行 2 小时 10 分后达到 job.max_hours，已被停止。提高该值可让它完成。";
        QTest::newRow("one in another")
            << "On box: Cannot write /a: the disk is full. Free some space and try again."
            << "在 box 上：无法写入 /a：磁盘已满。请释放一些空间后重试。";
        QTest::newRow("places swapped") << "There is no job 7 in /jobs." << "/jobs 中没有作业 7。";
        QTest::newRow("a name like our words") << "read me %2 is empty." << "read me %2 是空的。";
        QTest::newRow("a phase") << "Waiting for box to boot" << "正在等待 box 开机";
        QTest::newRow("another program's words") << "Error: 2 of 3 tensors differ. See above."
                                                 << "Error: 2 of 3 tensors differ. See above.";
    }

    void recognisesMessages()
    {
        QFETCH(QString, english);
        QFETCH(QString, chinese);
        QCOMPARE(localised(english), english);
        useLanguage("zh_CN");
        QCOMPARE(localised(english), chinese);
        QCOMPARE(localised(chinese), chinese);
        QCOMPARE(inEnglish(chinese), english);
    }

    void endlessMessageIsLeftAlone()
    {
        useLanguage("zh_CN");
        for (const int count : {300, 300'000}) {
            const QString message = QString("a: b. ").repeated(count);
            QCOMPARE(localised(message), message);
        }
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

    void messageMadeInChineseIsStoredInEnglish()
    {
        qputenv("SORTIE_LANGUAGE", "zh_CN");
        const Project project(*m_scratch, "p");
        project.setScript({"true"}, "prepare: {where: local, script: [exit 4]}");
        VERIFY_CONTAINS(project.run().err, "prepare 步骤在本机失败");
        VERIFY_CONTAINS(newestJob()["message"].toString(),
                        "The prepare step failed on this computer with exit status 4");
    }
};

QTEST_GUILESS_MAIN(TestLanguage)
#include "tst_language.moc"
