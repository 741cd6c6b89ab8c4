#include "jobtestsupport.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

using namespace sortie::test;

/// Sharing and watching GPUs, against a stand-in for nvidia-smi.
class TestGpus : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    void setGpus(const QByteArray &lines) const { m_scratch.write("tools/gpus.csv", lines); }

    static QStringList alarmsOf(const QString &id)
    {
        QStringList kinds;
        for (const QJsonValue alarm : askAboutJob("show", id)["alarms"].toArray())
            kinds.append(alarm["kind"].toString());
        kinds.sort();
        return kinds;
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
        setGpus(
            "0, GPU-aa, 15360, 3, 97, 61, 68.25, Tesla T4\n1, GPU-bb, 15360, 3, [N/A], 40, [N/A], Tesla T4\n"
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
        QTRY_COMPARE_WITH_TIMEOUT(logOf(first), "gpus 0\n", patience);
        const QString wide = start("wide", 2);
        QTRY_COMPARE_WITH_TIMEOUT(askAboutJob("show", wide)["reason"], "waiting_for_gpu", patience);
        const QString late = start("late", 1); // GPU 1 is free, but the wide job was there before.
        QTRY_COMPARE_WITH_TIMEOUT(askAboutJob("show", late)["state"], "queued", patience);
        const QString impatient = start("never", 1);
        QCOMPARE(askAboutJob("cancel", impatient)["state"], "cancelled");

        m_scratch.write("first", "");
        QTRY_COMPARE_WITH_TIMEOUT(logOf(wide), "gpus 0,1\n", patience);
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

    void shortfallIsAWarning()
    {
        const Project project(m_scratch, "short");
        project.setScript({"echo ran"}, "resources: {accelerators: {name: [H100]}}");
        const Outcome outcome = project.run();
        QCOMPARE(outcome.out, "ran\n");
        VERIFY_CONTAINS(outcome.err, "H100");
    }

    void healthIsRecorded()
    {
        const Project project(m_scratch, "health");
        project.setScript({"sleep 1000"}, "resources: {accelerators: {n_accelerators: 2}}");
        const QString id = project.start();
        const auto series = [&] {
            return runSortie({"job", "metrics", id, "--system", "--json"}).json()["series"].toObject();
        };
        QTRY_VERIFY_WITH_TIMEOUT(series().contains("GPU temperature in °C (GPU 1)"), patience);
        QCOMPARE(series().value("GPU power in W (GPU 0)")[0][1], 68.25);
        QCOMPARE(series().keys(),
                 (QStringList{"CPU use in %", "Free disk in GB", "GPU memory in GB (GPU 0)",
                              "GPU memory in GB (GPU 1)", "GPU power in W (GPU 0)",
                              "GPU temperature in °C (GPU 0)", "GPU temperature in °C (GPU 1)",
                              "GPU use in % (GPU 0)", "Memory use in GB"}));
        QCOMPARE(askAboutJob("cancel", id)["gpus"].toArray().size(), 2);
    }

    void alarmsComeAndGo()
    {
        setGpus("0, GPU-aa, 15360, 3, 0, 30, 9.5, Tesla T4\n");
        const Project project(m_scratch, "alarms");
        project.setScript({R"(echo '{"step": 1, "loss": NaN}' >> "$SORTIE_METRICS")",
                           waitForFile(m_scratch.path("wake")), "while sleep 0.1; do echo Epoch 3/4; done"},
                          "env: {SORTIE_STALL_MINUTES: '0.02', SORTIE_GPU_IDLE_MINUTES: '0.02'}");
        const QString id = project.start();
        QTRY_COMPARE_WITH_TIMEOUT(alarmsOf(id), (QStringList{"gpu_idle", "nan_loss", "stalled"}), patience);
        setGpus("0, GPU-aa, 15360, 3, 90, 30, 60, Tesla T4\n");
        m_scratch.write("wake", "");
        QTRY_COMPARE_WITH_TIMEOUT(alarmsOf(id), QStringList{"nan_loss"}, patience);
        QCOMPARE(askAboutJob("cancel", id)["progress"], 0.5);
    }
};

QTEST_GUILESS_MAIN(TestGpus)
#include "tst_gpus.moc"
