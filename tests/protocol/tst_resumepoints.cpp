#include "protocol/resumepoints.h"
#include "testsupport.h"

#include <QTest>

using namespace sortie;

class TestResumePoints : public QObject {
    Q_OBJECT

private slots:
    void theNewestFinishedCheckpointIsTakenWhole_data()
    {
        QTest::addColumn<QString>("written"); // In this order, a second apart.
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("copied");
        const auto add = [](const char *row, const QString &written, const char *entry,
                            const QString &copied) { QTest::newRow(row) << written << entry << copied; };
        const auto in = [](const QString &folder, const QString &names) {
            return folder + names.split(' ').join(' ' + folder) + ' ';
        };
        const QString begun =
            "config.json model.safetensors training_args.bin optimizer.pt scheduler.pt rng_state.pth";
        const QString whole = begun + " trainer_state.json";
        add("Hugging Face", in("out/checkpoint-5/", whole) + in("out/checkpoint-10/", whole),
            "out/checkpoint-10", in("checkpoint-10/", whole));
        add("being saved",
            in("out/checkpoint-5/", whole) + in("out/checkpoint-10/", "config.json model.safetensors"),
            "out/checkpoint-5", in("checkpoint-5/", whole));
        add("first being saved", in("checkpoint-5/", begun), "", "");
        add("partly uploaded",
            in("checkpoint-5/", "config.json scheduler.pt rng_state.pth trainer_state.json"), "", "");
        add("beside the export",
            in("out/checkpoint-5/", whole) + in("out/", "model.safetensors training_args.bin"),
            "out/checkpoint-5", in("checkpoint-5/", whole));
        const QString accelerate = "model.safetensors optimizer.bin random_states_0.pkl";
        add("Accelerate", in("state/", accelerate), "state", in("state/", accelerate));
        add("distributed", in("step_9/", "__0_0.distcp .metadata"), "step_9",
            in("step_9/", "__0_0.distcp .metadata"));
        const QString deepSpeed = "global_step5/mp_rank_00_model_states.pt latest";
        add("DeepSpeed", in("runs/save/", deepSpeed), "runs/save", in("save/", deepSpeed));
        add("TensorFlow", in("tf/", "ckpt-5.data-00000-of-00001 ckpt-5.index"), "tf/ckpt-5",
            "ckpt-5.data-00000-of-00001 ckpt-5.index");
        add("optimizer apart", "model_1.pt optimizer_1.pt model_2.pt optimizer_2.pt", "model_2.pt",
            "model_2.pt optimizer_2.pt");
        add("two networks", "netD.pth netG.pth", "netG.pth", "netD.pth netG.pth");
        add("one file in a folder", "epoch_3/model.pt epoch_3/sample.png", "epoch_3/model.pt", "model.pt");
        add("a run named for its epochs", in("epoch50_lr3/weights/", "last.pt best.pt"),
            "epoch50_lr3/weights/last.pt", "last.pt");
        add("YOLO", "weights/last.pt weights/best.pt results.csv", "weights/last.pt", "last.pt");
    }

    void theNewestFinishedCheckpointIsTakenWhole()
    {
        QFETCH(QString, written);
        QFETCH(QString, copied);
        const test::Scratch scratch;
        std::vector<protocol::WrittenFile> files;
        for (const QString &path : written.split(' ', Qt::SkipEmptyParts)) {
            scratch.write("work/" + path, path.endsWith("latest") ? "global_step5" : "{}");
            files.push_back({path.toStdString(), std::int64_t(files.size() + 1) * 1'000'000'000});
        }
        const auto points = protocol::findResumePoints(scratch.path("work").toStdString(), files, 1000);
        const protocol::ResumePoint point = points.empty() ? protocol::ResumePoint() : points.front();
        QTEST(QString::fromStdString(point.entry), "entry");
        QStringList places;
        for (const protocol::WrittenFile &file : point.files)
            places.append(QString::fromStdString(point.placeOf(file.path)));
        QCOMPARE(places.join(' '), copied.trimmed());
    }
};

QTEST_GUILESS_MAIN(TestResumePoints)
#include "tst_resumepoints.moc"
