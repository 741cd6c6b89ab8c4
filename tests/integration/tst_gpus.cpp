#include "jobtestsupport.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

using namespace sortie::test;

/// Sharing and watching GPUs, against a mock of nvidia-smi.
class TestGpus : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    void setGpus(const QByteArray &lines) const { m_scratch.write("tools/gpus.csv", lines); }

    static QStringList alertsOf(const QString &id)
    {
        QStringList kinds;
        for (const QJsonValue alert : askAboutJob("show", id)["alarms"].toArray())
            kinds.append(alert["kind"].toString());
        kinds.sort();
        return kinds;
    }

    /// A project whose job prints its GPUs, and then waits for the file of its name if `waits`.
    Project asking(const QString &name, const QByteArray &accelerators, bool waits = false) const
    {
        const Project project(m_scratch, name);
        project.setScript({R"(echo "gpus ${CUDA_VISIBLE_DEVICES-unset}")",
                           waits ? waitForFile(m_scratch.path(name + ".end")) : "true"},
                          accelerators.isEmpty() ? "" : "resources: {accelerators: " + accelerators + "}");
        return project;
    }

    void finish(const QString &name, const QString &id) const
    {
        m_scratch.write(name + ".end", "");
        QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");
    }

private slots:
    void initTestCase()
    {
        setGpus("");
        QVERIFY(QFile::copy(sourcePath("tests/support/nvidia-smi"), m_scratch.path("tools/nvidia-smi")));
        qputenv("PATH", m_scratch.path("tools").toUtf8() + ':' + qgetenv("PATH"));
        qunsetenv("CUDA_VISIBLE_DEVICES");
    }

    void init()
    {
        for (const char *name : {"failure.txt", "listing.txt", "apps.csv"})
            QFile::remove(m_scratch.path("tools/") + name);
        setGpus(
            "0, GPU-aa, 15360, 3, 7, 61, 68.25, Tesla T4\n1, GPU-bb, 15360, 3, [N/A], 40, [N/A], Tesla T4\n"
            "2, GPU-cc, 15360, 14000, 100, 70, 69.1, Tesla T4\n");
    }

    void machineIsDescribed()
    {
        const QJsonObject facts = runSortie({"host", "test", "local", "--json"}).json().object();
        QCOMPARE(facts["driver"], "550.54.15");
        QCOMPARE(facts["cuda"], "12.4");
        QCOMPARE(facts["gpus"][1].toObject(),
                 (QJsonObject{{"name", "Tesla T4"}, {"vram_gb", 15}, {"busy", false}}));
        QCOMPARE(facts["gpus"][2]["busy"], true);
        setGpus("");
        VERIFY_CONTAINS(runSortie({"host", "test", "local"}).err,
                        "couldn't communicate with the NVIDIA driver");
    }

    void eachJobGetsItsOwnAndTheRestWaitInLine()
    {
        const Project project(m_scratch, "line");
        const auto start = [&](const QString &name, int count) {
            project.setScript({"echo gpus $CUDA_VISIBLE_DEVICES", waitForFile(m_scratch.path(name))},
                              "resources: {accelerators: {n_accelerators: " + QByteArray::number(count) +
                                  "}}");
            return project.start();
        };
        const QString first = start("first", 1);
        QTRY_COMPARE_WITH_TIMEOUT(logOf(first), "gpus 0\n", timeout);
        const QString wide = start("wide", 2);
        QTRY_COMPARE_WITH_TIMEOUT(askAboutJob("show", wide)["reason"], "waiting_for_gpu", timeout);
        const QString late = start("late", 1); // GPU 1 is free, but the wide job was there before.
        QTRY_COMPARE_WITH_TIMEOUT(askAboutJob("show", late)["state"], "queued", timeout);
        const QString impatient = start("never", 1);
        QCOMPARE(askAboutJob("cancel", impatient)["state"], "cancelled");

        m_scratch.write("first", "");
        QTRY_COMPARE_WITH_TIMEOUT(logOf(wide), "gpus 0,1\n", timeout);
        QCOMPARE(logOf(late), "");
        m_scratch.write("wide", "");
        m_scratch.write("late", "");
        QCOMPARE(askAboutJob("wait", late)["state"], "succeeded");
    }

    void jobMayNameItsOwn()
    {
        const Project project(m_scratch, "own");
        project.setScript({"echo gpus $CUDA_VISIBLE_DEVICES"}, "env: {CUDA_VISIBLE_DEVICES: '2'}");
        QCOMPARE(project.run().out, "gpus 2\n");
    }

    void anotherModelIsAQuestion()
    {
        const Project project = asking("other", "H100");
        const Outcome unasked = project.run();
        VERIFY_STATUS(unasked, 1);
        VERIFY_CONTAINS(unasked.err, "asks for H100, and this machine has T4");
        QCOMPARE(project.run({"--yes"}).out, "gpus 0\n");
    }

    void tooFewAreRefusedWhateverYesSays()
    {
        const Project project = asking("few", "T4:4");
        const Outcome refused = project.run({"--yes"});
        VERIFY_STATUS(refused, 2);
        VERIFY_CONTAINS(refused.err, "asks for 4 GPUs, and this machine has 3");
        VERIFY_CONTAINS(refused.err, "--gpus 0");
        QCOMPARE(project.run({"--gpus", "2"}).out, "gpus 0,1\n");
        QCOMPARE(project.run({"--gpus", "0"}).out, "gpus \n");
        QCOMPARE(runSortie({"job", "again", newestJob()["id"].toString()}).out, "gpus \n");
        VERIFY_STATUS(project.run({"--gpus", "1.5"}), 2);

        project.setScript({"echo ran"}, "env: {CUDA_VISIBLE_DEVICES: '1'}\nresources: {accelerators: T4:2}");
        QCOMPARE(project.run({"--yes"}).out, "");
        QCOMPARE(newestJob()["reason"], "no_gpu");
    }

    void brokenDriverIsNamed()
    {
        const QByteArray words = "Failed to initialize NVML: Driver/library version mismatch";
        const QString holder = asking("before", "T4:2", true).start();
        QTRY_COMPARE_WITH_TIMEOUT(logOf(holder), "gpus 0,1\n", timeout);
        const QString waiting = asking("waiting", "T4").start();
        QTRY_COMPARE_WITH_TIMEOUT(askAboutJob("show", waiting)["reason"], "waiting_for_gpu", timeout);
        m_scratch.write("tools/failure.txt", words);
        const QJsonObject ended = askAboutJob("wait", waiting);
        QCOMPARE(ended["reason"], "no_gpu");
        VERIFY_CONTAINS(ended["message"].toString().toUtf8(), words);
        finish("before", holder);

        for (const char *accelerators : {"A100", "auto"}) {
            const Outcome refused = asking("broken", accelerators).run({"--yes"});
            VERIFY_STATUS(refused, 2);
            VERIFY_CONTAINS(refused.err, words);
        }
        const Outcome warned = asking("broken", "").run();
        VERIFY_STATUS(warned, 0);
        VERIFY_CONTAINS(warned.err, words);
    }

    void autoTakesWhatThereIs()
    {
        const Project project = asking("auto", "auto");
        QCOMPARE(project.run().out, "gpus 0\n");
        setGpus("");
        QCOMPARE(project.run().out, "gpus unset\n");
        VERIFY_STATUS(project.run({"--gpus", "1", "--yes"}), 2);
    }

    void onlyGpusThatFitAreTaken()
    {
        setGpus(
            "0, GPU-aa, 81920, 0, 0, 30, 9, NVIDIA H100 PCIe\n1, GPU-bb, 4096, 0, 0, 30, 9, NVIDIA T400 4GB\n"
            "2, GPU-cc, 40960, 0, 0, 30, 9, NVIDIA A100-SXM4-40GB\n");
        const Project project = asking("fit", "{name: A100, vram: 40}", true);
        const QString first = project.start();
        QTRY_COMPARE_WITH_TIMEOUT(logOf(first), "gpus 2\n", timeout);
        const QString second = project.start();
        QTRY_COMPARE_WITH_TIMEOUT(askAboutJob("show", second)["reason"], "waiting_for_gpu", timeout);
        finish("fit", second);
        QCOMPARE(logOf(second), "gpus 2\n");
    }

    void idlestGoesFirstAndOneThatComputesIsBusy()
    {
        const QByteArray computing = "0, GPU-aa, 81920, 38000, 100, 70, 300, NVIDIA A100-SXM4-80GB\n";
        setGpus(computing + "1, GPU-bb, 81920, 9000, 0, 30, 60, NVIDIA A100-SXM4-80GB\n"
                            "2, GPU-cc, 81920, 0, 0, 30, 60, NVIDIA A100-SXM4-80GB\n");
        const Project project = asking("idle", "");
        QCOMPARE(project.run().out, "gpus 2\n");
        setGpus(computing);
        const QString id = project.start();
        QTRY_COMPARE_WITH_TIMEOUT(askAboutJob("show", id)["reason"], "waiting_for_gpu", timeout);
        QCOMPARE(asking("none", "none").run().out, "gpus \n");
        QCOMPARE(askAboutJob("cancel", id)["state"], "cancelled");
    }

    void sharesRunSideBySideUpToOneGpu()
    {
        setGpus("0, GPU-aa, 15360, 3, 0, 30, 9, Tesla T4\n");
        const QString half = asking("half", "{n_accelerators: 0.5}", true).start();
        QTRY_COMPARE_WITH_TIMEOUT(logOf(half), "gpus 0\n", timeout);
        setGpus("0, GPU-aa, 15360, 9000, 100, 70, 69, Tesla T4\n"); // The first share's own work.
        const Project quarter = asking("quarter", "auto", true);
        const QStringList quarters{quarter.start({"--gpus", "0.25"}), quarter.start({"--gpus", "0.25"})};
        for (const QString &id : quarters)
            QTRY_COMPARE_WITH_TIMEOUT(logOf(id), "gpus 0\n", timeout);
        const QString tenth = asking("tenth", "T4:0.1", true).start();
        QTRY_COMPARE_WITH_TIMEOUT(askAboutJob("show", tenth)["reason"], "waiting_for_gpu", timeout);
        setGpus("0, GPU-aa, 15360, 3, 0, 30, 9, Tesla T4\n");
        QCOMPARE(runSortie({"host", "test", "local", "--json"}).json()["gpus"][0]["busy"], true);

        finish("half", half);
        QTRY_COMPARE_WITH_TIMEOUT(logOf(tenth), "gpus 0\n", timeout);
        finish("tenth", tenth);
        const QString whole = asking("whole", "").start();
        QTRY_COMPARE_WITH_TIMEOUT(askAboutJob("show", whole)["reason"], "waiting_for_gpu", timeout);
        finish("quarter", whole);
    }

    void slicesAreGpus()
    {
        setGpus("0, GPU-aa, 40960, 25, [N/A], 30, 40, NVIDIA A100-SXM4-40GB\n");
        m_scratch.write("tools/listing.txt", "GPU 0: NVIDIA A100-SXM4-40GB (UUID: GPU-aa)\n"
                                             "  MIG 1g.5gb      Device  0: (UUID: MIG-small)\n"
                                             "  MIG 3g.20gb     Device  1: (UUID: MIG-large)\n");
        QCOMPARE(
            runSortie({"host", "test", "local", "--json"}).json()["gpus"][1].toObject(),
            (QJsonObject{{"name", "NVIDIA A100-SXM4-40GB MIG 3g.20gb"}, {"vram_gb", 20}, {"busy", false}}));
        const QString id = asking("slice", "{vram: 16}", true).start();
        QTRY_COMPARE_WITH_TIMEOUT(logOf(id), "gpus MIG-large\n", timeout);
        QCOMPARE(asking("rest", "").run().out, "gpus MIG-small\n");
        finish("slice", id);
    }

    void jobStaysOnItsGpus()
    {
        const QString holder = asking("holder", "", true).start();
        QTRY_COMPARE_WITH_TIMEOUT(logOf(holder), "gpus 0\n", timeout);
        const Project project(m_scratch, "stray");
        project.write("own/sitecustomize.py", "import builtins\nbuiltins.own = 'kept'\n");
        project.write("train.py", "import os\nos.environ['CUDA_VISIBLE_DEVICES'] = '0'\n"
                                  "os.system('echo $CUDA_VISIBLE_DEVICES ' + own)\n");
        project.setScript({"python train.py"}, "env: {PYTHONPATH: own}");
        QCOMPARE(project.run().out, "1 kept\n");
        QCOMPARE(project.run({"--gpus", "0"}).out, "kept\n");

        project.setScript({"echo $$, GPU-aa, 500 > " + m_scratch.path("tools/apps.csv"), "sleep 1000"});
        VERIFY_CONTAINS(project.run().err, "GPU 0, which is another job's");
        QCOMPARE(newestJob()["reason"], "wrong_gpu");
        finish("holder", holder);
    }

    void healthIsRecorded()
    {
        const Project project(m_scratch, "health");
        project.setScript({"sleep 1000"}, "resources: {accelerators: {n_accelerators: 2}}");
        const QString id = project.start();
        const auto series = [&] {
            return runSortie({"job", "metrics", id, "--system", "--json"}).json()["series"].toObject();
        };
        QTRY_VERIFY_WITH_TIMEOUT(series().contains("GPU temperature in °C (GPU 1)"), timeout);
        QCOMPARE(series().value("GPU power in W (GPU 0)")[0][1], 68.25);
        QCOMPARE(series().keys(),
                 (QStringList{"CPU use in %", "Free disk in GB", "GPU memory in GB (GPU 0)",
                              "GPU memory in GB (GPU 1)", "GPU power in W (GPU 0)",
                              "GPU temperature in °C (GPU 0)", "GPU temperature in °C (GPU 1)",
                              "GPU use in % (GPU 0)", "Memory use in GB"}));
        QCOMPARE(askAboutJob("cancel", id)["gpus"].toArray().size(), 2);
    }

    void alertsComeAndGo()
    {
        setGpus("0, GPU-aa, 15360, 3, 0, 30, 9.5, Tesla T4\n");
        const Project project(m_scratch, "alarms");
        project.setScript({R"(echo '{"step": 1, "loss": NaN}' >> "$SORTIE_METRICS")",
                           waitForFile(m_scratch.path("wake")), "while sleep 0.1; do echo Epoch 3/4; done"},
                          "env: {SORTIE_STALL_MINUTES: '0.02', SORTIE_GPU_IDLE_MINUTES: '0.02'}");
        const QString id = project.start();
        QTRY_COMPARE_WITH_TIMEOUT(alertsOf(id), (QStringList{"gpu_idle", "nan_loss", "stalled"}), timeout);
        setGpus("0, GPU-aa, 15360, 3, 90, 30, 60, Tesla T4\n");
        m_scratch.write("wake", "");
        QTRY_COMPARE_WITH_TIMEOUT(alertsOf(id), QStringList{"nan_loss"}, timeout);
        QCOMPARE(askAboutJob("cancel", id)["progress"], 0.5);
    }
};

QTEST_GUILESS_MAIN(TestGpus)
#include "tst_gpus.moc"
