#include "pythonprojects.h"

#include <QDir>
#include <QJsonDocument>
#include <QTest>

using namespace sortie::test;

/// What one job does to its Python never reaches another.
class TestSealedPackages : public QObject {
    Q_OBJECT

    static constexpr const char *fromRequirements = "environment: {pip: requirements.txt}";

    Scratch m_scratch;

    static QString versions() { return "echo $(" + versionOf("tiny") + ") $(" + versionOf("other") + ")"; }

    /// Writes to the file itself, where `sed -i` would replace it.
    static QString editInPlace(const QString &module)
    {
        return QString("echo 'VERSION = 9' >> $(python -c 'import %1; print(%1.__file__)')").arg(module);
    }

private slots:
    void initTestCase()
    {
        useBareMachine(m_scratch);
        useCachedCondaPackages();
    }

    void changesStayWithTheirJob_data()
    {
        QTest::addColumn<QString>("change");
        QTest::addColumn<QByteArray>("seen");
        QTest::newRow("pip") << "pip install other" << QByteArray("tiny 1 other 1");
        QTest::newRow("upgrade") << "python -m pip install -U tiny" << QByteArray("tiny 2 other missing");
        QTest::newRow("uninstall") << "pip uninstall -y tiny" << QByteArray("tiny missing other missing");
        QTest::newRow("edit") << editInPlace("tiny") << QByteArray("tiny 9 other missing");
        QTest::newRow("uv") << "uv pip install other; " + editInPlace("other")
                            << QByteArray("tiny 1 other 9");
        QTest::newRow("uv-again") << "uv pip install other" << QByteArray("tiny 1 other 1");
        QTest::newRow("hidden") << "f=$(python -c 'import tiny; print(tiny.__file__)'); cp -p $f was; "
                                   "sed s/1/5/ was > $f; touch -r was $f; rm -r ${f%/*}/__pycache__"
                                << QByteArray("tiny 5 other missing");
    }

    void changesStayWithTheirJob()
    {
        QFETCH(QString, change);
        QFETCH(QByteArray, seen);
        const Project changer(m_scratch, "changer");
        const Project bystander(m_scratch, QString("bystander-") + QTest::currentDataTag());
        for (const Project *project : {&changer, &bystander}) {
            project->write("requirements.txt", "tiny==1\n");
            project->setScript({versions()}, fromRequirements);
        }
        changer.setScript({change, versions()}, fromRequirements);
        QCOMPARE(lastLineOf(changer.run()), seen);
        QCOMPARE(bystander.run().out, "tiny 1 other missing\n");
        changer.setScript({versions()}, fromRequirements);
        QCOMPARE(changer.run().out, "tiny 1 other missing\n");
        QVERIFY(skippedEnvironment());
    }

    void jobsAtOnceDoNotShare()
    {
        const Project project(m_scratch, "at-once");
        project.write("requirements.txt", "tiny==1\n");
        project.setScript({"echo ready", waitForFile(m_scratch.path("edited")), versions()},
                          fromRequirements);
        const QString waiting = project.start();
        QTRY_VERIFY_WITH_TIMEOUT(logOf(waiting).endsWith("ready\n"), timeout);
        project.setScript({editInPlace("tiny"), versions()}, fromRequirements);
        QCOMPARE(lastLineOf(project.run()), "tiny 9 other missing");
        m_scratch.write("edited", "");
        QTRY_VERIFY_WITH_TIMEOUT(logOf(waiting).endsWith("tiny 1 other missing\n"), timeout);
    }

    void idleCopiesAreFewAndConsolesStillHavePython()
    {
        QString first;
        for (int index = 0; index < 7; ++index) {
            const Project project(m_scratch, "many" + QString::number(index));
            project.write("requirements.txt", "tiny==1\n");
            project.setScript({"echo $VIRTUAL_ENV"}, fromRequirements);
            const QString copies = lastLineOf(project.run()) + "/../..";
            first = first.isEmpty() ? newestJob()["id"].toString() : first;
            const Outcome found = runProgram("find", {copies, "-maxdepth", "2", "-name", "env"});
            VERIFY_STATUS(found, 0);
            QVERIFY(found.out.count('\n') <= 5);
        }
        QCOMPARE(runSortie({"ssh", first, "--", versions()}).out, "tiny 1 other missing\n");
    }

    void consoleOfAnEarlierJobCannotReachTheNext()
    {
        const Project project(m_scratch, "console");
        project.write("requirements.txt", "tiny==1\n");
        project.setScript({"pip install other"}, fromRequirements);
        VERIFY_STATUS(project.run(), 0);
        const QString earlier = newestJob()["id"].toString();
        QCOMPARE(runSortie({"ssh", earlier, "--", versions()}).out, "tiny 1 other 1\n");
        VERIFY_STATUS(project.run(), 0);
        QCOMPARE(runSortie({"ssh", earlier, "--", editInPlace("tiny") + "; " + versions()}).out,
                 "tiny 9 other missing\n");
        QCOMPARE(runSortie({"ssh", newestJob()["id"].toString(), "--", versions()}).out, "tiny 1 other 1\n");
    }

