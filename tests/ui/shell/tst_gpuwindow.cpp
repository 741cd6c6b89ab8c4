#include "jobs/context.h"
#include "runningapp.h"
#include "targets/targets.h"

#include <QComboBox>
#include <QSpinBox>

using namespace sortie;
using namespace sortie::test;

/// What the launch dialog says and offers about GPUs, against a mock of nvidia-smi.
class TestGpuWindow : public QObject {
    Q_OBJECT

    const QByteArray m_path = qgetenv("PATH");
    std::optional<Scratch> m_scratch;
    std::optional<RunningApp> m_app;

    Project projectAskingFor(const QByteArray &accelerators) const
    {
        const Project project(*m_scratch, "birds");
        project.setScript({R"(echo "${{ params.width }} on [$CUDA_VISIBLE_DEVICES]")"},
                          "params: {width: 16}\nresources: {accelerators: " + accelerators + "}");
        return project;
    }

    void review(const Project &project)
    {
        m_app.emplace();
        dropFiles(m_app->window(), {project.path()});
        m_app->click("launch");
    }

private slots:
    void init()
    {
        m_scratch.emplace();
        m_scratch->write("tools/gpus.csv", "0, GPU-aa, 15360, 3, 0, 30, 9, Tesla T4\n");
        QVERIFY(QFile::copy(sourcePath("tests/support/nvidia-smi"), m_scratch->path("tools/nvidia-smi")));
        qputenv("PATH", m_scratch->path("tools").toUtf8() + ':' + m_path);
        qunsetenv("CUDA_VISIBLE_DEVICES");
    }

    void cleanup() { m_app.reset(); }

    void tooFewGpusLeadToASmokeTest()
    {
        review(projectAskingFor("T4:2"));
        QWidget *refusal = m_app->await("launchRefusal");
        VERIFY_CONTAINS(m_app->textOf("launchRefusal"), "asks for 2 GPUs, and this machine has 1");
        QVERIFY(!child(m_app->await("launchDialog"), "dialogAccept")->isEnabled());
        screenshot(m_app->await("launchDialog"), "gpus-refused");
        click(refusal, "bannerAction");
        VERIFY_CONTAINS(m_app->await<QComboBox>("launchGpus")->currentText(), "smoke test");
        m_app->click("dialogAccept");
        m_app->await("runAgain");
        QCOMPARE(logOf(newestJob()["id"].toString()), "16 on []\n");
    }

    void anotherModelIsAQuestion()
    {
        review(projectAskingFor("A100"));
        m_app->await("dialogAccept");
        VERIFY_CONTAINS(m_app->textOf("launchWarnings"), "asks for A100, and this machine has T4");
        screenshot(m_app->await("launchDialog"), "gpus-question");
        m_app->confirming([this] { m_app->click("dialogAccept"); });
        m_app->await("runAgain");
        const QString first = newestJob()["id"].toString();
        QCOMPARE(logOf(first), "16 on [0]\n");

        m_app->confirming([this] { m_app->choose("repeatJob"); });
        QTRY_VERIFY_WITH_TIMEOUT(newestJob()["id"] != first, timeout);
        QTRY_COMPARE_WITH_TIMEOUT(logOf(newestJob()["id"].toString()), "16 on [0]\n", timeout);
    }

    void sweepIsOfferedAShare()
    {
        const Project project = projectAskingFor("auto");
        VERIFY_STATUS(project.run(), 0);
        const auto context = targets::openContext(nullptr);
        VERIFY_OK(context);
        const store::Store &store = (*context)->store();
        store::Job measured = *store.job(newestJob()["id"].toString());
        measured.id = "measured";
        measured.request.id = "measured";
        measured.status.peakGpuMemoryMib = 3072;
        VERIFY_OK(store.addJob(measured));
        VERIFY_OK(store.markJournalCopied(measured.id));

        review(project);
        QTest::keyClick(m_app->await("sweepSwitch"), Qt::Key_Space);
        m_app->type("sweep.width", "16, 32, 64, 128");
        QWidget *proposal = m_app->await("sweepShare");
        VERIFY_CONTAINS(m_app->textOf("sweepShare"), "so 4 trials fit");
        screenshot(m_app->await("launchDialog"), "gpus-share");
        click(proposal, "bannerAction");
        QCOMPARE(m_app->await<QSpinBox>("sweepParallel")->value(), 4);
        QCOMPARE(m_app->await<QComboBox>("launchGpus")->currentText(), "25% of a GPU");
        m_app->click("dialogAccept");
        const auto isDone = [](const store::Job &job) {
            return job.request.gpu.share == 0.25 && job.isFinished();
        };
        QTRY_COMPARE_WITH_TIMEOUT(std::ranges::count_if(*store.jobs(), isDone), 4, timeout);
    }
};

QTEST_MAIN(TestGpuWindow)
#include "tst_gpuwindow.moc"
