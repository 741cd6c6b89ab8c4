#include "models/batch.h"
#include "models/worker.h"
#include "support/text.h"
#include "testsupport.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPainter>
#include <QTest>

#include <thread>

using namespace sortie;
using test::runSortie;

namespace {

QString example(const QString &relative)
{
    return test::sourcePath("resources/example/" + relative);
}

QString tinyModel()
{
    return example("shapes-tiny.pt");
}

QStringList namesIn(const QJsonValue &list)
{
    QStringList names;
    for (const auto &entry : list.toArray())
        names.append(entry[u"name"].toString());
    names.sort();
    return names;
}

/// The first of `wanted` that is not in `given`, apart from those at the threshold.
QString firstUnmatched(const QJsonValue &wanted, const QJsonValue &given)
{
    const QJsonArray others = given.toArray();
    for (const auto &value : wanted.toArray()) {
        const QJsonObject one = value.toObject();
        const auto agrees = [&](const QJsonValue &other) {
            bool same = one["class"] == other["class"] && one["name"] == other["name"] &&
                        std::abs(one["score"].toDouble() - other["score"].toDouble()) <= 0.005;
            for (int i = 0; i < 4; ++i)
                same = same && std::abs(one["box"][i].toDouble() - other["box"][i].toDouble()) <= 1;
            return same;
        };
        if (one["score"].toDouble() > 0.255 && std::none_of(others.begin(), others.end(), agrees))
            return QJsonDocument(one).toJson(QJsonDocument::Compact);
    }
    return {};
}

/// Makes Sortie start this shell script as its worker.
void mockWorker(const test::Scratch &scratch, const QByteArray &script)
{
    QFile::setPermissions(scratch.write("bin/sortie-infer", "#!/bin/sh\n" + script),
                          QFile::ReadOwner | QFile::ExeOwner);
    qputenv("SORTIE_BIN_DIR", scratch.path("bin").toUtf8());
}

} // namespace

