#include "jobs/bucketmodel.h"
#include "jobs/highlights.h"
#include "metrics/journal.h"
#include "platform/files.h"
#include "store/localfiles.h"
#include "store/tables.h"
#include "testsupport.h"
#include "versions/files.h"
#include "versions/mainweights.h"
#include "versions/registry.h"
#include "versions/scores.h"

#include <QTest>

using namespace sortie;
using namespace sortie::test;

namespace {

using Logs = QMap<QString, QByteArray>;

const QByteArray yoloLog =
    "epoch,train/box_loss,metrics/mAP50(B),metrics/mAP50-95(B)\n1,3,0.9,0.49\n2,2,0.6,0.5\n3,1,0.4,0.3\n";
const QByteArray kerasLog =
    "epoch,loss,val_accuracy,val_loss\n0,3,0.5,0.9\n1,2,0.6,0.2\n2,1,0.7,0.4\n3,0.5,0.65,0.6\n";
const QByteArray lightningLog = "epoch,step,loss,val_loss\n0,99,3,0.9\n1,199,2,0.104\n2,299,1,0.5\n";
const QByteArray slashedLightningLog =
    "epoch,step,test/acc,train/loss,val/acc,val/acc_best,val/loss\n"
    "0,1,,,0.1,0.1,2\n0,1,,3,,,\n1,3,,,0.6,0.6,1.5\n1,3,,2,,,\n2,5,,,0.4,0.6,1\n2,5,,1,,,\n3,6,0.5,,,,\n";
const QByteArray trainerState = R"({"best_model_checkpoint": "/work/out/checkpoint-10", "log_history": [
    {"step": 5, "eval_loss": 0.1, "eval_f1": 0.5, "x": NaN}, {"step": 10, "eval_loss": 0.2, "eval_f1": 0.4},
    {"step": 15, "eval_loss": 0.3, "eval_f1": 0.3}]})";

/// Each file that is no log holds its own path.
QStringList write(const Scratch &scratch, const QString &folder, const QString &names, const Logs &logs)
{
    QStringList paths = names.split(' ') + logs.keys();
    for (const QString &path : std::as_const(paths))
        scratch.write(folder + '/' + path, logs.value(path, path.toUtf8()));
    return paths;
}

versions::Version versionOf(const Scratch &scratch, const QStringList &paths, double savedAt = 0)
{
    versions::RunLogs run(paths, scratch.path("run"));
    versions::Version version{.id = "job", .weights = versions::mainWeights(run)};
    version.files = versions::describeFiles(scratch.path("run"), paths, {}).valueOr({});
    versions::takeScores(version, run, savedAt);
    return version;
}

} // namespace

/// Which file is the model, and which values of the curves are its own.
class TestModelChoice : public QObject {
    Q_OBJECT

private slots:
    void byName_data()
    {
        QTest::addColumn<QString>("files");
        QTest::addColumn<QString>("model");
        const auto add = [](const QString &model, const QString &others) {
            QTest::newRow(qPrintable(model + ' ' + others)) << (model + ' ' + others).trimmed() << model;
        };
        add("w/best.pt", "w/last.pt w/best.onnx w/epoch10.pt yolo11n.pt");
        add("epoch10.pt", "epoch9.pt optimizer.pt");
        add("best.ckpt", "embeddings.pt last.pt best_embeddings.pt");
        add("epoch=3-val_loss=0.10.ckpt", "epoch=9-val_loss=0.50.ckpt last.ckpt");
        add("c/epoch_003.ckpt", "c/last.ckpt");
        add("epoch=3-step=400.ckpt", "last.ckpt last-v1.ckpt");
        add("last.ckpt", "epoch_000.ckpt epoch_001.ckpt");
        add("new/last.ckpt", "pretrained/epoch_003.ckpt");
        add("last.pt", "epoch3.pt");
        add("epoch=3-val_acc=0.91.ckpt", "epoch=9-val_acc=0.50.ckpt");
        add("epoch=3-val/loss=0.10.ckpt", "epoch=9-val/loss=0.50.ckpt");
        add("net_ep3_wer_0.12.pth", "net_ep4_wer_0.15.pth");
        add("best/model.safetensors", "last/model.safetensors checkpoint-9/model.safetensors");
        add("model_final.pth", "model_0004999.pth last_checkpoint instances_predictions.pth");
        add("out/adapter_model.safetensors",
            "out/checkpoint-5/adapter_model.safetensors out/checkpoint-5/scheduler.pt");
        add("checkpoint-10/model.safetensors",
            "checkpoint-5/model.safetensors checkpoint-10/rng_state.pth checkpoint-10/optimizer.pt");
        add("pytorch_model-00001-of-00002.bin",
            "pytorch_model-00002-of-00002.bin training_args.bin tokenizer.model");
        add("model.pkl", "scaler.pkl label_encoder.pkl history.pkl");
        add("last.pt", "model.pt2 rank-1/last.pt");
        add("net.tflite", "predictions.npz");
        add("xgb_model.json", "model_config.json");
        add("",
            "results.csv tree.txt loss.png model_summary.txt model.py predictions.npz embeddings.pt tokenizer.model");
    }

