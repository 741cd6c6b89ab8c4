#include "jobtestsupport.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

using namespace sortie::test;

/// Advice from the real agent, against a mock nvidia-smi.
class TestAdvice : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    static QStringList kindsOf(const QJsonValue &job)
    {
        QStringList kinds;
        for (const QJsonValue advice : job["advice"].toArray())
            kinds.append(advice["kind"].toString());
        return kinds;
    }

    void setCard(int usedMib, int usePercent) const
    {
        m_scratch.write("tools/cards.csv",
                        QString("0, GPU-aa, 81559, %1, %2, 40, 120.50, NVIDIA H100 80GB HBM3\n")
                            .arg(usedMib)
                            .arg(usePercent)
                            .toUtf8());
    }

private slots:
    void initTestCase()
    {
        setCard(0, 0);
        QVERIFY(QFile::copy(sourcePath("tests/integration/advice-nvidia-smi.sh"),
                            m_scratch.path("tools/nvidia-smi")));
        qputenv("PATH", m_scratch.path("tools").toUtf8() + ':' + qgetenv("PATH"));
        qunsetenv("CUDA_VISIBLE_DEVICES");
    }

    void init()
    {
        setCard(0, 0);
        m_scratch.write("tools/processes.csv", "");
        m_scratch.write("tools/health.csv",
                        "GPU-aa, 00000000:3B:00.0, 0x0000000000000004, 1410, 1980, 700.00, 700.00, 0\n");
    }

    void adviceFollowsTheJobsOwnProcesses()
    {
        const Project project(m_scratch, "slow");
        project.setScript(
            {"echo $$", "until [ -e '" + m_scratch.path("gpu") + "' ]; do :; done",
             waitForFile(m_scratch.path("end"))},
            "resources: {accelerators: {n_accelerators: 1}}\nenv: {SORTIE_ADVICE_MINUTES: '0.05'}");
        const QString id = project.start();
        QTRY_COMPARE_WITH_TIMEOUT(kindsOf(askAboutJob("show", id)), QStringList{"on_cpu"}, timeout);

        m_scratch.write("gpu", "");
        m_scratch.write("tools/processes.csv",
                        "GPU-aa, " + logOf(id).trimmed() + ", 3072\nGPU-aa, 1, 20000\n");
        setCard(23100, 20);
        const QStringList earned{"data_bound", "memory_unused"};
        QTRY_COMPARE_WITH_TIMEOUT(kindsOf(askAboutJob("show", id)), earned, timeout);

        m_scratch.write("end", "");
        const QJsonObject ended = askAboutJob("wait", id);
        QCOMPARE(ended["state"], "succeeded");
        QCOMPARE(ended["peak_gpu_memory_mib"], 3072);
        QCOMPARE(ended["gpu_memory_mib"], 81559);
        QCOMPARE(kindsOf(newestJob()), earned);
        VERIFY_CONTAINS(runSortie({"job", "show", id}).out, "at most 3 GB of its GPU's 80 GB");
    }

    void faultIsNamedHoweverShortTheJob()
    {
        m_scratch.write("tools/health.csv",
                        "GPU-aa, 00000000:3B:00.0, 0x0000000000000000, 1980, 1980, 700.00, 700.00, 2\n");
        const Project project(m_scratch, "faulty");
        project.setScript(
            {"until grep -q gpu_faulty \"${SORTIE_METRICS%/*}/status.json\"; do sleep 0.2; done"},
            "resources: {accelerators: {n_accelerators: 1}}");
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.err.count("advice: GPU 0 is faulty"), 1);
    }
};

QTEST_GUILESS_MAIN(TestAdvice)
#include "tst_advice.moc"
