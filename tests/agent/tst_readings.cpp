#include "agent/machine/nvidiasmi.h"
#include "agent/run/ending.h"
#include "agent/run/progress.h"

#include <QTest>

using namespace sortie::agent;

/// What the agent makes of other programs' output.
class TestReadings : public QObject {
    Q_OBJECT

private slots:
    void progress_data()
    {
        QTest::addColumn<QByteArray>("output");
        QTest::addColumn<double>("fraction");
        QTest::newRow("keras") << QByteArray("Epoch 3/10\n12/50 [====>....] - loss: 1.2") << 0.2;
        QTest::newRow("brackets") << QByteArray("Epoch [6/10], Step [1/600], Loss: 0.3\n") << 0.5;
        QTest::newRow("ultralytics")
            << QByteArray(
                   "\033[K       3/10         0G      1.2        16        128: 50% ━━━━━━────── 6/12 2.1it/s")
            << 0.25;
        QTest::newRow("yolov5 counts from 0")
            << QByteArray("        1/3         0G    0.04        182        320:  50%|█████     | 4/8")
            << 0.375;
        QTest::newRow("bare bar") << QByteArray(" 10%|█ | 1/10\r 40%|████ | 4/10 [00:04<00:06]") << 0.4;
        QTest::newRow("download") << QByteArray("model.bin:  40%|████ | 4M/10M") << -2.0;
        QTest::newRow("date") << QByteArray("12/25 starting\n") << -2.0;
    }

    void progress()
    {
        QFETCH(QByteArray, output);
        bool countsEpochs = false;
        QTEST(readProgress(output.toStdString(), countsEpochs).value_or(Progress{-2}).fraction, "fraction");
    }

    void trainersOwnEstimate()
    {
        bool countsEpochs = false;
        QCOMPARE(readProgress("d2.utils.events]:  eta: 0:01:05  iter: 19  total_loss: 2\n", countsEpochs)
                     ->secondsLeft,
                 65);
        QCOMPARE(readProgress(" eta: 2 days, 1:00:00  iter: 39\n", countsEpochs)->secondsLeft, 49 * 3600);
    }

    void gpuLines()
    {
        const auto gpu =
            parseGpu("1, GPU-5d, 81559, [N/A], [Not Supported], 33, 71.50, NVIDIA H100 80GB HBM3");
        QCOMPARE(gpu->name, "NVIDIA H100 80GB HBM3");
        QCOMPARE(gpu->usePercent, -1);
        QCOMPARE(gpu->watts, 71.5);
        QVERIFY(!gpu->busy && isVisible(*gpu, "0, 1") && isVisible(*gpu, "GPU-5") && !isVisible(*gpu, "") &&
                !isVisible(*gpu, "10"));
        QVERIFY(!parseGpu("No devices were found"));
    }

    void killIsBlamedOnMemoryOnlyWithEvidence()
    {
        QCOMPARE(diagnose("run", 137, "", true).reason, "out_of_memory");
        QCOMPARE(
            diagnose("run", 1, "RuntimeError: DataLoader worker (pid 9) is killed by signal: Killed.", true)
                .reason,
            "out_of_memory");
        QCOMPARE(diagnose("run", 137, "", false).reason, "killed");
        QCOMPARE(diagnose("run", 1, "ValueError", true).reason, "run_failed");
    }
};

QTEST_GUILESS_MAIN(TestReadings)
#include "tst_readings.moc"
