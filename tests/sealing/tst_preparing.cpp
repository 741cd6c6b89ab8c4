#include "jobtestsupport.h"

#include <QDir>
#include <QTest>

using namespace sortie::test;

/// When a prepare step runs again, wherever it runs and wherever it leaves its data.
class TestPreparing : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    static void addPlaces()
    {
        QTest::addColumn<QByteArray>("where");
        QTest::addColumn<bool>("isOutside");
        QTest::newRow("workspace") << QByteArray("target") << false;
        QTest::newRow("scratch disk") << QByteArray("target") << true;
        QTest::newRow("this computer") << QByteArray("local") << false;
    }

    [[nodiscard]] static QString nameOfCase()
    {
        return QString("%1-%2").arg(QTest::currentTestFunction(), QTest::currentDataTag()).replace(' ', '-');
    }

    [[nodiscard]] QByteArray placeOfCase(bool isOutside) const
    {
        return isOutside ? m_scratch.path(nameOfCase() + "-data").toUtf8() : QByteArray("made");
    }

    /// "ran" or "skipped", and the job's last line.
    static QByteArray course(const Outcome &outcome)
    {
        if (outcome.status != 0)
            return "failed: " + outcome.out + outcome.err;
        return (outcome.out.contains("making\n") ? "ran " : "skipped ") +
               outcome.out.trimmed().split('\n').last();
    }