    void byName()
    {
        QFETCH(QString, files);
        versions::RunLogs run(files.split(' '));
        QTEST(versions::mainWeights(run), "model");
    }

    void anyFileWillDoWhereThereMustBeAModel()
    {
        versions::RunLogs run({"results.csv", "tree.txt", "plot.png"});
        QCOMPARE(versions::mainWeights(run, true), "tree.txt");
    }

    void scoresAreThoseOfTheKeptCheckpoint_data()
    {
        QTest::addColumn<QString>("files"); // The first is the model.
        QTest::addColumn<Logs>("logs");
        QTest::addColumn<QString>("metric");
        QTest::addColumn<double>("value");
        const auto add = [](const char *row, const char *files, const Logs &logs, const char *metric,
                            double value) { QTest::newRow(row) << files << logs << metric << value; };
        add("Ultralytics", "weights/best.pt weights/last.pt", {{"results.csv", yoloLog}}, "train/box_loss",
            2);
        add("last", "weights/last.pt", {{"results.csv", yoloLog}}, "train/box_loss", 1);
        add("YOLOv5", "weights/best.pt",
            {{"results.csv", "epoch,metrics/mAP_0.5,metrics/mAP_0.5:0.95\n0,0.9,0.49\n1,0.6,0.5\n"}},
            "metrics/mAP_0.5", 0.9);
        add("boxes and masks", "best.pt",
            {{"results.csv",
              "epoch,metrics/mAP50-95(B),metrics/mAP50-95(M)\n1,0.5,0.1\n2,0.4,0.4\n3,0.1,0.5\n"}},
            "metrics/mAP50-95(B)", 0.4);
        add("second run", "train2/weights/best.pt train/weights/best.pt",
            {{"train/results.csv", yoloLog},
             {"train2/results.csv", "epoch,metrics/mAP50-95(B)\n1,0.8\n2,0.7\n"}},
            "metrics/mAP50-95(B)", 0.8);
        add("Lightning", "epoch=1-step=200.ckpt last.ckpt", {{"metrics.csv", lightningLog}}, "loss", 2);
        const Logs slashed{{"csv/version_0/metrics.csv", slashedLightningLog}};
        add("Lightning's kept epoch", "c/epoch_001.ckpt c/last.ckpt", slashed, "val/acc", 0.6);
        add("kept by another metric", "c/epoch_000.ckpt c/last.ckpt", slashed, "val/acc", 0.1);
        add("kept with its step", "c/epoch=0-step=2.ckpt c/last.ckpt", slashed, "train/loss", 3);
        add("every epoch", "epoch_001.ckpt epoch_000.ckpt epoch_002.ckpt last.ckpt", slashed, "val/loss",
            1.5);
        add("every epoch, no validation", "last.ckpt epoch_000.ckpt epoch_001.ckpt",
            {{"metrics.csv", "epoch,step,loss\n0,9,1\n1,19,2\n"}}, "loss", 2);
        add("Lightning's score", "epoch=1-val_loss=0.10.ckpt", {{"metrics.csv", lightningLog}}, "val_loss",
            0.104);
        add("Keras's monitor", "best.keras", {{"history.csv", kerasLog}}, "val_accuracy", 0.6);
        add("named monitor", "best_acc.pt", {{"history.csv", kerasLog}}, "val_loss", 0.4);
        add("Keras's epochs", "ckpt-03.keras ckpt-04.keras ckpt-02.keras", {{"history.csv", kerasLog}},
            "loss", 1);
        add("unnamed score", "weights.02-0.20.h5", {{"history.csv", kerasLog}}, "loss", 2);
        add("saved at the end", "model.keras", {{"history.csv", kerasLog}}, "loss", 0.5);
        add("training loss only", "epoch2.pt epoch1.pt", {{"log.csv", "epoch,loss\n1,1\n2,2\n"}}, "loss", 2);
        const Logs state{{"out/checkpoint-15/trainer_state.json", trainerState}};
        add("Hugging Face", "out/checkpoint-10/model.safetensors out/checkpoint-15/model.safetensors", state,
            "eval_loss", 0.2);
        add("its export", "out/model.safetensors out/checkpoint-15/model.safetensors", state, "eval_loss",
            0.2);
        Logs ofTheLast = state;
        ofTheLast["out/checkpoint-15/model.safetensors"] = "out/model.safetensors";
        add("its export of the last", "out/model.safetensors", ofTheLast, "eval_loss", 0.3);
    }

