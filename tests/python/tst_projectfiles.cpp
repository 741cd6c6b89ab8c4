#include "jobtestsupport.h"
#include "plan/plan.h"
#include "protocol/environment.h"
#include "protocol/pyproject.h"

#include <QTest>

using namespace sortie;
using namespace sortie::test;

/// What is read from a project's files before anything is built.
class TestProjectFiles : public QObject {
    Q_OBJECT

    using Files = QMap<QString, QByteArray>;

private slots:
    void faultsAreNamedBeforeLaunch_data()
    {
        QTest::addColumn<QByteArray>("spec");
        QTest::addColumn<Files>("files");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char *name, const QByteArray &spec, const Files &files,
                            const QString &warning) { QTest::newRow(name) << spec << files << warning; };
        const QByteArray script = "#!/bin/bash\r\necho trained\r\n";
        const QByteArray python = "#!/usr/bin/env python\r\nprint(1)\r\n";
        row("started", "run: chmod +x fit && ./fit", {{"fit", script}}, "fit has Windows line ends");
        row("through bash", "run: cd tools; bash -e 'my fit'", {{"tools/my fit", "echo\r\n"}},
            "tools/my fit has");
        row("nested", "run: sh a.sh", {{"a.sh", ". ./b.sh\n"}, {"b.sh", script}}, "b.sh has Windows");
        row("shebang", "run: A=1 ./train.py", {{"train.py", python}}, "train.py has Windows");
        row("python takes them", "run: python ./train.py", {{"train.py", python}}, {});
        row("mended", "setup: dos2unix fit.sh\nrun: ./fit.sh", {{"fit.sh", script}}, {});
        row("not started", "run: echo", {{"fit.sh", script}}, {});

        const QByteArray conda = "run: x\nenvironment: {conda: e.yml}";
        row("mac builds", conda,
            {{"e.yml", "dependencies: [python=3.11.9=h932a869_0_cpython]\nprefix: /Users/a/b"}},
            "e.yml pins macOS builds");
        row("mac package", conda, {{"e.yml", "dependencies: [python, pyobjc-core=10.3]"}}, "--from-history");
        row("windows", conda, {{"e.yml", "dependencies:\r\n- vc=14.3\r\n"}}, "pins Windows builds");
        row("from history", conda,
            {{"e.yml", "dependencies: [python=3.11, pytorch=2.4=cpu*]\nprefix: /Users/a"}}, {});
        row("linux", conda, {{"e.yml", "dependencies: [python=3.11.9=hb806964_0_cpython]\nprefix: /home/a"}},
            {});