private slots:
    void itRunsAgainWhenWhatItUsesChanges_data() { addPlaces(); }

    void itRunsAgainWhenWhatItUsesChanges()
    {
        QFETCH(QByteArray, where);
        QFETCH(bool, isOutside);
        const QByteArray place = placeOfCase(isOutside);
        const Project project(m_scratch, nameOfCase());
        project.write(
            "make.py",
            "import glob, os, sys\nfrom lib import words\nprint('making')\nos.mkdir(sys.argv[1])\n"
            "raw = [open(name).read() for name in sorted(glob.glob('raw/*'))]\n"
            "raw += ['flag'] if os.path.exists('flag.txt') else []\n"
            "print(words.WORD, os.environ['SORTIE_PARAM_n'], *raw, file=open(sys.argv[1] + '/rows', 'w'))\n");
        project.write("lib/words.py", "WORD = 'one'\n");
        project.write("raw/a", "a");
        project.write("train.py", "# first\n");
        project.setScript({": ${{ params.lr }}", "cat " + place + "/rows"},
                          "params: {n: 1, lr: 0.1}\nprepare: {where: " + where + ", creates: '" + place +
                              "', script: ['python3 make.py " + place + "']}");
        QCOMPARE(course(project.run()), "ran one 1 a");
        project.write("train.py", "# second\n");
        project.write("notes.md", "");
        QCOMPARE(course(project.run({"--param", "lr=0.2"})), "skipped one 1 a");
        project.write("lib/words.py", "WORD = 'three'\n");
        QCOMPARE(course(project.run()), "ran three 1 a");
        project.write("raw/a", "A");
        QCOMPARE(course(project.run()), "ran three 1 A");
        project.write("raw/b", "b");
        QCOMPARE(course(project.run()), "ran three 1 A b");
        project.write("flag.txt", "");
        QCOMPARE(course(project.run()), "ran three 1 A b flag");
        QCOMPARE(course(project.run({"--param", "n=2"})), "ran three 2 A b flag");
        QCOMPARE(course(project.run({"--param", "n=2"})), "skipped three 2 A b flag");
    }

    void onlyARecordedSuccessIsSkipped_data() { addPlaces(); }

    void onlyARecordedSuccessIsSkipped()
    {
        QFETCH(QByteArray, where);
        QFETCH(bool, isOutside);
        const QByteArray place = placeOfCase(isOutside);
        const QString gate = m_scratch.path(nameOfCase() + "-gate");
        const Project project(m_scratch, nameOfCase());
        project.setScript({"cat " + place + "/rows"},
                          "prepare: {where: " + where + ", creates: '" + place +
                              "', script: [echo making, mkdir " + place + ", echo half > " + place +
                              "/rows, test -e " + gate.toUtf8() + ", echo whole > " + place + "/rows]}");
        VERIFY_STATUS(project.run(), 1);
        m_scratch.write(nameOfCase() + "-gate", "");
        QCOMPARE(course(project.run()), "ran whole");
        QCOMPARE(course(project.run()), "skipped whole");
    }

    void theUsersOwnFilesAreNeverMovedOrLost()
    {
        const Project project(m_scratch, "mine");
        project.write("theirs/by-hand", "h");
        const auto runInto = [&](const QByteArray &place, const QByteArray &value) {
            project.setScript({"echo $(ls " + place + ")"},
                              "params: {n: 1}\nprepare: {where: local, creates: " + place +
                                  ", script: [echo making, mkdir -p " + place + ", 'touch " + place +
                                  "/${{ params.n }}']}");
            return course(project.run({"--param", "n=" + value}));
        };
        QCOMPARE(runInto("theirs", "1"), "ran 1 by-hand");
        QCOMPARE(runInto("theirs", "2"), "ran 1 2 by-hand");

        project.write("ours/.gitkeep", "");
        QCOMPARE(runInto("ours", "1"), "ran 1");
        project.write("ours/mended", "m");
        QCOMPARE(runInto("ours", "2"), "ran 2");
        QVERIFY(QFile::exists(project.path("ours/.gitkeep")));
        QCOMPARE(contentsOf(project.path(".ours.sortie-old/ours/mended")), "m");
    }

    void aChangedHostInputMakesItRunAgain()
    {
        m_scratch.write("on-host/a", "old\n");
        const Project project(m_scratch, "hosted");
        project.setScript(
            {"cat made/a", "echo junk >> made/a"},
            "io: {inputs: [{from: 'host:" + m_scratch.path("on-host").toUtf8() +
                "', to: raw}]}\nprepare: {creates: made, script: [echo making, mkdir made, cp raw/a made]}");
        QCOMPARE(course(project.run()), "ran old");
        QCOMPARE(course(project.run()), "skipped old");
        m_scratch.write("on-host/a", "new\n");
        QCOMPARE(course(project.run()), "ran new");
    }

    void aPlaceholderOrSetupsFolderIsNoData()
    {
        const Project project(m_scratch, "placeholder");
        project.write("made/.gitkeep", "");
        project.setScript({"cat made/a"}, "setup: {script: [touch made/from-setup]}\n"
                                          "prepare: {creates: made, script: [echo making, echo a > made/a]}");
        QCOMPARE(course(project.run()), "ran a");
        QCOMPARE(course(project.run()), "skipped a");
    }

    void aPackageThatIsInstalledByCopyingCounts()
    {
        const Project project(m_scratch, "installed");
        project.write("src/birds/__init__.py", "WORD = 'one'\n");
        project.write("make.py",
                      "import birds\nprint('making')\nprint(birds.WORD, file=open('made', 'w'))\n");
        const QByteArray site = m_scratch.path("site").toUtf8();
        project.setScript({"cat made"}, "env: {PYTHONPATH: '" + site + "'}\nsetup: {script: [rm -rf " + site +
                                            ", cp -r src " + site +
                                            "]}\nprepare: {creates: made, script: [python3 make.py]}");
        QCOMPARE(course(project.run()), "ran one");
        QCOMPARE(course(project.run()), "skipped one");
        project.write("src/birds/__init__.py", "WORD = 'two'\n");
        QCOMPARE(course(project.run()), "ran two");
    }

    void dataThatNamesItsFolderServesNoOther()
    {
        const Project project(m_scratch, "absolute");
        const QByteArray prepare =
            "prepare: {creates: made, script: [echo making, mkdir made, echo good > made/a, echo $PWD/made/a > made/list]}";
        project.setScript({"echo spoilt > made/a", "echo ready", waitForFile(m_scratch.path("go"))}, prepare);
        const QString first = project.start();
        QTRY_VERIFY_WITH_TIMEOUT(logOf(first).contains("ready"), patience);
        project.setScript({"cat $(cat made/list)"}, prepare);
        QCOMPARE(course(project.run()), "ran good");
        m_scratch.write("go", "");
        QCOMPARE(askAboutJob("wait", first)["state"], "succeeded");
        QCOMPARE(course(project.run()), "skipped good");
    }
};

QTEST_GUILESS_MAIN(TestPreparing)
#include "tst_preparing.moc"
