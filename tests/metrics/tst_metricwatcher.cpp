#include "append.h"
#include "describe.h"
#include "eventfile.h"
#include "metrics/journal.h"
#include "metrics/names.h"
#include "metrics/watcher.h"
#include "testsupport.h"

#include <QTest>

using namespace sortie;
using test::scalarRecord;

class TestMetricWatcher : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Scratch> m_scratch;
    std::unique_ptr<metrics::Watcher> m_watcher;
    metrics::Store m_store;

    void start()
    {
        QDir().mkpath(m_scratch->path("job"));
        m_watcher = std::make_unique<metrics::Watcher>(m_scratch->path("job").toStdString(),
                                                       m_scratch->path("own.jsonl").toStdString());
    }

    void append(const QString &path, const std::string &bytes)
    {
        test::append(m_scratch->path("job/" + path), bytes);
    }

    /// In place, as a trainer does.
    void rewrite(const QString &path, const std::string &bytes)
    {
        QVERIFY(QFile::resize(m_scratch->path("job/" + path), 0));
        append(path, bytes);
    }

    /// By way of the journal, as in the agent.
    void keep(const metrics::Batch &batch)
    {
        VERIFY_OK(metrics::Decoder().feed(encode(batch),
                                          [this](const metrics::Batch &read) { m_store.add(read); }));
    }

    QString poll()
    {
        keep(m_watcher->poll());
        return test::describe(m_store);
    }

    QString finish()
    {
        m_watcher->finish([this](const metrics::Batch &batch) { keep(batch); });
        return test::describe(m_store);
    }

