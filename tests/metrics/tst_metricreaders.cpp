#include "describe.h"
#include "eventfile.h"
#include "savedtext.h"
#include "testsupport.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace sortie;
using namespace std::string_literals;
using test::bytesOf;
using test::protoField;
using test::scalarRecord;

namespace {

void addLog(const char *name, const char *file, const std::string &bytes, const char *curves,
            const char *warning = "")
{
    QTest::newRow(name) << file << QByteArray::fromStdString(bytes) << curves << warning;
}

std::string tensorRecord(const char *tag, const std::string &tensor, const char *plugin = "scalars")
{
    return test::eventRecord(test::summaryEvent(
        tag, 1, protoField(8, tensor) + protoField(9, protoField(1, protoField(1, plugin)))));
}

void addTables()
{
    addLog("padded", "results.csv", "   epoch,  train/loss\n       0,   0.5\n       1,   nan\n",
           "train/loss 0:0.5 1:NaN");
    addLog("sparse", "metrics.csv", "epoch,step,loss,val\r\n0,9,0.5,\r\n0,9,,-inf",
           "epoch 9:0 9:0 | loss 9:0.5 | val 9:-Infinity");
    addLog("spreadsheet", "a.csv", "\xef\xbb\xbfRun of Monday;\n\"epoch\";\"loss\"\n1;0,5\n;\n",
           "loss 1:0.5");
    addLog("joined and marked", "a.jsonl",
           "\xef\xbb\xbf{\"step\":1,\"acc\":2}\n\xef\xbb\xbf{\"step\":2,\"acc\":3}\n", "acc 1:2 2:3");
    addLog("UTF-16", "a.csv", "\xff\xfes\0t\0e\0p\0\t\0\xe9\0\n\0001\0\t\0002\0"s, "é 1:2");
    addLog("Windows-1252", "a.csv", "step,pr\351cision,dur\351e\n1,2,3\n",
           "pr\uFFFDcision 1:2 | dur\uFFFDe 1:3", "a.csv is not UTF-8");
    addLog("pandas index", "history.csv", ",loss\n0,0.5\n1,0.25\n", "loss 0:0.5 1:0.25");
    addLog("header again", "training.log", "epoch,loss\n0,2\nepoch,acc,loss\n1,0.5,1\n",
           "loss 0:2 1:1 | acc 1:0.5");
    addLog("tensors", "log.csv", "step,loss\n1,\"tensor(0.5, device='cuda:0')\"\n", "loss 1:0.5");
    addLog("short row", "a.csv", "step,a,b\n1,1,2\n2,1\n3,4,5\n", "a 1:1 3:4 | b 1:2 3:5",
           "line 3 has 2 cells");
    addLog("bad cell", "a.csv", "step,a,note\n1,1,x\n2,oops,y\n", "a 1:1", "line 3 has \"oops\"");
    addLog("other digits", "a.csv", "step,loss\n1,０．５\n2,1\n", "loss 2:1", "not a plain number");
    addLog("bad step", "a.csv", "step,a\n1,1\nnan,2\n", "a 1:1", "line 3 has no number");
    addLog("long line", "a.csv", "step,a\n" + std::string(17 << 20, '1') + "\n2,1\n", "a 2:1",
           "limit of 16 MB");
}

void addJson()
{
    addLog("Detectron2", "metrics.json",
           "{\"iteration\": 19, \"loss\": NaN, \"AP\": -Infinity, \"ok\": true}",
           "loss 19:NaN | AP 19:-Infinity");
    addLog("no steps", "x.jsonl", "{\"a\": 1}\n{\"b\": {\"c\": 2}, \"list\": [1]}\n{\"a\": 3}\n",
           "a 0:1 1:3 | b/c 0:2");
    addLog("bad line", "x.jsonl", "{\"step\": 1, \"a\": 1}\n{\"step\": 2, \"a\n{\"step\": 3, \"a\": 3}",
           "a 1:1 3:3", "line 2");
    addLog("deep", "x.jsonl", "{\"a\": 1}\n" + std::string(100000, '['), "a 0:1", "line 2");
    const std::string state =
        "{\"epoch\": 9, \"log_history\": [{\"loss\": 2, \"step\": 5}, {\"eval_loss\": 1, \"step\": 5}], \"x\": {\"y\": 1}}";
    addLog("trainer state", "trainer_state.json", state, "loss 5:2 | eval_loss 5:1");
    addLog("marked state", "trainer_state.json", "\xef\xbb\xbf" + state, "loss 5:2 | eval_loss 5:1");
    addLog("UTF-16 lines", "x.txt",
           test::withMark("{\"step\": 1, \"🙂\": 2}\r\n", QStringConverter::Utf16LE).toStdString(), "🙂 1:2");
    addLog("cut state", "trainer_state.json", state.substr(0, 66), "loss 5:2", "cut off");
}

void addEvents()
{
    const char *file = "events.out.tfevents.1";
    const std::string first = scalarRecord("loss", 1, 0.5);
    const std::string last = scalarRecord("loss", 3, 0.25);
    addLog("simple values", file, first + last, "loss 1:0.5 3:0.25");
    addLog("tensors", file,
           tensorRecord("content", "\x08\x01" + protoField(4, bytesOf(1.5F))) +
               tensorRecord("float", "\x08\x01" + protoField(5, bytesOf(2.5F))) +
               tensorRecord("double", "\x08\x02" + protoField(6, bytesOf(0.1))) +
               tensorRecord("int", "\x08\x09" + protoField(10, "\x07")) +
               tensorRecord("half", "\x08\x13" + protoField(4, "\x00\x3e"s)) +
               tensorRecord("pair", "\x08\x01" + protoField(4, bytesOf(0.1))) +
               tensorRecord("other", "\x08\x01" + protoField(5, bytesOf(2.5F)), "hparams"),
           "content 1:1.5 | float 1:2.5 | double 1:0.1 | int 1:7 | half 1:1.5");
    addLog("numbers that are not packed", file,
           tensorRecord("float", "\x08\x01\x2d" + bytesOf(2.5F)) + tensorRecord("int", "\x08\x03\x38\x07"),
           "float 1:2.5 | int 1:7");
    addLog("no event", file, first + test::eventRecord("\x2a\x7f") + last, "loss 1:0.5 3:0.25",
           "is not an event");
    for (const std::size_t at : {2, 20}) {
        std::string damaged = scalarRecord("loss", 2, 9);
        damaged[at] ^= 1;
        addLog(at == 2 ? "bad length" : "bad event", file, first + damaged + last, "loss 1:0.5 3:0.25",
               "damaged");
    }
    addLog("cut in the middle", file, first + first.substr(0, 20) + last, "loss 1:0.5 3:0.25", "damaged");
    addLog("cut at the end", file, first + last.substr(0, 20), "loss 1:0.5", "cut off");
    addLog("huge record", file, first + test::eventRecord(std::string(17 << 20, 'x')) + last,
           "loss 1:0.5 3:0.25", "16 MB");
}

void addOutput()
{
    const auto add = [](const char *name, const char *output, const char *curves) {
        addLog(name, "out.txt", output, curves);
    };
    add("assignments", "start\nloss=0.12\nloss=nan acc=0.5\n", "loss 0:0.12 1:NaN | acc 1:0.5");
    add("Hugging Face", "{'loss': 0.12, 'learning_rate': '5e-05', 'epoch': 0.5}\n",
        "loss 0.5:0.12 | learning_rate 0.5:5e-05");
    add("words", "step 10: train loss 4.5, val loss 4.25, time 12ms\n",
        "train loss 10:4.5 | val loss 10:4.25");
    add("steps of an epoch",
        "Epoch [1/2], Step [100/100], Loss: 2.5\nEpoch [2/2], Step [50/100], Loss: 1.5\n",
        "Loss 100:2.5 150:1.5");
    add("redrawn bar", "\r1%| [2it/s, loss=3]\r2%| [3it/s, loss=3]\r3%| [2it/s, \x1b[1mloss\x1b[0m=2]",
        "loss 0:3 1:2");
    add("progress in brackets",
        "Train Epoch: 1 [640/900 (71%)]\tLoss: 2\nTrain Epoch: 2 [ 64/900 (7%)]\tLoss: 1\n",
        "Loss 640:2 704:1");
    add("Keras", "1/2 - ETA: 1s - loss: 3\b\b\r2/2 - 1s 9ms/step - loss: 2 - val_loss: 4\n",
        "loss 0:3 1:2 | val_loss 1:4");
    const char *splits =
        "train loss 1:2 2:1 | train acc 1:0.5 2:0.7 | val loss 1:3 2:4 | val acc 1:0.2 2:0.4";
    add("split before the epoch",
        "[train] epoch 1 loss: 2 acc: 0.5\n[val] epoch 1 loss: 3 acc: 0.2\n[train] epoch 2 loss: 1 acc: 0.7\n[val] epoch 2 loss: 4 acc: 0.4\n",
        splits);
    add("splits in one line",
        "Epoch 1 | train: loss=2 acc=0.5 | val: loss=3 acc=0.2\nEpoch 2 | train: loss=1 acc=0.7 | val: loss=4 acc=0.4\n",
        splits);
    add("epoch as a heading",
        "Epoch 1/2\n-----\ntrain loss: 2 acc: 0.5\nval loss: 3 acc: 0.2\n\nEpoch 2/2\ntrain loss: 1 acc: 0.7\nval loss: 4 acc: 0.4\nBest val acc: 0.4\n",
        splits);
    add("split as a heading", "Epoch 1\nloss: 2\nValidation results:\n  loss: 3\n  f1: 0.5\nloss: 1\n",
        "loss 1:2 2:1 | Validation loss 1:3 | Validation f1 1:0.5");
    add("split after the values", "epoch=1 loss=2 phase=train\nepoch=1 loss=3 (val)\n",
        "train loss 1:2 | val loss 1:3");
    add("split after the name", "step 5 loss: train=0.5, val=0.75 lr=0.1\n",
        "train loss 5:0.5 | val loss 5:0.75 | lr 5:0.1");
    add("test set",
        "Train Epoch: 1 [64/90 (71%)]\tLoss: 2\nTest set: Average loss: 0.5, Accuracy: 75/100 (75%)\n",
        "Loss 64:2 | Test loss 64:0.5 | Test Accuracy 64:0.75");
    add("scores alone", "epoch 1 loss=2\nepoch 1 val_accuracy=0.5 f1=0.25\nepoch 2 \x1b[1mWER\x1b[0m: 0.5\n",
        "loss 1:2 | val_accuracy 1:0.5 | f1 1:0.25 | WER 2:0.5");
    add("punctuated names", "epoch 1 mAP@0.5: 0.5 mAP@0.5:0.95: 0.25 mAP50-95=0.2 F1 score: 0.75\n",
        "mAP@0.5 1:0.5 | mAP@0.5:0.95 1:0.25 | mAP50-95 1:0.2 | F1 score 1:0.75");
    add("scores below a split", "train loss: 1\nval loss: 2\n * Acc@1 12.5\nloss: 3\n",
        "train loss 0:1 | val loss 0:2 | val Acc@1 0:12.5 | loss 0:3");
    add("evaluation with a summary",
        "Epoch: [0][ 1/20]\tLoss 7.0e+00 (7.0e+00)\tAcc@1   5.00 (  5.00)\n"
        "Test: [ 1/12]\tTime  0.094 ( 0.094)\tLoss 8.0e+00 (8.0e+00)\tAcc@1  90.00 ( 90.00)\n"
        "Test: [11/12]\tTime  0.094 ( 0.094)\tLoss 6.0e+00 (7.0e+00)\tAcc@1   0.00 ( 45.00)\n"
        " *   Acc@1 40.000 Acc@5 80.000\n"
        "Epoch: [1][ 1/20]\tLoss 2.0e+00 (2.0e+00)\tAcc@1  50.00 ( 50.00)\n"
        "Test: [ 1/12]\tTime  0.094 ( 0.094)\tLoss 9.0e+00 (9.0e+00)\tAcc@1   0.00 (  0.00)\n"
        " *   Acc@1 60.000 Acc@5 100.000\n",
        "Loss 1:7 2:2 | Acc@1 1:5 2:50 | Test Acc@1 1:40 2:60 | Test Acc@5 1:80 2:100");
    add("evaluation to its last batch",
        "Test: [1/2] Loss 8.0 (8.0) Acc@1 90.0 (90.0)\nTest: [2/2] Loss 6.0 (7.0) Acc@1 0.0 (45.0)\n"
        "Test: Total time: 0:00:30\n* Acc@1 45.5\n",
        "Test Acc@1 0:45.5 | Test Loss 0:7");
    add("evaluation without a summary",
        "epoch 1 loss: 3\nVal: [0/1] loss: 4.0 (4.0)\nVal: [1/1] loss: 2.0 (3.0)\n"
        "epoch 2 loss: 1 acc: 0.5\nVal: [0/1] loss: 3.0 (3.0)\nVal: [1/1] loss: 1.0 (2.0)\n",
        "loss 1:3 2:1 | acc 2:0.5 | Val loss 1:3 2:2");
    add("epochs in brackets", "Val: [1/2] loss: 4\nVal: [2/2] loss: 2\n", "Val loss 0:4 1:2");
    add("boosting", "[10]\ttraining's auc: 0.9\tvalid_1's auc: 0.8\n",
        "training auc 10:0.9 | valid_1 auc 10:0.8");
    add("spaces and colons outside ASCII",
        "Epoch\u00a03/9 loss:\u202f0.5\nEpoch\u3000"
        "7 loss\uff1a0.25\nf1:\u00a00.75\n",
        "loss 3:0.5 7:0.25 | f1 7:0.75");
    add("namesakes", "step 1 D loss: 1 G loss: 2\n", "D loss 1:1 | G loss 1:2");
    add("settings and errors",
        "iou: 0.7\nprecision: 16\nval_split=0.2\nepoch: 100\nValueError: 0.5 is wrong\nMap: 100%|#| 8/8\n[train.py:9] loss=1\n",
        "loss 0:1");
    add("prose", "the loss 3 times\nloss_scale=1024\nloss=mse\nloss=1\n", "loss 0:1");
}

} // namespace