        const QByteArray pip = "run: x\nenvironment: {pip: r.txt}";
        row("outside", pip, {{"r.txt", "../lib\n"}}, "r.txt names ../lib, which is outside the project");
        row("outside, included", pip,
            {{"r.txt", "-r a/b.txt\n"}, {"a/b.txt", "-r ../r.txt\n-e ../lib[gpu]\n"}},
            "a/b.txt names ../lib, which");
        row("inside", pip, {{"r.txt", "-r a/b.txt\n./lib\n"}, {"a/b.txt", "-c ../c.txt\n"}}, {});
        row("outside conda", conda, {{"e.yml", "dependencies: [{pip: [-e ..]}]"}}, "e.yml names .., which");
        row("outside source", "run: x\nenvironment: {pip: pyproject.toml}",
            {{"pyproject.toml", "[tool.uv.sources]\nlib = {path = '../lib'}\n"}}, "names ../lib, which");
        row("pywin32", pip, {{"r.txt", "numpy\npywin32==306\n"}}, "only for Windows");
        row("marker", pip, {{"r.txt", "pywin32==306; sys_platform == 'win32'\n"}}, {});
        row("frozen in conda", pip, {{"r.txt", "six @ file:///croot/six_1/work\n"}},
            "takes six from a folder");
        row("conda list", pip, {{"r.txt", "six=1.16=pyh_0\n"}}, "written for conda");
        row("lock", "run: x\nenvironment: {pip: uv.lock}", {{"uv.lock", ""}}, "Name the pyproject.toml");
        row("bad toml", "run: x\nenvironment: {pip: pyproject.toml}", {{"pyproject.toml", "\n[project\n"}},
            "pyproject.toml is not valid TOML. Correct its line 2");
    }

    void faultsAreNamedBeforeLaunch()
    {
        QFETCH(QByteArray, spec);
        QFETCH(Files, files);
        QFETCH(QString, warning);
        const Scratch scratch;
        for (const auto &[path, bytes] : files.asKeyValueRange())
            scratch.write("project/" + path, bytes);
        const auto loaded = spec::loadFile(scratch.write("project/sortie.yml", spec));
        VERIFY_OK(loaded);
        const auto plan = core::makePlan(*loaded, {}, {});
        VERIFY_OK(plan);
        QCOMPARE(loaded->problems.size(), warning.isEmpty() ? 0 : 1);
        QCOMPARE(plan->warnings.size(), loaded->problems.size());
        if (!warning.isEmpty()) {
            VERIFY_CONTAINS(loaded->problems.first().message, warning);
            VERIFY_CONTAINS(plan->warnings.first(), warning);
        }
    }

    void failureNamesTheLineEnds()
    {
        const Scratch scratch;
        const Project project(scratch, "windows");
        project.write("fit.sh", "#!/bin/bash\r\necho trained\r\n");
        project.setScript({"chmod +x fit.sh && ./fit.sh"});
        VERIFY_CONTAINS(runSortie({"check"}, project.path()).err, "fit.sh has Windows line ends");
        VERIFY_CONTAINS(project.run().err, "fit.sh has Windows line ends");
        VERIFY_CONTAINS(newestJob()["message"].toString(), "Windows line ends");
    }

    void poetrysConstraintsBecomeStandard()
    {
        for (const auto &[poetry, standard] : {std::pair("^1.2.3", ">=1.2.3,<2"),
                                               {"^0.2.3", ">=0.2.3,<0.3"},
                                               {"^0.0.3", ">=0.0.3,<0.0.4"},
                                               {"~1.2.3", ">=1.2.3,<1.3"},
                                               {"~1", ">=1,<2"},
                                               {"~=1.4", "~=1.4"},
                                               {"1.2.*", "==1.2.*"},
                                               {">= 3.9, <3.13", ">=3.9,<3.13"},
                                               {"*", ""}})
            QCOMPARE(protocol::standardConstraint(poetry), standard);
    }

    void keyFollowsWhatDecidesThePackages()
    {
        const Scratch scratch;
        const auto changesKey = [&](const protocol::EnvironmentRequest &environment, const QString &path,
                                    const QByteArray &bytes) {
            const auto key = [&] {
                return *protocol::environmentKey(environment, scratch.path().toStdString(), {});
            };
            const std::string before = key();
            scratch.write(path, bytes);
            return key() != before;
        };
        const protocol::EnvironmentRequest pip{"pip", "requirements.txt"};
        scratch.write("requirements.txt", "-rbase.txt\n-e ./lib[gpu]\n--find-links=vendor\n");
        QVERIFY(changesKey(pip, "base.txt", "six\n-r requirements.txt\n"));
        QVERIFY(changesKey(pip, "lib/setup.py", "setup()"));
        QVERIFY(changesKey(pip, "vendor/a-1-py3-none-any.whl", "1"));
        QVERIFY(changesKey(pip, "vendor/a-1-py3-none-any.whl", "2"));
        QVERIFY(changesKey(pip, ".python-version", "3.12"));
        QVERIFY(!changesKey(pip, "lib/code.py", "pass"));

        const protocol::EnvironmentRequest project{"pip", "pyproject.toml"};
        scratch.write("pyproject.toml", "[project]\nversion = '1'\n");
        QVERIFY(
            !changesKey(project, "pyproject.toml", "[project]\nversion = '2'\n[tool.ruff]\nfix = true\n"));
        QVERIFY(changesKey(project, "pyproject.toml", "[project]\ndependencies = ['six']\n"));
        QVERIFY(changesKey(project, "uv.lock", "version = 1"));

        scratch.write("conda.yml", "dependencies: [{pip: [-e .]}]\n");
        QVERIFY(
            changesKey({"conda", "conda.yml"}, "pyproject.toml", "[project]\ndependencies = ['numpy']\n"));
    }
};

QTEST_GUILESS_MAIN(TestProjectFiles)
#include "tst_projectfiles.moc"