private slots:
    void init()
    {
        m_scratch = std::make_unique<test::Scratch>();
        m_store = {};
    }

    void waitsForHalfWrittenLines()
    {
        start();
        append("runs/a/results.csv", "epoch,loss\n1,0.5\n2,0.2");
        QCOMPARE(poll(), "loss 1:0.5");
        append("runs/a/results.csv", "5\n3,0.125");
        QCOMPARE(poll(), "loss 1:0.5 2:0.25");
        QCOMPARE(finish(), "loss 1:0.5 2:0.25 3:0.125");
        QCOMPARE(test::warningsOf(m_store), "");
        QVERIFY(m_store.startTime() > 1.6e9);
    }

    void readsItsOwnFile()
    {
        start();
        test::append(m_scratch->path("own.jsonl"), "{\"step\": 4, \"reward\": 2}\n");
        QCOMPARE(poll(), "reward 4:2");
    }

    void ignoresEarlierRuns()
    {
        append("old/results.csv", "epoch,old_loss\n1,9\n");
        append("resumed/results.csv", "epoch,loss\n1,9\n");
        append("again/log.csv", "epoch,acc\n1,9\n");
        start();
        append("resumed/results.csv", "2,1\n");
        rewrite("again/log.csv", "epoch,acc\n1,9\n");
        QCOMPARE(finish(), "acc 1:9 | loss 2:1");
    }

    void ignoresDataAndLinks()
    {
        start();
        append("data/payments.csv", "step,amount\n1,100\n");
        m_scratch->write("outside/results.csv", "epoch,loss\n1,9\n");
        QVERIFY(QFile::link(m_scratch->path("outside"), m_scratch->path("job/linked")));
        QVERIFY(QFile::link(m_scratch->path("outside/results.csv"), m_scratch->path("job/results.csv")));
        QVERIFY(QFile::link(".", m_scratch->path("job/self")));
        QCOMPARE(finish(), "");
    }

    void takesEachPointOfARewrittenFileOnce()
    {
        start();
        append("metrics.csv", "loss,step\n3,1\n");
        poll();
        rewrite("metrics.csv", "");
        poll();
        append("metrics.csv", "loss,step,val_loss\n3,1,\n2,2,\n,2,5\n");
        QCOMPARE(poll(), "loss 1:3 2:2 | val_loss 2:5");
        rewrite("metrics.csv", "loss,step,val_loss\n7,1,\n6,2,\n5,3,\n4,4,\n");
        QCOMPARE(finish(), "loss 1:3 2:2 1:7 2:6 3:5 4:4 | val_loss 2:5");
    }

    void joinsATrainersCheckpoints()
    {
        const std::string opening = "{\"log_history\": [{\"step\": 5, \"loss\": 2}";
        start();
        append("out/checkpoint-5/trainer_state.json", opening);
        QCOMPARE(poll(), "");
        append("out/checkpoint-5/trainer_state.json", "]}");
        QCOMPARE(poll(), "loss 5:2");
        append("out/checkpoint-10/trainer_state.json", opening + ", {\"step\": 10, \"loss\": 1}]}");
        append("out/trainer_state.json",
               opening + ", {\"step\": 10, \"loss\": 1}, {\"step\": 10, \"flos\": 8}]}");
        append("out/runs/x/events.out.tfevents.1", scalarRecord("train/loss", 5, 2));
        QCOMPARE(finish(), "loss 5:2 10:1 | flos 10:8");
    }

    void doesNotDoubleTwinLogs()
    {
        start();
        append("run/events.out.tfevents.1", scalarRecord("train/loss", 1, 0.5) + scalarRecord("extra", 1, 1));
        poll();
        append("run/results.csv", "epoch,train/loss,val/loss\n1,0.50001,0.3\n");
        append("run/events.out.tfevents.1", scalarRecord("val/loss", 1, 0.3F));
        QCOMPARE(finish(), "train/loss 1:0.5 | extra 1:1 | val/loss 1:0.3");
    }

    void prefersYolosTable()
    {
        start();
        append("runs/train/args.yaml", "x");
        append("runs/train/weights/last.pt", "x");
        append("runs/train/events.out.tfevents.1", scalarRecord("train/loss", 1, 0.1F));
        QCOMPARE(poll(), "");
        append("runs/train/results.csv", "epoch,train/loss\n1,0.1\n");
        QCOMPARE(finish(), "train/loss 1:0.1");
    }

    void keepsSeparateRunsApart()
    {
        start();
        append("a/metrics.csv", "step,acc\n1,1\n");
        append("b/metrics.csv", "step,acc\n1,1\n");
        append("tb/train/events.out.tfevents.1", scalarRecord("loss", 1, 4));
        append("tb/train/events.out.tfevents.2", scalarRecord("loss", 2, 3));
        append("tb/validation/events.out.tfevents.1", scalarRecord("loss", 1, 5));
        QCOMPARE(finish(), "acc 1:1 | acc (b) 1:1 | loss 1:4 2:3 | validation/loss 1:5");
    }

    void namesTheCurvesOfAddScalars()
    {
        start();
        append("tb/Loss_all_train/events.out.tfevents.1", scalarRecord("Loss/all", 1, 4));
        append("tb/Loss_all_val/events.out.tfevents.1", scalarRecord("Loss/all", 1, 5));
        QCOMPARE(finish(), "Loss/all/train 1:4 | Loss/all/val 1:5");
    }

    void outputGivesWayToAFile()
    {
        start();
        m_watcher->feedOutput("step=1 lo");
        m_watcher->feedOutput("ss=0.75\r\nstep=2 loss=0.");
        QCOMPARE(poll(), "loss 1:0.75");
        append("history.csv", "epoch,loss\n0,0.5\n");
        poll();
        m_watcher->feedOutput("1\n");
        QCOMPARE(finish(), "loss 0:0.5");
    }

    void reportsADivergedLoss()
    {
        start();
        append("log.csv", "step,train/loss,val/loss\n1,1,nan\n");
        QVERIFY(!m_watcher->poll().divergedLoss());
        append("log.csv", "2,nan,1\n");
        QVERIFY(m_watcher->poll().divergedLoss() == "train/loss");
    }

    void findsALogDeepInALargeTree()
    {
        for (int i = 0; i < 600; ++i)
            QDir().mkpath(m_scratch->path(QString("job/data/%1/images").arg(i)));
        start();
        for (int i = 0; i < 20; ++i)
            poll();
        append("data/599/images/results.csv", "epoch,loss\n1,1\n");
        for (int i = 0; i < 40; ++i)
            poll();
        QCOMPARE(poll(), "loss 1:1");
    }

    void aDatasetOfTablesLeavesRoomForTheJobsOwn()
    {
        for (int index = 0; index < 1200; ++index)
            append(QString("data/%1.csv").arg(index), "x,y\n1,2\n");
        start();
        poll();
        append("out/mine.csv", "epoch,loss\n0,2\n1,1\n");
        m_watcher->finish([this](const metrics::Batch &batch) { keep(batch); });
        VERIFY_CONTAINS(test::describe(m_store), "loss");
    }

    void saysWhenThereAreTooManyLogs()
    {
        start();
        for (int index = 0; index < 4100; ++index)
            append(QString("%1/metrics.csv").arg(index), "");
        QStringList warnings;
        m_watcher->finish([&](const metrics::Batch &batch) {
            for (const Message &warning : batch.warnings)
                warnings.append(QString::fromStdString(warning.english()));
        });
        QCOMPARE(warnings.filter("4,000 logs").size(), 1);
    }

    void givesABacklogInBoundedBatches()
    {
        start();
        std::string table = "step,loss\n";
        for (int step = 0; step < 200'000; ++step)
            table += std::to_string(step) + ",1\n";
        append("log.csv", table);
        keep(m_watcher->poll());
        QVERIFY(m_watcher->hasMore() && m_store.pointCount() < 60'000);
        finish();
        QCOMPARE(m_store.pointCount(), 200'000U);
        QCOMPARE(m_store.series()[0].current().size(), 1U);
    }

    void holdsTheLimitOnSeries()
    {
        start();
        std::string lines;
        for (int i = 0; i < 10'050; ++i)
            lines += "{\"step\": 1, \"m" + std::to_string(i) + "\": 1}\n";
        append("metrics.json", lines);
        finish();
        QCOMPARE(m_store.series().size(), 10'000U);
        VERIFY_CONTAINS(test::warningsOf(m_store), "10,000 series");
    }

    void knowsLogsByName()
    {
        for (const char *path : {"runs/a/results.csv", "x/events.out.tfevents.1.h", "metrics.json",
                                 "training_log.csv", "checkpoint-5/trainer_state.json"})
            QVERIFY2(metrics::isMetricFile(path), path);
        for (const char *path : {"data/train.csv", "results/best.pt", "config.json", "train.jsonl"})
            QVERIFY2(!metrics::isMetricFile(path), path);
    }
};

QTEST_GUILESS_MAIN(TestMetricWatcher)
#include "tst_metricwatcher.moc"
