#include "lineproject.h"
#include "versions/files.h"
#include "workflows/deploy/pins.h"
#include "workflows/deploy/testrequest.h"

#include <QJsonArray>
#include <QProcess>
#include <QTest>

using namespace sortie;
using namespace sortie::test;

/// Model versions through the command line, and the environment files that are made of their packages.
class TestVersions : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    static QJsonDocument model(const QStringList &arguments)
    {
        return runSortie(QStringList{"model"} + arguments << "--json").json();
    }

    static QStringList namesIn(const QString &project)
    {
        QStringList names;
        for (const QJsonValue version : model({"list", project}).array())
            names.append(version["name"].toString());
        return names;
    }

    static protocol::Origin trainedOnCuda()
    {
        return {.packages = {{"python", "3.12.3", "conda", "h1", {}, false},
                             {"pytorch", "2.10.0", "conda", "cuda129_mkl_py312_h2"},
                             {"torchvision", "0.25.0", "conda", "cuda129_py312_h3"},
                             {"triton", "3.6.0", "conda", "cuda129py312h4"},
                             {"cuda-version", "12.9", "conda", "h5", {}, false},
                             {"libabseil", "20260107.1", "conda", "cxx17_h6", {}, false},
                             {"py-opencv", "4.13.0", "conda", "headless_py312h7"},
                             {"typing_extensions", "4.15.0", "conda", "pyh8"},
                             {"timm", "1.0.9", "pip"},
                             {"tool", "0.1", "pip", {}, "git+https://git.example/tool@abc"},
                             {"mine", "0.1", "pip", {}, "file:///work/1"}}};
    }