    void scoresAreThoseOfTheKeptCheckpoint()
    {
        QFETCH(QString, files);
        QFETCH(Logs, logs);
        QFETCH(QString, metric);
        const Scratch scratch;
        const versions::Version version = versionOf(scratch, write(scratch, "run", files, logs));
        QCOMPARE(version.weights, files.section(' ', 0, 0));
        QTEST(version.metrics.value(metric), "value");
        QCOMPARE(versions::Version::fromJson(version.toJson()).metricsStep, version.metricsStep);
    }

    void olderUltralyticsWeighsMap50()
    {
        const Scratch scratch;
        const std::string folder = versions::Version{.id = "job"}.folder().toStdString();
        VERIFY_OK(makeFolders(folder));
        VERIFY_OK(replaceFile(folder + "/origin.json",
                              R"({"packages": [{"name": "ultralytics", "version": "8.3.40"}]})"));
        QCOMPARE(versionOf(scratch, write(scratch, "run", "best.pt", {{"results.csv", yoloLog}})).metricsStep,
                 1);
    }

    void theTimeOfAFileTellsItsEpoch()
    {
        const Scratch scratch;
        const metrics::Batch batch{
            .series = {{"val_loss", {{1, 0.5, 1000}, {2, 0.2, 1060}, {3, 0.4, 1120}}}}};
        const QString journal =
            scratch.write("metrics.bin", QByteArray::fromStdString(metrics::encode(batch)));
        for (const auto &[savedAt, loss] : {std::pair(1061.0, 0.2), std::pair(1125.0, 0.4)}) {
            versions::RunLogs run({"model.pt"}, QString(), journal);
            versions::Version version{.weights = "model.pt"};
            versions::takeScores(version, run, savedAt);
            QCOMPARE(version.metrics["val_loss"], loss);
        }
    }

    void aBucketFollowsTheSameRule()
    {
        std::vector<protocol::StoredObject> objects;
        for (const char *name :
             {"10/model.safetensors", "15/model.safetensors", "15/scheduler.pt", "15/trainer_state.json"})
            objects.push_back({.key = std::string("run/checkpoint-") + name});
        const auto download = [](const std::vector<protocol::WantedObject> &logs) {
            QCOMPARE(logs.size(), 1U);
            VERIFY_OK(makeFolders(parentOf(logs[0].path)));
            VERIFY_OK(replaceFile(logs[0].path, trainerState.toStdString()));
        };
        QCOMPARE(
            jobs::modelAmong({"bucket", "run/"}, objects, download).value_or(protocol::StoredObject()).key,
            "run/checkpoint-10/model.safetensors");
    }

    void plotsAreNoSamples()
    {
        const Scratch scratch;
        const QString folder = jobs::outputsFolder("job");
        const auto add = [&](const QString &path) {
            VERIFY_OK(makeFolders(parentOf((folder + '/' + path).toStdString())));
            VERIFY_OK(replaceFile((folder + '/' + path).toStdString(), "x"));
        };
        for (const char *path : {"results.png", "samples/cat.jpg", "samples/loss.png", "train_batch0.jpg"})
            add(path);
        QCOMPARE(jobs::sampleImages("job"), QStringList{folder + "/samples/cat.jpg"});
        QCOMPARE(jobs::outputImages("job").size(), 4);
        QCOMPARE(jobs::outputImages("job").first(), folder + "/samples/cat.jpg");
        QVERIFY(!jobs::hasWeights("job"));
        add("model.keras");
        QCOMPARE(jobs::outputImages("job"), jobs::sampleImages("job"));
    }

    void numbersGoOnAfterAKillOrWithoutACounter()
    {
        const Scratch scratch;
        const auto store = store::Store::open();
        const auto insert = [&](const QString &id) {
            logIfFailed(versions::insert(*store, {.id = id, .project = "p"},
                                         [](auto &) { return Result<void>(); }, {}));
            return versions::withId(*store, id)->value_or(versions::Version()).number;
        };
        const auto database = store::openDatabase();
        QCOMPARE(insert("a"), 1);
        QCOMPARE(insert("b"), 2);
        VERIFY_OK((*database)->query("UPDATE records SET body = ? WHERE kind = 'version-counter'",
                                     {"{\"number\": 3, \"version\": \"killed\"}"}));
        QCOMPARE(insert("c"), 3);
        VERIFY_OK((*database)->query("DELETE FROM records WHERE kind = 'version-counter'"));
        QCOMPARE(insert("d"), 4);
    }
};

QTEST_GUILESS_MAIN(TestModelChoice)
#include "tst_modelchoice.moc"