class TestPredict : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        for (const char *variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            qunsetenv(variable);
        qputenv("OMP_NUM_THREADS", "1");
    }

    void namesNeedNotBeUtf8()
    {
        const test::Scratch scratch;
        const auto run = [&](const QString &script) {
            const QString names =
                R"(cafe=$'caf\xe9' one=$'\xff\xf0\x9f\x92\x80' two=$'\xfe\xf0\x9f\x92\x80'; )";
            return test::runProgram(
                "bash", {"-ec", names + script, test::buildPath("bin/sortie"), example("")}, scratch.path());
        };
        // Qt cannot remove such files either.
        const auto tidy = qScopeGuard([&] { run("rm -r $cafe"); });
        QCOMPARE(run(R"(mkdir $cafe; cd $cafe; ln -s . loop; cp "$1"/shapes-tiny.pt $one.pt
                        cp "$1"/images/shapes-1.png $one.png; cp "$1"/labels/shapes-1.txt $one.txt
                        cp "$1"/images/shapes-2.png $two.png; cp "$1"/labels/shapes-2.txt $two.txt)")
                     .status,
                 0);
        const auto scored = run(R"("$0" eval $cafe/$one.pt $cafe --json)");
        QVERIFY2(scored.json()["pictures"].toInt() == 2 && scored.json()["map50"].toDouble() > 0.9,
                 scored.err);
        const auto predicted = run(R"(cd $cafe; "$0" predict $one.pt $one.png $two.png --json --save .
                                      cmp $one.png "$1"/images/shapes-1.png; test -s $two-annotated.png)");
        QVERIFY2(predicted.status == 0, predicted.err);
        VERIFY_CONTAINS(predicted.out, R"("\udcff)");
        VERIFY_CONTAINS(predicted.out, R"("\udcfe)");
    }

    void findsTheShapesAndSavesEveryExport()
    {
        const test::Scratch scratch;
        const auto outcome = runSortie({"predict", tinyModel(), example("images"), "--json", "--save", "out",
                                        "--save-yolo", "labels", "--save-coco", "all.json"},
                                       scratch.path());
        QVERIFY2(outcome.status == 0, outcome.err);
        QCOMPARE(outcome.json().object().size(), 4);
        QCOMPARE(namesIn(outcome.json()["shapes-1.png"]), (QStringList{"circle", "star", "triangle"}));
        const QImage saved(scratch.path("out/shapes-1.png"));
        const QJsonValue best = outcome.json()["shapes-1.png"][0];
        QCOMPARE(saved.size(), QSize(768, 576));
        QVERIFY(saved != QImage(example("images/shapes-1.png")));
        QVERIFY(best["score"].toDouble() > 0.9);
        QCOMPARE(test::contentsOf(scratch.path("labels/shapes-1.txt")).count('\n'), 3);
        QCOMPARE(QJsonDocument::fromJson(test::contentsOf(scratch.path("all.json")))["annotations"]
                     .toArray()
                     .size(),
                 12);
        VERIFY_CONTAINS(runSortie({"predict", tinyModel(), example("images/shapes-1.png")}).out,
                        "shapes-1.png  triangle");
    }

    void goesOnPastAnUnreadableImageAndKeysTwinsByPath()
    {
        const test::Scratch scratch;
        const QByteArray image = test::contentsOf(example("images/shapes-1.png"));
        scratch.write("in/a/broken.jpg", "not an image");
        scratch.write("in/a/$(x) é.png", image);
        scratch.write("in/b/$(x) é.png", image);
        const auto outcome =
            runSortie({"predict", tinyModel(), "in", "--json", "--save", "in/a"}, scratch.path());
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.json().object().keys(), (QStringList{"in/a/$(x) é.png", "in/b/$(x) é.png"}));
        VERIFY_CONTAINS(outcome.err, "broken.jpg");
        QCOMPARE(test::contentsOf(scratch.path("in/a/$(x) é.png")), image);
        QVERIFY(QFile::exists(scratch.path("in/a/a/$(x) é.png")) &&
                QFile::exists(scratch.path("in/a/b/$(x) é.png")));
    }

    void saysHowItConvertedAnImage()
    {
        const test::Scratch scratch;
        const QImage image(example("images/shapes-1.png"));
        QVERIFY(image.convertToFormat(QImage::Format_Grayscale8).save(scratch.path("grey.png")));
        QVERIFY(image.convertToFormat(QImage::Format_RGBA8888).save(scratch.path("alpha.png")));
        QVERIFY(image.convertToFormat(QImage::Format_RGBX64).save(scratch.path("deep.png")));
        const auto outcome = runSortie(
            {"predict", tinyModel(), "grey.png", "alpha.png", "deep.png", "--json"}, scratch.path());
        QVERIFY2(outcome.status == 0, outcome.err);
        VERIFY_CONTAINS(outcome.err, "grey.png: grey, made colour");
        VERIFY_CONTAINS(outcome.err, "alpha.png: transparency dropped");
        VERIFY_CONTAINS(outcome.err, "deep.png: 16-bit, cut to 8 bits");
        QCOMPARE(namesIn(outcome.json()["alpha.png"]), (QStringList{"circle", "star", "triangle"}));
        QCOMPARE(namesIn(outcome.json()["deep.png"]), (QStringList{"circle", "star", "triangle"}));
    }

    void refusesBadInput_data()
    {
        QTest::addColumn<QStringList>("words");
        QTest::addColumn<QString>("message");
        const QString images = example("images");
        QTest::newRow("no weights") << QStringList{"predict", "gone.pt", images} << "gone.pt";
        QTest::newRow("no image") << QStringList{"predict", tinyModel(), "gone.jpg"} << "gone.jpg";
        QTest::newRow("only a bad image")
            << QStringList{"predict", tinyModel(), tinyModel()} << "shapes-tiny.pt";
        QTest::newRow("empty folder") << QStringList{"predict", tinyModel(), "."} << "no images";
        QTest::newRow("confidence") << QStringList{"predict", tinyModel(), images, "--conf", "25"}
                                    << "--conf";
        QTest::newRow("precision") << QStringList{"predict", tinyModel(), images, "--precision", "int8"}
                                   << "fp32, bf16 or fp16";
    }

    void refusesBadInput()
    {
        QFETCH(QStringList, words);
        QFETCH(QString, message);
        const test::Scratch scratch;
        const auto outcome = runSortie(words, scratch.path());
        VERIFY_CONTAINS(outcome.err, message);
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.out, "");
    }

    void evaluatesTheExample()
    {
        const test::Scratch scratch;
        const auto outcome = runSortie({"eval", tinyModel(), example(""), "--json"});
        QVERIFY2(outcome.status == 0, outcome.err);
        QCOMPARE(outcome.json()["instances"].toInt(), 12);
        QVERIFY(outcome.json()["map50"].toDouble() > 0.95);
        QCOMPARE(namesIn(outcome.json()["classes"]), (QStringList{"circle", "square", "star", "triangle"}));

        const auto unlabelled = runSortie({"eval", tinyModel(), scratch.write("a.png", "x")});
        QCOMPARE(unlabelled.status, 2);
        VERIFY_CONTAINS(unlabelled.err, "None of the images has labels");
    }

    void findsAllOfACrowdAndSaysWhenALimitCuts()
    {
        const test::Scratch scratch;
        constexpr int across = 20;
        constexpr int cell = 48;
        QImage crowd(across * cell, across * cell, QImage::Format_RGB32);
        crowd.fill(QColor(232, 228, 218));
        QByteArray labels;
        QPainter painter(&crowd);
        for (int i = 0; i < across * across; ++i) {
            const auto [row, column] = std::div(i, across);
            const QRectF square(column * cell + 8, row * cell + 8, 32, 32);
            painter.fillRect(square, QColor(48, 104, 200));
            const QPointF centre = square.center() / crowd.width();
            labels += QString("1 %1 %2 %3 %3\n")
                          .arg(centre.x())
                          .arg(centre.y())
                          .arg(square.width() / crowd.width())
                          .toUtf8();
        }
        painter.end();
        QVERIFY(crowd.save(scratch.path("crowd.png")));
        scratch.write("crowd.txt", labels);
        scratch.write("classes.txt", test::contentsOf(example("classes.txt")));
        const auto run = [&](const QString &command, const QStringList &more = {}) {
            return runSortie(QStringList{command, tinyModel(), "crowd.png", "--size", "960", "--json"} + more,
                             scratch.path());
        };

        const auto found = run("predict");
        QCOMPARE(found.json()["crowd.png"].toArray().size(), across * across);
        QCOMPARE(found.err, "");
        const auto scored = run("eval");
        QVERIFY(scored.json()["recall"].toDouble() > 0.99);
        QCOMPARE(scored.err, "");
        QCOMPARE(run("predict", {"--max-objects", "400"}).err, "");

        const auto cut = run("predict", {"--max-objects", "100"});
        QCOMPARE(cut.json()["crowd.png"].toArray().size(), 100);
        VERIFY_CONTAINS(cut.err, "--max-objects");
        VERIFY_CONTAINS(run("eval", {"--max-objects", "100"}).err, "--max-objects");
    }

    void takesTheThresholdsOfTheModelsFamilyAndTheSmallestSize()
    {
        const test::Scratch scratch;
        const auto info = models::Worker().load({tinyModel().toStdString()});
        VERIFY_OK(info);
        QCOMPARE(info->defaultIou, 0.7F);
        QCOMPARE(runSortie({"predict", tinyModel(), example("images/shapes-1.png"), "--size", "16"}).status,
                 0);
    }

    void evaluatesAClassifierByFolderNames()
    {
        const test::Scratch scratch;
        const QString weights = test::sharedData("weights/v8n_cls_waste.pt");
        if (weights.isEmpty())
            QSKIP("This needs the shared test data.");
        // The model takes this image for paper, then for plastic.
        const QByteArray image =
            test::contentsOf(test::sharedData("coco128/images/train2017/000000000009.jpg"));
        for (const char *folder : {"val/paper", "val/plastic", "train/paper"})
            scratch.write(QString("set/%1/a.jpg").arg(folder), image);
        const QJsonDocument scores = runSortie({"eval", weights, scratch.path("set"), "--json"}).json();
        QCOMPARE(scores["top1"].toDouble(), 0.5);
        QCOMPARE(scores["top5"].toDouble(), 1.0);
    }

    void annotatesImagesInOneCall()
    {
        const test::Scratch scratch;
        const auto batch =
            models::annotateImages(tinyModel(), {example("images/shapes-2.png")}, scratch.path("out"));
        VERIFY_OK(batch);
        QCOMPARE(models::summaryOf(batch->images[0].detections, batch->model), "1 circle, 1 square, 1 star");
        QVERIFY(!QImage(batch->images[0].savedAs).isNull());
    }

    void saysWhyTheWorkerDied()
    {
        const test::Scratch scratch;
        mockWorker(scratch, "echo 'missing library' >&2; exit 127");
        const auto info = models::Worker().load({"x.pt"});
        QCOMPARE(info.error().code, ErrorCode::Disconnected);
        QCOMPARE(test::failureOf(info), "The model worker stopped with status 127.\nmissing library");

        qputenv("SORTIE_BIN_DIR", scratch.path("nothing").toUtf8());
        VERIFY_CONTAINS(models::Worker().load({"x.pt"}).error().message, "Cannot start");
    }

    void goesOnSinglyAfterTheWorkerDiesAmongMany()
    {
        const test::Scratch scratch;
        // The first worker's replies are cut off in the middle of the second image's pixels.
        mockWorker(scratch, "worker=" + test::buildPath("bin/sortie-infer").toUtf8() + R"(
[ -e "$0.died" ] && exec "$worker"
touch "$0.died"
exec 3<&0
mkfifo "$0.replies"
"$worker" <&3 >"$0.replies" &
dd bs=1 count=40000 <"$0.replies"
kill -9 $!)");
        models::Worker worker;
        VERIFY_OK(worker.load({tinyModel().toStdString()}));
        const detection::PredictRequest image{.path = example("images/shapes-2.png").toStdString(),
                                              .pixelsSide = 100};
        QList<std::size_t> counts;
        VERIFY_OK(worker.predictEach({{image, image, image}},
                                     [&](std::size_t, Result<detection::Prediction> &found) {
                                         counts.append(found ? found->detections.size() : 0);
                                         return Result<void>();
                                     }));
        QCOMPARE(counts, QList<std::size_t>({3, 3, 3}));

        // Replies that were not read must not answer the next request.
        QVERIFY(
            !worker.predictEach({{image, image}}, [](std::size_t, auto &) { return Result<void>(Error()); }));
        QVERIFY(!worker.predict({.path = "missing.png"}));
    }

    void cancelsAWorkerThatHangs()
    {
        const test::Scratch scratch;
        mockWorker(scratch, "touch \"$0.started\"; exec sleep 600");
        std::optional<ErrorCode> code;
        std::jthread caller(
            [&](std::stop_token stop) { code = models::Worker().load({"x.pt"}, stop).error().code; });
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(scratch.path("bin/sortie-infer.started")), 60'000);
        caller.request_stop();
        caller.join();
        QVERIFY(code == ErrorCode::Cancelled);
    }

    void agreesWithYolov5OnCoco128()
    {
        const test::Scratch scratch;
        const QString weights = test::sharedData("weights/yolov5n.pt");
        if (weights.isEmpty())
            QSKIP("This needs the shared test data.");
        const QJsonObject expected =
            QJsonDocument::fromJson(test::contentsOf(test::sharedData("expected/yolov5n.json"))).object();
        const QJsonObject actual =
            runSortie({"predict", weights, test::sharedData("coco128"), "--threads", "1", "--json"}, {}, 280)
                .json()
                .object();
        QCOMPARE(actual.size(), 128);
        QCOMPARE(actual.keys(), expected.keys());
        for (const QString &name : expected.keys()) {
            QCOMPARE(name + firstUnmatched(expected[name], actual[name]), name);
            QCOMPARE(name + firstUnmatched(actual[name], expected[name]), name);
        }
    }

    void scoresYolov5AsItsOwnValidationDoes()
    {
        const test::Scratch scratch;
        const QString weights = test::sharedData("weights/yolov5n.pt");
        if (weights.isEmpty())
            QSKIP("This needs the shared test data.");
        const QJsonDocument expected =
            QJsonDocument::fromJson(test::contentsOf(test::sharedData("expected/yolov5n_val.json")));
        const QJsonDocument actual =
            runSortie({"eval", weights, test::sharedData("coco128"), "--threads", "1", "--json"}, {}, 280)
                .json();
        QCOMPARE(actual["instances"], expected["instances"]);
        QCOMPARE_LE(std::abs(actual["map50"].toDouble() - expected["mAP50"].toDouble()), 0.01);
        QCOMPARE_LE(std::abs(actual["map50_95"].toDouble() - expected["mAP50-95"].toDouble()), 0.01);
    }
};

QTEST_GUILESS_MAIN(TestPredict)
#include "tst_predict.moc"