class TestMetricReaders : public QObject {
    Q_OBJECT

private slots:
    void reads_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("curves");
        QTest::addColumn<QString>("warning");
        addTables();
        addJson();
        addEvents();
        addOutput();
    }

    void reads()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, bytes);
        QFETCH(QString, curves);
        QFETCH(QString, warning);
        const test::Scratch scratch;
        const auto store = metrics::load(scratch.write(file, bytes).toStdString());
        VERIFY_OK(store);
        QCOMPARE(test::describe(*store), curves);
        VERIFY_CONTAINS(test::warningsOf(*store), warning);
        QCOMPARE(store->warnings().size(), warning.isEmpty() ? 0U : 1U);
    }

    void checksumIsTensorFlows()
    {
        // The check value of CRC-32C, masked.
        QCOMPARE(metrics::maskedCrc("123456789"), std::rotr(0xe3069283U, 15) + 0xa282ead8U);
    }

    void commandPrintsJson()
    {
        const test::Scratch scratch;
        scratch.write("run/log.csv", "step,\"a\"\"\\\xff\",loss\n100000,inf,0.1\n");
        const test::Outcome outcome = test::runSortie({"metrics", scratch.path("run"), "--json"});
        QCOMPARE(
            outcome.json(),
            QJsonDocument::fromJson(
                "{\"series\": {\"a\\\"\\\\\uFFFD\": [[100000, \"Infinity\"]], \"loss\": [[100000, 0.1]]}}"));
        VERIFY_CONTAINS(outcome.out, "[100000, ");
        VERIFY_CONTAINS(test::runSortie({"metrics", scratch.path("run")}).out, "loss");
    }

    void commandRefusesWhatIsNoLog()
    {
        const test::Scratch scratch;
        for (const QString &path :
             {scratch.path("missing"), scratch.write("empty.csv", ""), QString("/dev/zero"),
              scratch.write("people.csv", "name,age\nx,3\n"), scratch.path()}) {
            const test::Outcome outcome = test::runSortie({"metrics", path, "--json"});
            QCOMPARE(outcome.status, 2);
            VERIFY_CONTAINS(outcome.err, path);
        }
    }

    void realLogsGiveTheirExpectedValues()
    {
        const QString folder = test::sharedData("metrics");
        if (folder.isEmpty())
            QSKIP("The shared data is absent");
        int logs = 0;
        for (QDirIterator each(folder, {"*.expected.json"}, QDir::Files, QDirIterator::Subdirectories);
             each.hasNext(); ++logs) {
            const QString path = each.next().chopped(14);
            const QJsonObject expected = QJsonDocument::fromJson(test::contentsOf(each.filePath())).object();
            const test::Outcome outcome = test::runSortie({"metrics", path, "--json"});
            QCOMPARE(test::runSortie({"metrics", each.fileInfo().path(), "--json"}).out, outcome.out);
            const QJsonObject found = outcome.json()["series"].toObject();
            QCOMPARE(found.keys(), expected.keys());
            for (const QString &name : expected.keys()) {
                const QJsonObject wanted = expected[name].toObject();
                const QJsonArray points = found[name].toArray();
                // The columns that a damaged last row has are one point short, with a warning.
                if (points.size() == wanted["count"].toInt() - 1 && outcome.err.contains("line 302"))
                    continue;
                QList<double> finite;
                for (const auto &point : points) {
                    if (point[1].isDouble())
                        finite.append(point[1].toDouble());
                }
                const QJsonObject summary{{"count", points.size()},
                                          {"first", points.first()},
                                          {"last", points.last()},
                                          {"min", finite.isEmpty() ? QJsonValue() : std::ranges::min(finite)},
                                          {"max", finite.isEmpty() ? QJsonValue() : std::ranges::max(finite)},
                                          {"nonfinite", points.size() - finite.size()}};
                QVERIFY2(summary == wanted, qPrintable(path + ' ' + name + QJsonDocument(summary).toJson()));
            }
        }
        QVERIFY(logs > 0);
    }
};

QTEST_GUILESS_MAIN(TestMetricReaders)
#include "tst_metricreaders.moc"