    void jobWithNoEnvironmentKeepsItsInstalls_data()
    {
        QTest::addColumn<QString>("install");
        QTest::newRow("pip") << "pip install other";
        QTest::newRow("user") << "python3 -m pip install --user other";
        QTest::newRow("uv") << "uv pip install other";
    }

    void jobWithNoEnvironmentKeepsItsInstalls()
    {
        QFETCH(QString, install);
        const Project project(m_scratch, "plain");
        project.setScript({install, versions()});
        QCOMPARE(lastLineOf(project.run()), "tiny missing other 1");
        project.setScript({versions()});
        QCOMPARE(project.run().out, "tiny missing other missing\n");
    }

    void loginShellsPythonIsSeenAndLeftAlone()
    {
        const QString login = m_scratch.path("login");
        VERIFY_STATUS(runProgram("python3", {"-m", "venv", login}), 0);
        VERIFY_STATUS(runProgram(login + "/bin/pip", {"install", "tiny==1"}), 0);
        QFile(
            m_scratch.write("login/bin/trainer", "#!" + login.toUtf8() +
                                                     "/bin/python\nimport other, tiny\n"
                                                     "print('tiny', tiny.VERSION, 'other', other.VERSION)\n"))
            .setPermissions(QFile::ReadOwner | QFile::ExeOwner);
        qputenv("PATH", login.toUtf8() + "/bin:/usr/bin:/bin");
        const auto restore = qScopeGuard([] { qputenv("PATH", "/usr/bin:/bin"); });
        const Project project(m_scratch, "logged-in");
        project.setScript({"pip install other tiny==2", "trainer"});
        QCOMPARE(lastLineOf(project.run()), "tiny 2 other 1");
        project.setScript({versions()});
        QCOMPARE(project.run().out, "tiny 1 other missing\n");
    }

    void condaLeavesTheLoginShellsEnvironmentAlone()
    {
        QFile(m_scratch.write("conda/bin/conda", "#!/bin/sh\necho conda ran \"$@\"\n"))
            .setPermissions(QFile::ReadOwner | QFile::ExeOwner);
        qputenv("CONDA_EXE", m_scratch.path("conda/bin/conda").toUtf8());
        const auto restore = qScopeGuard([] { qunsetenv("CONDA_EXE"); });
        const Project project(m_scratch, "conda-install");
        project.setScript({"conda install -n mine six", "conda install -y six"});
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.out,
                        "conda ran install -n mine six\nconda install would change this machine's own");
    }

    void condaEnvironmentIsTheJobsOwn()
    {
        const Project project(m_scratch, "conda");
        const QByteArray environment = "environment: {conda: environment.yml}";
        writePackage(project, ".");
        project.write(
            "environment.yml",
            "channels: [conda-forge]\ndependencies:\n- python=3.12\n- pip\n- pip: [-e ., tiny==1]\n");
        const QString report =
            "echo $(moth) $(" + versions() + ") $(python -c 'import six' 2>/dev/null && echo six)";
        project.setScript({"$SORTIE_INSTALLER install -y -q -c conda-forge six", "pip install --user other",
                           "test \"$(python -c 'import sys; print(sys.prefix)')\" = \"$CONDA_PREFIX\"",
                           "test -z \"$(find \"$CONDA_PREFIX\" -type f -links +1)\"", editInPlace("tiny"),
                           report},
                          environment);
        QCOMPARE(lastLineOf(project.run()), "moth one tiny 9 other 1 six");
        setWord(project, ".", "two");
        project.setScript({report}, environment);
        QCOMPARE(lastLineOf(project.run()), "moth two tiny 1 other missing");
        QCOMPARE(project.run().out, "moth two tiny 1 other missing\n");
        QVERIFY(skippedEnvironment());
    }

    void ultralyticsWritesInTheJobsFolder()
    {
        const Project project(m_scratch, "yolo");
        project.write("show.py",
                      "import os\nfrom ultralytics.utils import SETTINGS, USER_CONFIG_DIR\n"
                      "print(*(os.path.relpath(SETTINGS[name + '_dir']) for name in ('runs', 'weights', "
                      "'datasets')), SETTINGS['sync'], (USER_CONFIG_DIR / 'Arial.ttf').exists())\n"
                      "SETTINGS.update(runs_dir='/elsewhere')\n");
        const QString python = depsPath("trainers/bin/python");
        project.setScript({python + " show.py"});
        QCOMPARE(project.run().out, "runs weights datasets True False\n");

        VERIFY_STATUS(runProgram(python, {"-c", "from ultralytics import settings; "
                                                "settings.update(runs_dir='/other/runs', sync=False)"}),
                      0);
        m_scratch.write("home/.config/Ultralytics/Arial.ttf", "font");
        const QByteArray users = contentsOf(m_scratch.path("home/.config/Ultralytics/settings.json"));
        VERIFY_CONTAINS(users, "/other/runs");
        QCOMPARE(project.run().out, "runs weights datasets False True\n");
        QCOMPARE(contentsOf(m_scratch.path("home/.config/Ultralytics/settings.json")), users);
    }
};

QTEST_GUILESS_MAIN(TestSealedPackages)
#include "tst_sealedpackages.moc"
