#include "pythonprojects.h"

#include <QDir>
#include <QTest>

using namespace sortie::test;

/// What a job gets from requirements and from pyproject.toml, built by the real uv with no network.
class TestPipEnvironments : public QObject {
    Q_OBJECT

    static constexpr const char *fromRequirements = "environment: {pip: requirements.txt}";
    static constexpr const char *fromPyproject = "environment: {pip: pyproject.toml}";

    Scratch m_scratch;

    void lock(const Project &project) const
    {
        VERIFY_STATUS(runProgram(depsPath("bin/uv"),
                                 {"lock", "--no-index", "--find-links", m_scratch.path("wheels"),
                                  "--resolution", "highest", "--upgrade-package", "tiny==1"},
                                 project.path()),
                      0);
    }

private slots:
    void initTestCase() { useBareMachine(m_scratch); }

    void eachLaunchRunsItsOwnCode_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QByteArray>("line");
        QTest::newRow("copied") << "." << QByteArray(".");
        QTest::newRow("editable") << "." << QByteArray("-e .");
        QTest::newRow("below") << "my lib" << QByteArray("-r more.txt");
    }

    void eachLaunchRunsItsOwnCode()
    {
        QFETCH(QString, folder);
        QFETCH(QByteArray, line);
        const Project first(m_scratch, QTest::currentDataTag());
        const Project second(m_scratch, QTest::currentDataTag() + QString("-too"));
        for (const Project *project : {&first, &second}) {
            writePackage(*project, folder, "'tiny'");
            project->write("requirements.txt", line + '\n');
            project->write("more.txt", "./my lib\n");
            project->setScript({"python -c 'import tiny'", "moth"}, fromRequirements);
        }
        QCOMPARE(lastLineOf(first.run()), "moth one");
        QCOMPARE(first.run().out, "moth one\n");
        QVERIFY(skippedEnvironment());
        setWord(first, folder, "two");
        QCOMPARE(lastLineOf(first.run()), "moth two");
        QVERIFY(!skippedEnvironment());
        setWord(second, folder, "six");
        QCOMPARE(lastLineOf(second.run()), "moth six");
        QCOMPARE(first.run().out, "moth two\n");
    }

    void packageThatAStepInstallsIsThisLaunchs()
    {
        const Project project(m_scratch, "in-setup");
        writePackage(project, "lib");
        project.write("local.txt", "./lib\n");
        project.setScript({"uv pip install -r local.txt", "moth"});
        QCOMPARE(lastLineOf(project.run()), "moth one");
        setWord(project, "lib", "two");
        QCOMPARE(lastLineOf(project.run()), "moth two");
    }

    void lockIsFollowed()
    {
        const Project project(m_scratch, "locked");
        writePackage(project, ".", "'tiny'");
        lock(project);
        project.setScript({"echo $(moth) $(" + versionOf("tiny") + ") $(" + versionOf("other") + ")"},
                          fromPyproject);
        QCOMPARE(lastLineOf(project.run()), "moth one tiny 1 other missing");
        QCOMPARE(project.run().out, "moth one tiny 1 other missing\n");
        QVERIFY(skippedEnvironment());

        writePackage(project, ".", "'tiny', 'other'");
        const Outcome stale = project.run();
        QCOMPARE(lastLineOf(stale), "moth one tiny 1 other 1");
        VERIFY_CONTAINS(stale.out, "uv.lock is out of date, so run `uv lock`. It lacks other==1.");

        QVERIFY(QFile::remove(project.path("uv.lock")));
        QCOMPARE(lastLineOf(project.run()), "moth one tiny 2 other 1");
    }

    void uvInAStepUsesTheJobsEnvironment()
    {
        const Project project(m_scratch, "uv-run");
        writePackage(project, ".", "'tiny'");
        project.write("pyproject.toml", contentsOf(project.path("pyproject.toml")) +
                                            "[tool.uv]\nno-index = true\nfind-links = ['" +
                                            m_scratch.path("wheels").toUtf8() + "']\n");
        lock(project);
        project.setScript({"test \"$(uv run python -c 'import sys; print(sys.prefix)')\" = \"$VIRTUAL_ENV\"",
                           "test ! -e .venv", "uv sync", ". .venv/bin/activate", "pip install other",
                           "echo $(uv run moth) $(" + versionOf("tiny") + ") $(" + versionOf("other") + ")"},
                          fromPyproject);
        QCOMPARE(lastLineOf(project.run()), "moth one tiny 1 other 1");
    }

    void projectThatIsNoPackage_data()
    {
        QTest::addColumn<QByteArray>("pyproject");
        QTest::addColumn<QByteArray>("poetryLock");
        QTest::newRow("standard") << QByteArray(
                                         "[project]\nname = 'a'\nversion = '0'\ndependencies = ['tiny<2']\n"
                                         "[dependency-groups]\ndev = ['other']\n")
                                  << QByteArray();
        const QByteArray poetry =
            "[build-system]\nrequires = ['poetry-core']\n[tool.poetry]\npackage-mode = false\n"
            "[tool.poetry.group.test.dependencies]\nother = '*'\n"
            "[tool.poetry.dependencies]\npython = '^3.9'\n"
            "absent = {version = '1', optional = true}\n";
        QTest::newRow("poetry") << poetry + "tiny = '^1'\n" << QByteArray();
        QTest::newRow("poetry-lock") << poetry + "tiny = '*'\n"
                                     << QByteArray("[[package]]\nname = 'tiny'\nversion = '1'\n");
    }

    void projectThatIsNoPackage()
    {
        QFETCH(QByteArray, pyproject);
        QFETCH(QByteArray, poetryLock);
        const Project project(m_scratch, QTest::currentDataTag());
        project.write("pyproject.toml", pyproject);
        project.write("poetry.lock", poetryLock);
        project.write("src/mine.py", "VERSION = 7\n");
        project.setScript(
            {"echo $(" + versionOf("tiny") + ") $(" + versionOf("other") + ") $(" + versionOf("mine") + ")"},
            fromPyproject);
        QCOMPARE(lastLineOf(project.run()), "tiny 1 other 1 mine 7");
    }

    void pythonThatTheMachineLacksComesFromConda()
    {
        useCachedCondaPackages();
        const Project project(m_scratch, "newer");
        project.write("requirements.txt", "tiny\n");
        project.write(".python-version", "3.12\n");
        project.setScript({"python -c 'import sys, tiny; print(sys.version_info[:2])'"}, fromRequirements);
        QCOMPARE(lastLineOf(project.run()), "(3, 12)");

        project.write(".python-version", "3.99\n");
        const Outcome refused = project.run();
        VERIFY_STATUS(refused, 1);
        VERIFY_CONTAINS(refused.out, "could supply Python 3.99");
    }

    void serviceGetsTheVersionsPackagesAndCode()
    {
        const auto publish = [this](const QString &version) {
            runProgram("python3", {sourcePath("tests/deploy/make_wheel.py"), m_scratch.path("wheels"),
                                   "grows", version});
        };
        publish("1");
        const Project project(m_scratch, "served");
        writePackage(project, ".", "'grows'");
        project.setScript(
            {"echo 1 > best.pt"},
            fromPyproject +
                QByteArray("\nservice:\n  port: 8000\n  health: /\n  script:\n  - |\n    echo $(moth) $(") +
                versionOf("grows").toUtf8() + ")\n  - python -m http.server -b 127.0.0.1 $PORT");
        VERIFY_STATUS(project.run(), 0);
        publish("2");
        setWord(project, ".", "two");
        QVERIFY(QDir(m_scratch.path("sortie-home/data/machine/environments/base")).removeRecursively());
        VERIFY_STATUS(runSortie({"deploy", "served", "--on", "local"}), 0);
        const Outcome log = runSortie({"deploy", "logs", "served"});
        VERIFY_STATUS(runSortie({"deploy", "stop", "served"}), 0);
        VERIFY_CONTAINS(log.out, "moth one grows 1\n");
    }

    void homeBehindALinkStillGivesACopy()
    {
        QVERIFY(QFile::link(m_scratch.path(), m_scratch.path("linked")));
        qputenv("SORTIE_HOME", m_scratch.path("linked/other-home").toUtf8());
        const auto restore =
            qScopeGuard([this] { qputenv("SORTIE_HOME", m_scratch.path("sortie-home").toUtf8()); });
        const Project project(m_scratch, "behind");
        project.write("requirements.txt", "tiny\n");
        project.setScript({"grep -rIl environments/base/ \"$VIRTUAL_ENV\" || echo none"}, fromRequirements);
        QCOMPARE(lastLineOf(project.run()), "none");
    }

    void variablesOfPipChooseThePackages()
    {
        const Project project(m_scratch, "variables");
        QDir().mkpath(project.path("vendor"));
        QVERIFY(QFile::copy(m_scratch.path("wheels/tiny-1-py3-none-any.whl"),
                            project.path("vendor/tiny-1-py3-none-any.whl")));
        project.write("requirements.txt", "tiny # from somewhere\n");
        project.setScript({versionOf("tiny")}, fromRequirements);
        QCOMPARE(lastLineOf(project.run()), "tiny 2");
        project.setScript({versionOf("tiny")},
                          fromRequirements + QByteArray("\nenv: {PIP_FIND_LINKS: vendor}"));
        QCOMPARE(lastLineOf(project.run()), "tiny 1");
    }
};

QTEST_GUILESS_MAIN(TestPipEnvironments)
#include "tst_pipenvironments.moc"