private slots:
    void aPathIsEncodedOnce()
    {
        const core::TestRequest request{"http://127.0.0.1:8000", "ask?a=x%20y&b=é z"};
        QCOMPARE(request.url(), "http://127.0.0.1:8000/ask?a=x%20y&b=%C3%A9%20z");
    }

    void versionHasItsFactsAndOutlivesItsJob()
    {
        const LineProject project(m_scratch, "facts");
        const auto git = [&](const QStringList &arguments) {
            return runProgram("git",
                              QStringList{"-c", "user.name=test", "-c", "user.email=test@example.com"} +
                                  arguments,
                              project.path())
                .out.trimmed();
        };
        git({"init", "-q"});
        git({"add", "."});
        git({"commit", "-qm", "Start"});
        const QString job = project.train({"slope=3"});
        VERIFY_STATUS(runSortie({"job", "remove", job, "--yes"}), 0);

        const QJsonDocument version = model({"show", "facts:1"});
        QCOMPARE(version["job"], job);
        QCOMPARE(version["commit"], QString::fromLatin1(git({"rev-parse", "HEAD"})));
        QCOMPARE(version["params"]["slope"], "3");
        QCOMPARE(version["metrics"]["val/accuracy"], 1);
        QCOMPARE(version["tested"], true);
        QCOMPARE(version["spec"]["service"]["port"], 8000);
        QVERIFY(version["python"].toString().startsWith("3."));
        QCOMPARE(version["weights"], "weights/best.pkl");
        QCOMPARE(version["files"][0]["sha256"].toString().toLatin1(),
                 runProgram("sha256sum", {version["folder"].toString() + "/weights/best.pkl"}).out.left(64));

        project.write("notes.txt", "new");
        const QString second = project.train();
        QCOMPARE(model({"show", "facts"})["commit"], version["commit"].toString() + '+');
        VERIFY_STATUS(runSortie({"job", "again", second}), 0);
        QCOMPARE(model({"show", "facts:3"})["spec"], version["spec"]);
    }

    void failedTestKeepsTheFilesAndSaysWhy()
    {
        const Outcome failed = LineProject(m_scratch, "short").run({"--param", "steps=2", "--json"});
        VERIFY_STATUS(failed, 1);
        VERIFY_CONTAINS(failed.err, "The test step failed");
        VERIFY_CONTAINS(failed.err, "makes no model version");
        QVERIFY(
            QFile::exists(askAboutJob("fetch", failed.json()["id"].toString()).value("files")[0].toString()));
        QCOMPARE(namesIn("short"), QStringList());
    }

    void jobWithNoModelMakesNoVersion()
    {
        const Project project(m_scratch, "plots");
        project.setScript({"echo 1 > heat.png", "echo 1 > notes.txt"},
                          "io: {outputs: [{from: heat.png}, {from: notes.txt}]}");
        VERIFY_STATUS(project.run(), 0);
        QCOMPARE(namesIn("plots"), QStringList());
    }

    void eachJobRegistersOnceWhoeverSeesItEnd()
    {
        const Project project(m_scratch, "race");
        project.setScript({waitForFile(m_scratch.path("go")), "echo $SORTIE_JOB_ID > best.pt"});
        const QStringList jobs{project.start(), project.start(), project.start()};
        std::array<QProcess, 6> watchers;
        for (std::size_t index = 0; index < watchers.size(); ++index)
            watchers.at(index).start(buildPath("bin/sortie"),
                                     {"job", index < 3 ? "wait" : "attach", jobs[qsizetype(index % 2)]});
        m_scratch.write("go", {});
        for (QProcess &watcher : watchers)
            QVERIFY(watcher.waitForFinished(timeout) && watcher.exitCode() == 0);
        QTRY_COMPARE_WITH_TIMEOUT(namesIn("race"), QStringList({"race:3", "race:2", "race:1"}), timeout);

        VERIFY_STATUS(runSortie({"model", "delete", "race:3"}), 1);
        VERIFY_STATUS(runSortie({"model", "delete", jobs[2], "--yes"}), 0);
        askAboutJob("fetch", jobs[2]);
        VERIFY_STATUS(project.run(), 0);
        QCOMPARE(namesIn("race"), QStringList({"race:4", "race:2", "race:1"}));
    }

    void tagsComparisonAndExport()
    {
        const LineProject project(m_scratch, "pair");
        project.train({"steps=50"});
        project.train();
        model({"tag", "pair:1", "production", "old"});
        model({"tag", "pair:v2", "production"});
        QCOMPARE(model({"show", "pair:production"})["number"], 2);
        QCOMPARE(model({"show", "pair:1"})["tags"], QJsonArray{"old"});
        QCOMPARE(model({"tag", "pair:old", "old", "--remove"})["tags"], QJsonArray());
        for (const QString tag : {"latest", "7", "v3", "a b", "a:b"})
            VERIFY_STATUS(runSortie({"model", "tag", "pair:1", tag}), 2);

        const QString table = runSortie({"model", "compare", "pair:1", "pair:2"}).out;
        QVERIFY2(table.contains(QRegularExpression(R"(val/accuracy +0\.\d+ +1 \(best\))")),
                 qPrintable(table));
        QVERIFY2(table.contains(QRegularExpression(R"(steps +50 +200)")), qPrintable(table));

        const QString weights = model({"show", "pair:2"})["folder"].toString() + "/weights/best.pkl";
        VERIFY_STATUS(runSortie({"model", "export", "pair:2"}, m_scratch.path()), 0);
        QCOMPARE(contentsOf(m_scratch.path("pair-v2/weights/best.pkl")), contentsOf(weights));
        QCOMPARE(QJsonDocument::fromJson(contentsOf(m_scratch.path("pair-v2/sortie-version.json")))["name"],
                 "pair:2");
        VERIFY_CONTAINS(runSortie({"model", "export", "pair:2"}, m_scratch.path()).err, "exists already");
        QVERIFY(QFile(weights).resize(3));
        VERIFY_CONTAINS(runSortie({"model", "export", "pair:2", "--to", m_scratch.path("again")}).err,
                        "has changed");
        VERIFY_CONTAINS(runSortie({"deploy", "pair:2", "--on", "local"}).err, "has changed");
    }

    void weightsFromElsewhereAreCopied()
    {
        const QString file = m_scratch.write("elsewhere/yolo.pt", "weights");
        const QJsonDocument added = model({"add", file, "--project", "zoo", "--tag", "base"});
        QVERIFY(QFile::remove(file));
        QCOMPARE(added["name"], "zoo:1");
        QCOMPARE(contentsOf(model({"show", "zoo:base"})["folder"].toString() + "/yolo.pt"), "weights");

        for (const char *name : {"config.json", "model.safetensors", "checkpoint-9/model.safetensors"})
            m_scratch.write(QString("elsewhere/bert/") + name, "{}");
        const QJsonDocument folder = model({"add", m_scratch.path("elsewhere/bert/"), "--project", "zoo"});
        QCOMPARE(versions::Version::fromJson(folder.object()).model(), "bert");
        for (const QString &bad :
             {file, m_scratch.write("elsewhere/empty.pt", {}), m_scratch.write("elsewhere/cat.png", "1")})
            VERIFY_STATUS(runSortie({"model", "add", bad, "--project", "zoo"}), 2);
        QCOMPARE(namesIn("zoo").size(), 2);
    }

    void aVersionHasTheScoresOfItsWeights()
    {
        const Project project(m_scratch, "peak");
        project.setScript(
            {"echo epoch 1 val_accuracy=0.9", "echo epoch 2 val_accuracy=0.6", "echo 1 >best.pt"});
        const QString job = project.run({"--json"}).json()["id"].toString();
        project.setScript(
            {"echo epoch 1 val_accuracy=0.7", "echo epoch 2 val_accuracy=0.7", "echo 1 >last.pt"});
        VERIFY_STATUS(project.run(), 0);
        const QString table = runSortie({"model", "compare", "peak:1", "peak:2"}).out;
        QVERIFY2(table.contains(QRegularExpression(R"(val_accuracy +0\.9 \(best\) +0\.7)")),
                 qPrintable(table));
        QVERIFY2(table.contains(QRegularExpression("Taken at +Step 1 +End of the run")), qPrintable(table));
        VERIFY_CONTAINS(runSortie({"job", "remove", job}).err, "Version peak:1 keeps its weights");
    }

    void anAdapterIsKeptWithWhatLoadsIt()
    {
        const Project project(m_scratch, "lora");
        project.setScript(
            {"mkdir -p out/checkpoint-5", "cd out",
             "for f in adapter_model.safetensors adapter_config.json tokenizer.json; do echo 1 | tee $f >checkpoint-5/$f; done",
             "echo 1 >checkpoint-5/scheduler.pt"},
            "io: {outputs: [{from: out}]}");
        VERIFY_CONTAINS(project.run().err, "outputs/out/adapter_model.safetensors\n");
        const QJsonDocument version = model({"show", "lora"});
        QCOMPARE(versions::Version::fromJson(version.object()).model(), "out");
        QVERIFY(QFile::exists(version["folder"].toString() + "/out/tokenizer.json"));
    }

    void aVersionNeedsNoListOfOutputs_data()
    {
        QTest::addColumn<QString>("files"); // The first is the model.
        QTest::newRow("adapter")
            << "adapter_model.safetensors adapter_config.json tokenizer.json "
               "tokenizer.model tokenizer_config.json special_tokens_map.json merges.txt";
        QTest::newRow("shards") << "pytorch_model-00001-of-00002.bin pytorch_model-00002-of-00002.bin "
                                   "pytorch_model.bin.index.json config.json tokenizer.json";
    }

    void aVersionNeedsNoListOfOutputs()
    {
        QFETCH(QString, files);
        const QString name = QTest::currentDataTag();
        const Project project(m_scratch, name);
        project.setScript({"mkdir -p out/checkpoint-5", "cd out",
                           "for f in " + files + "; do echo $f | tee $f >checkpoint-5/$f; done",
                           "echo 1 >checkpoint-5/optimizer.pt"});
        VERIFY_STATUS(project.run(), 0);
        VERIFY_STATUS(runSortie({"job", "remove", newestJob()["id"].toString(), "--yes"}), 0);
        const QJsonDocument shown = model({"show", name});
        const auto version = versions::Version::fromJson(shown.object());
        QCOMPARE(version.weights, "out/" + files.section(' ', 0, 0));
        QCOMPARE(version.model(), "out");
        for (const QString &file : files.split(' '))
            QCOMPARE(contentsOf(shown["folder"].toString() + "/out/" + file), file.toUtf8() + '\n');
    }

    void aRunWithTooManySeriesSaysSo()
    {
        const Project project(m_scratch, "wide");
        project.write("log.py",
                      "import json\nprint(json.dumps({f'm{i}': i for i in range(12000)} | {'step': 7}))");
        project.setScript({"python3 log.py >>$SORTIE_METRICS"});
        const Outcome ran = project.run({"--json"});
        VERIFY_CONTAINS(ran.err, "limit of 10,000 series");
        const QString job = ran.json()["id"].toString();
        VERIFY_CONTAINS(runSortie({"job", "show", job}).out, "limit of 10,000 series");
        const Outcome curves = runSortie({"job", "metrics", job, "--json"});
        VERIFY_CONTAINS(curves.err, "limit of 10,000 series");
        QCOMPARE(curves.json()["series"]["m1"][0], QJsonArray({7, 1}));
    }

    void condaFileKeepsVersionsAndSwapsTheBuild()
    {
        const QString original =
            "channels: [conda-forge, nodefaults]\ndependencies:\n  - python=3.12\n  - pytorch=2.10=cuda*\n"
            "  - torchvision=0.25=cuda*\n  - cuda-version=12\n  - py-opencv=4.*=headless*\n  - flask\n"
            "  - pip:\n    - timm>=1\n    - -e .\n    - git+https://git.example/tool\n";
        const auto entriesFor = [&](core::Build build) {
            QStringList entries = core::pinnedCondaFile(original, trainedOnCuda(), build)
                                      .remove('"')
                                      .split('\n', Qt::SkipEmptyParts);
            return entries.replaceInStrings(QRegularExpression("^ *- "), QString());
        };
        QCOMPARE(entriesFor(core::Build::Cpu),
                 QStringList({"channels:", "conda-forge", "nodefaults", "dependencies:", "flask",
                              "python==3.12.3", "pytorch=2.10.0=*cpu*", "torchvision==0.25.0",
                              "py-opencv=4.13.0=headless*", "typing_extensions==4.15.0", "pip:", "-e .",
                              "timm==1.0.9", "tool @ git+https://git.example/tool@abc"}));
        const QStringList cuda = entriesFor(core::Build::Cuda);
        QVERIFY(cuda.contains("pytorch=2.10.0=*cuda*") && cuda.contains("cuda-version==12.9"));
    }

    void pipFileKeepsVersionsAndSwapsTheBuild()
    {
        const protocol::Origin origin{.packages = {{"torch", "2.4.0+cpu", "pip"},
                                                   {"numpy", "2.1.0", "pip"},
                                                   {"nvidia-nccl-cu12", "2.20", "pip"}}};
        const QString original =
            "# Pinned loosely\n--extra-index-url https://wheels.example/whl/cpu\ntorch==2.4.0+cpu\n-r base.txt\n";
        QCOMPARE(core::pinnedPipFile(original, origin, core::Build::Cpu),
                 "--extra-index-url https://wheels.example/whl/cpu\ntorch==2.4.0\nnumpy==2.1.0\n");
        QCOMPARE(core::pinnedPipFile(original, origin, core::Build::Cuda), "torch==2.4.0\nnumpy==2.1.0\n");
        QCOMPARE(core::pipConstraints(origin), "torch==2.4.0\nnumpy==2.1.0\n");
    }
};

QTEST_GUILESS_MAIN(TestVersions)
#include "tst_versions.moc"
