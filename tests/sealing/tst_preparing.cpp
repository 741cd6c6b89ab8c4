#include "jobtestsupport.h"

#include <QDir>
#include <QJsonArray>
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

    static QStringList namesIn(const QString &folder)
    {
        return QDir(folder).entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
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
        QCOMPARE(runInto("ours", "3"), "ran 3");
        QCOMPARE(runInto("ours", "4"), "ran 4");
        QCOMPARE(contentsOf(project.path(".ours.sortie-old/ours.kept-1/mended")), "m");
        QCOMPARE(namesIn(project.path(".ours.sortie-old")), (QStringList{"ours", "ours.kept-1"}));
        QCOMPARE(namesIn(project.path(".ours.sortie-old/ours")), QStringList{"3"});

        project.write("nested/raw/.gitkeep", "");
        QCOMPARE(runInto("nested", "1"), "ran 1 raw");
        QCOMPARE(runInto("nested", "2"), "ran 2 raw");
        QVERIFY(QFile::exists(project.path("nested/raw/.gitkeep")));
    }

    void dataPutInPlaceOfAFailedRunIsKept()
    {
        const Project project(m_scratch, "by-hand");
        project.setScript(
            {"true"},
            "prepare: {where: local, creates: made, script: [mkdir made, touch made/half, 'false']}");
        VERIFY_STATUS(project.run(), 1);
        project.write("made/downloaded", "d");
        for (int round = 0; round < 3; ++round)
            VERIFY_STATUS(project.run(), 1);
        QCOMPARE(contentsOf(project.path(".made.sortie-old/made.kept-1/downloaded")), "d");
        QCOMPARE(namesIn(project.path(".made.sortie-old")), (QStringList{"made.kept-1", "made.unfinished"}));
    }

    void whatAJobWritesToPreparedDataReachesNoOther_data() { addPlaces(); }

    void whatAJobWritesToPreparedDataReachesNoOther()
    {
        QFETCH(QByteArray, where);
        QFETCH(bool, isOutside);
        const QByteArray place = placeOfCase(isOutside);
        const Project project(m_scratch, nameOfCase());
        const QByteArray prepare = "prepare: {where: " + where + ", creates: '" + place +
                                   "', script: [echo making, mkdir " + place + ", echo good > " + place +
                                   "/x]}";
        project.setScript({"cat " + place + "/x", "touch " + place + "/labels.cache"}, prepare);
        QCOMPARE(course(project.run()), "ran good");
        project.setScript({"cat " + place + "/x", "echo junk >> " + place + "/x"}, prepare);
        QCOMPARE(course(project.run()), "skipped good");
        QCOMPARE(course(project.run()), isOutside ? "ran good" : "skipped good");
    }

    void filesThatItNeverOpensCount_data()
    {
        QTest::addColumn<QByteArray>("line");
        QTest::newRow("moved folder") << QByteArray("mv raw made");
        QTest::newRow("moved files") << QByteArray("mkdir made; mv raw/* made");
        QTest::newRow("linked") << QByteArray("cp -al raw made");
        QTest::newRow("changed modes") << QByteArray("ln -s raw made; chmod 600 raw/*");
    }

    void filesThatItNeverOpensCount()
    {
        QFETCH(QByteArray, line);
        const Project project(m_scratch, nameOfCase());
        project.write("raw/a", "1");
        project.setScript({"cat made/*"}, "prepare: {creates: made, script: [echo making, '" + line + "']}");
        QCOMPARE(course(project.run()), "ran 1");
        QCOMPARE(course(project.run()), "skipped 1");
        project.write("raw/a", "2");
        QCOMPARE(course(project.run()), "ran 2");
        project.write("raw/b", "3");
        QCOMPARE(course(project.run()), "ran 23");
    }

    void imagesListedBesideTheScriptCount()
    {
        const Project project(m_scratch, "listed");
        project.write("make.py",
                      "# It makes the list that is read from train.py.\nimport pathlib\nprint('making')\n"
                      "print(*sorted(pathlib.Path().glob('*.jpg')), file=open('made', 'w'))\n");
        project.write("a.jpg", "");
        project.write("train.py", "# first\n");
        project.setScript({"cat made"}, "prepare: {creates: made, script: [python3 make.py]}");
        QCOMPARE(course(project.run()), "ran a.jpg");
        project.write("train.py", "# second\n");
        QCOMPARE(course(project.run()), "skipped a.jpg");
        project.write("b.jpg", "");
        QCOMPARE(course(project.run()), "ran a.jpg b.jpg");
    }

    void dataBeyondTheProjectCounts_data()
    {
        QTest::addColumn<QByteArray>("where");
        QTest::addColumn<QByteArray>("source");
        QTest::newRow("named") << QByteArray("target") << QByteArray("DISK/set");
        QTest::newRow("parameter") << QByteArray("target") << QByteArray("${{ params.from }}");
        QTest::newRow("link in a host input") << QByteArray("target") << QByteArray("pool/set");
        QTest::newRow("link in the project") << QByteArray("local") << QByteArray("linked/set");
        QTest::newRow("above the project") << QByteArray("local") << QByteArray("../NAME/set");
    }

    void dataBeyondTheProjectCounts()
    {
        QFETCH(QByteArray, where);
        QFETCH(QByteArray, source);
        const QString name = nameOfCase() + "-disk";
        const QByteArray disk = m_scratch.path(name).toUtf8();
        m_scratch.write(name + "/set/a", "old");
        m_scratch.write(name + "-pool/note", "");
        QVERIFY(QFile::link(disk + "/set", disk + "-pool/set"));
        const Project project(m_scratch, nameOfCase());
        QByteArray more;
        if (source.startsWith("pool"))
            more = "io: {inputs: [{from: 'host:" + disk + "-pool', to: pool}]}\n";
        if (source.startsWith('$'))
            more = "params: {from: '" + disk + "/set'}\n";
        project.setScript({"cat made/a"}, more + "prepare: {where: " + where +
                                              ", creates: made, script: [echo making, 'cp -rL " +
                                              source.replace("DISK", disk).replace("NAME", name.toUtf8()) +
                                              " made']}");
        if (source.startsWith("linked")) {
            project.write(".sortieignore", "linked\n");
            QVERIFY(QFile::link(disk, project.path("linked")));
        }
        QCOMPARE(course(project.run()), "ran old");
        m_scratch.write(name + "/unrelated", "");
        QCOMPARE(course(project.run()), "skipped old");
        m_scratch.write(name + "/set/a", "new");
        QCOMPARE(course(project.run()), "ran new");
    }

    void aLinkThatLeadsToAnotherFileCounts()
    {
        const Project project(m_scratch, "relinked");
        project.write("small.yaml", "small");
        project.write("large.yaml", "large");
        project.setScript({"cat made"},
                          "prepare: {creates: made, script: [echo making, cat config.yaml > made]}");
        for (const QByteArray size : {"small", "large"}) {
            QFile::remove(project.path("config.yaml"));
            QVERIFY(QFile::link(size + ".yaml", project.path("config.yaml")));
            QCOMPARE(course(project.run()), "ran " + size);
        }
    }

    void aResultBehindALinkIsNeverTakenOnTrust()
    {
        const Project project(m_scratch, "behind");
        const QByteArray far = m_scratch.path("far").toUtf8();
        project.setScript(
            {"cat made"},
            "params: {n: 1}\nprepare: {creates: made, script: [echo making, 'echo ${{ params.n }} > " + far +
                "', ln -s " + far + " made]}");
        for (const QByteArray value : {"1", "2", "1"})
            QCOMPARE(course(project.run({"--param", "n=" + value})), "ran " + value);
    }

    void aScriptEditedWhileItRunsIsRunAgain()
    {
        const Project project(m_scratch, "edited");
        project.write("word.sh", "echo old\n");
        project.write("next.txt", "echo new\n");
        project.setScript(
            {"cat made"},
            "prepare: {where: local, creates: made, script: [echo making, sh word.sh > made, cp next.txt word.sh]}");
        QCOMPARE(course(project.run()), "ran old");
        QCOMPARE(course(project.run()), "ran new");
        QCOMPARE(course(project.run()), "skipped new");
    }

    void eachTrialGetsAllThatItsLocalStepWrote_data()
    {
        QTest::addColumn<QByteArray>("creates");
        QTest::newRow("with creates") << QByteArray("creates: made, ");
        QTest::newRow("without") << QByteArray();
    }

    void eachTrialGetsAllThatItsLocalStepWrote()
    {
        QFETCH(QByteArray, creates);
        const Project project(m_scratch, nameOfCase());
        project.write("data.yaml", "stale\n");
        project.setScript(
            {": ${{ params.lr }}",
             "test $(cat made data.yaml lists/n | tr -d '\\n') = $SORTIE_PARAM_n$SORTIE_PARAM_n$SORTIE_PARAM_n"},
            "params: {n: 1, lr: 1}\nprepare: {where: local, " + creates +
                "script: [mkdir -p lists, 'echo ${{ params.n }} | tee made data.yaml lists/n']}");
        const Outcome swept = runSortie({"sweep", project.path("sortie.yml"), "--on", "local", "--param",
                                         "n=1,2", "--param", "lr=1,2", "--parallel", "2", "--json"});
        VERIFY_STATUS(swept, 0);
        QStringList states;
        for (const auto &trial : swept.json()["trials"].toArray())
            states.append(trial.toObject()["state"].toString());
        QCOMPARE(states, QStringList(4, "succeeded"));
    }

    void scriptsAndSourcesInItsFolderAreNoResult()
    {
        m_scratch.write("sources/a", "a");
        const Project project(m_scratch, "beside");
        project.write("data/make.sh", "echo making; cp data/raw/a data/rows\n");
        const QByteArray more = "io: {inputs: [{from: ../sources, to: data/raw}]}\n"
                                "prepare: {creates: data, script: [sh data/make.sh]}";
        project.setScript({"cat data/rows"}, more);
        QCOMPARE(course(project.run()), "ran a");
        QCOMPARE(course(project.run()), "skipped a");
        project.write("data/rows", "sent");
        const Outcome sent = project.run();
        QCOMPARE(course(sent), "skipped sent");
        VERIFY_CONTAINS(sent.out, "The job came with data at data");
    }

    void aRepeatedJobGetsTheDataOfItsOwnValues_data() { addPlaces(); }

    void aRepeatedJobGetsTheDataOfItsOwnValues()
    {
        QFETCH(QByteArray, where);
        QFETCH(bool, isOutside);
        const QByteArray place = placeOfCase(isOutside);
        const Project project(m_scratch, nameOfCase());
        project.setScript({"cat " + place}, "params: {n: 1}\nprepare: {where: " + where + ", creates: '" +
                                                place + "', script: [echo making, 'echo ${{ params.n }} > " +
                                                place + "']}");
        QCOMPARE(course(project.run()), "ran 1");
        const QString first = newestJob()["id"].toString();
        QCOMPARE(course(runSortie({"job", "again", first})), "skipped 1");
        QCOMPARE(course(project.run({"--param", "n=2"})), "ran 2");
        QCOMPARE(course(runSortie({"job", "again", first})).split(' ').last(), "1");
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

    void whatASkippedStepInstalledIsThereAllTheSame()
    {
        const Project project(m_scratch, "installing");
        const QString wheel =
            "import zipfile\n"
            "with zipfile.ZipFile('moth-1-py3-none-any.whl', 'w') as z:\n"
            "    z.writestr('moth.py', 'print(\"wings\")')\n"
            "    z.writestr('moth-1.dist-info/METADATA', 'Metadata-Version: 2.1\\nName: moth\\nVersion: 1')\n"
            "    z.writestr('moth-1.dist-info/WHEEL', 'Wheel-Version: 1.0\\nRoot-Is-Purelib: true')\n"
            "    z.writestr('moth-1.dist-info/RECORD', '')\n";
        VERIFY_STATUS(runProgram("python3", {"-c", wheel}, project.path()), 0);
        project.setScript({"python3 -m moth"}, "prepare: {creates: made, script: [echo making, touch made, "
                                               "python3 -m pip install --no-index moth-1-py3-none-any.whl]}");
        QCOMPARE(course(project.run()), "ran wings");
        QCOMPARE(course(project.run()), "skipped wings");
    }

    void dataThatNamesItsFolderServesNoOther()
    {
        const Project project(m_scratch, "absolute");
        const QByteArray prepare =
            "prepare: {creates: made, script: [echo making, mkdir made, echo good > made/a, echo $PWD/made/a > made/list]}";
        project.setScript({"echo spoilt > made/a", "echo ready", waitForFile(m_scratch.path("go"))}, prepare);
        const QString first = project.start();
        QTRY_VERIFY_WITH_TIMEOUT(logOf(first).contains("ready"), timeout);
        project.setScript({"cat $(cat made/list)"}, prepare);
        QCOMPARE(course(project.run()), "ran good");
        m_scratch.write("go", "");
        QCOMPARE(askAboutJob("wait", first)["state"], "succeeded");
        QCOMPARE(course(project.run()), "skipped good");
    }
};

QTEST_GUILESS_MAIN(TestPreparing)
#include "tst_preparing.moc"
