#include "models/collection.h"
#include "models/exports.h"
#include "models/pairing.h"
#include "models/rundataset.h"
#include "models/yolofiles.h"
#include "support/text.h"
#include "testsupport.h"

#include <QDir>
#include <QTest>

using namespace sortie;
using namespace sortie::models;

namespace {

const QByteArray oneBox = "1 .5 .5 .5 .25\n";

void writeRoboflowExport(const test::Scratch &scratch, const QString &folder)
{
    for (const QString split : {"train", "valid", "test"}) {
        scratch.write(folder + '/' + split + "/images/" + split + ".jpg", "x");
        scratch.write(folder + '/' + split + "/labels/" + split + ".txt", oneBox);
    }
    scratch.write(folder + "/data.yaml",
                  "train: ../train/images\nval: ../valid/images\ntest: ../test/images\nnames: [cat, dog]");
}

/// Each image's name, with the classes of its labels.
QString summaryOf(const Result<Collection> &found)
{
    if (!found)
        return found.error().message;
    QStringList parts;
    for (const Image &image : found->images) {
        QString part = image.name() + (image.truth ? ":" : "");
        for (const Label &label : image.truth ? image.truth->labels : std::vector<Label>())
            part += image.truth->classes->names.value(label.classId, QString::number(label.classId));
        parts.append(part);
    }
    return parts.join(' ');
}

Result<void> exportAll(const ExportTargets &targets, const Images &images, float left = 0)
{
    Exporter exporter(targets, {.names = {"cat", "dog"}}, images);
    SORTIE_TRY(exporter.checkTargets());
    for (const Image &image : images) {
        detection::Prediction prediction{
            8, 8, {{1, 0.5F, {left, 0, 6, 6}}}, {8, 8, std::string(8 * 8 * 3, char(left))}};
        SORTIE_TRY(exporter.add(image, prediction));
    }
    return exporter.finish();
}

} // namespace

class TestDatasets : public QObject {
    Q_OBJECT

private slots:
    void choosesASplit()
    {
        const test::Scratch scratch;
        writeRoboflowExport(scratch, "set");
        const auto split = [&](const QString &name) {
            return summaryOf(collectImages(Wanted{.paths = {scratch.path("set")}, .split = name}));
        };
        QCOMPARE(split({}), "valid.jpg:dog");
        QCOMPARE(split("test"), "test.jpg:dog");
        QCOMPARE(split("all"), "valid.jpg:dog test.jpg:dog train.jpg:dog");
        VERIFY_CONTAINS(split("dev"), "val, test, train, all");
        QCOMPARE(collectImages({scratch.path("set")}, Labels::Ignore)->images.size(), 3);

        QFile::remove(scratch.path("set/data.yaml"));
        QCOMPARE(split({}), "valid.jpg:1");
        QDir(scratch.path("set/valid")).removeRecursively();
        QCOMPARE(split({}), "test.jpg:1");
    }

    void neverTakesOtherImagesForALostSplit()
    {
        const test::Scratch scratch;
        scratch.write("set/images/train/t.jpg", "x");
        for (const char *yaml : {"val: /old/valid/images", "train: /old/a/images\nval: /old/b/images"})
            VERIFY_CONTAINS(summaryOf(collectImages({scratch.write("set/d.yaml", yaml)}, Labels::Find)),
                            "which is not there");
    }

    void findsClassNames_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("label");
        QTest::newRow("own YAML") << "pets.yml" << QByteArray("val: images/val\nnames: [cat, dog]") << "dog";
        QTest::newRow("only names") << "pets.yaml" << QByteArray("names: [cat, dog]") << "dog";
        QTest::newRow("another set's") << "cars.yaml" << QByteArray("val: cars\nnames: [bus, van]") << "1";
        QTest::newRow("Darknet") << "images/val/_darknet.labels" << QByteArray("cat\ndog") << "dog";
        QTest::newRow("with the labels") << "labels/pets.names" << QByteArray("cat\r\ndog\r\n") << "dog";
    }

    void findsClassNames()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        QFETCH(QString, label);
        const test::Scratch scratch;
        scratch.write("set/images/val/a.jpg", "x");
        scratch.write("set/labels/val/a.txt", oneBox);
        scratch.write("set/" + name, text);
        for (const char *path : {"set", "set/images/val"})
            QCOMPARE(summaryOf(collectImages({scratch.path(path)}, Labels::Find)), "a.jpg:" + label);
    }

    void refusesToChooseBetweenDatasetFiles()
    {
        const test::Scratch scratch;
        scratch.write("set/val/a.jpg", "x");
        scratch.write("set/new.yaml", "val: val\nnames: [cat, dog]");
        scratch.write("set/old.yaml", "val: val\nnames: [dog, cat]");
        VERIFY_CONTAINS(summaryOf(collectImages({scratch.path("set")}, Labels::Find)),
                        "describe this dataset differently");
    }

    void takesTheBoxOfAPoseLabel()
    {
        const detection::Box box{0.25F, 0.375F, 0.75F, 0.625F};
        const test::Scratch scratch;
        const QString image = scratch.write("set/images/a.jpg", "x");
        scratch.write("set/labels/a.txt", "0 .5 .5 .5 .25 .1 .1 .9 .9");
        scratch.write("set/data.yaml", "kpt_shape: [2, 2]\nnames: [cat]");
        const auto found = collectImages({image}, Labels::Find);
        VERIFY_OK(found);
        QVERIFY(found->images[0].truth->labels == (std::vector<Label>{{0, box}}));
        QVERIFY(parseYoloLabels("0 .5 .5 .5 .25 .1 .1 2 0 0 0", "a").valueOr({}) ==
                (std::vector<Label>{{0, box}}));
    }

    void tellsPosesFromOutlinesWithoutKptShape_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<bool>("isPose");
        QTest::addColumn<QString>("warning");
        const auto add = [](const char *name, const char *text, bool isPose, const QString &warning = {}) {
            QTest::newRow(name) << QByteArray(text) << isPose << warning;
        };
        add("no visibility", "0 .7 .6 .2 .2 .65 .55 .75 .55 .7 .65", true, "their boxes were taken");
        add("unlabelled points", "0 .7 .6 .2 .2 .65 .55 0 0 -1 -1", true, "their boxes were taken");
        add("visibility of 0 and 1", "0 .7 .6 .2 .2 .65 .55 1 0 0 0 .7 .65 1", true,
            "their boxes were taken");
        add("no point in sight", "0 .7 .6 .2 .2 0 0 0 0 0 0\n0 .3 .3 .2 .2 .3 .3 2 .35 .3 1", true);
        add("outline in the middle", "0 .45 .45 .55 .45 .55 .55 .45 .55 .45 .45", false);
        add("outline at the edge", "0 .8 .1 .9 .1 .9 .3 .8 .3", false);
        add("outlines of two lengths", "0 .7 .6 .2 .2 .65 .55\n0 .1 .1 .2 .1 .2 .2 .1 .2", false);
        add("either", "0 .45 .45 .55 .45 .5 .55\n0 .4 .4 .5 .4 .45 .5\n0 .7 .6 .2 .2 .65 .55", false,
            "were read as outlines");
    }

    void tellsPosesFromOutlinesWithoutKptShape()
    {
        QFETCH(QByteArray, text);
        QFETCH(bool, isPose);
        QFETCH(QString, warning);
        const test::Scratch scratch;
        const QString image = scratch.write("set/images/a.jpg", "x");
        scratch.write("set/labels/a.txt", text);
        const auto found = collectImages({image}, Labels::Find);
        VERIFY_OK(found);
        QVERIFY(found->images[0].truth);
        QCOMPARE(found->images[0].truth->labels[0].outlines.isEmpty(), isPose);
        QCOMPARE(found->warnings.size(), warning.isEmpty() ? 0 : 1);
        VERIFY_CONTAINS(found->warnings.value(0), warning);
    }

    void doesNotGuessPastADamagedDatasetFile()
    {
        for (const QString name : {"data.yaml", "birds.yml"}) {
            const test::Scratch scratch;
            scratch.write("set/images/val/a.jpg", "x");
            scratch.write("set/labels/val/a.txt", oneBox);
            scratch.write("set/template.yaml", "a: {{ b");
            QVERIFY(collectImages({scratch.path("set")}, Labels::Find).valueOr({}).images.value(0).truth);

            scratch.write("set/" + name, "val: images/val\nnames: [cat, dog");
            const QString cause = name + " is not valid YAML";
            VERIFY_CONTAINS(summaryOf(collectImages({scratch.path("set")}, Labels::Find)), cause);
            const auto found = collectImages({scratch.path("set/images/val")}, Labels::Find);
            VERIFY_OK(found);
            QVERIFY(!found->images[0].truth);
            VERIFY_CONTAINS(found->warnings.value(0), cause);
        }
    }

    void pairsByTheEndsOfPaths()
    {
        const auto pairs = [](const QStringList &images, const QStringList &labels) {
            return pairByPath(images, labels).valueOr({});
        };
        using Pairs = QList<qsizetype>;
        QCOMPARE(pairs({"/p/day/1", "/p/night/1"}, {"/t/night/1", "/t/day/1"}), (Pairs{1, 0}));
        QCOMPARE(pairs({"/p/day/1", "/p/night/1"}, {"/t/day/1"}), (Pairs{0, -1}));
        QCOMPARE(pairs({"/p/valid/images/1"}, {"/t/train/labels/1", "/t/valid/labels/1"}), Pairs{1});
        QCOMPARE(pairs({"/p/val/1", "/p/val/2"}, {"/t/train/1", "/t/val/2"}), (Pairs{-1, 1}));
        VERIFY_CONTAINS(toQt(test::failureOf(pairByPath({"/p/day/1", "/p/night/1"}, {"/t/1"}))),
                        "fit both /p/day/1 and /p/night/1");
        VERIFY_CONTAINS(toQt(test::failureOf(pairByPath({"/p/1"}, {"/t/a/1", "/t/b/1"}))),
                        "both fit the image /p/1");
    }

    void exportsOfImagesThatShareANamePairAgain()
    {
        const test::Scratch scratch;
        const Images images{{scratch.write("in/day/1.png", "x")}, {scratch.write("in/night/1.png", "x")}};
        VERIFY_OK(exportAll({{}, scratch.path("saved"), scratch.path("far/all.json")}, images));
        QVERIFY(QFile::exists(scratch.path("saved/night/1.txt")));
        for (const char *labels : {"saved", "far/all.json"})
            QCOMPARE(summaryOf(collectImages(
                         Wanted{.paths = {scratch.path("in")}, .labelPaths = {scratch.path(labels)}})),
                     "1.png:dog 1.png:dog");
    }

    void anExportReplacesNothingOfTheUsers_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("labels") << "out/b.txt" << oneBox;
        QTest::newRow("background") << "out/b.txt" << QByteArray();
        QTest::newRow("names") << "out/classes.txt" << QByteArray("dog\ncat\n");
        QTest::newRow("COCO") << "out/all.json" << QByteArray("{}");
    }

    void anExportReplacesNothingOfTheUsers()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        const test::Scratch scratch;
        const Images images{{scratch.write("in/a.png", "x")}, {scratch.write("in/b.png", "x")}};
        const QString file = scratch.write(name, text);
        VERIFY_CONTAINS(
            toQt(test::failureOf(exportAll({{}, scratch.path("out"), scratch.path("out/all.json")}, images))),
            file);
        QCOMPARE(test::contentsOf(file), text);
        QCOMPARE(QDir(scratch.path("out")).entryList(QDir::Files | QDir::Hidden).size(), 1);
    }

    void anExportReplacesItsOwnFilesUntilTheyAreEdited()
    {
        const test::Scratch scratch;
        const Images images{{scratch.write("in/a.png", "x")}};
        const ExportTargets targets{scratch.path("out"), scratch.path("out"), scratch.path("out/all.json")};
        const QString original = scratch.write("out/a.png", "a photograph");
        VERIFY_OK(exportAll(targets, images));
        const QByteArray first = test::contentsOf(scratch.path("out/a.txt"));
        VERIFY_OK(exportAll(targets, images, 2));
        QVERIFY(test::contentsOf(scratch.path("out/a.txt")) != first);
        QCOMPARE(test::contentsOf(original), "a photograph");
        QCOMPARE(QDir(scratch.path("out")).entryList({"*.png"}), (QStringList{"a-annotated.png", "a.png"}));

        scratch.write("out/a.txt", oneBox);
        QVERIFY(!exportAll({.yoloFolder = targets.yoloFolder}, images));
        scratch.write("out/all.json", test::contentsOf(targets.cocoFile).replace("dog", "fox"));
        QVERIFY(!exportAll({.cocoFile = targets.cocoFile}, images));
    }

    void findsTheDatasetOfARun()
    {
        const test::Scratch scratch;
        for (const char *folder : {"sets/pets", "sets/cars", "project/datasets/birds"})
            writeRoboflowExport(scratch, folder);
        RunPlaces run{scratch.write("outputs/exp/weights/best.pt", "x"), scratch.path("project"),
                      "/far/work"};
        QCOMPARE(findRunDataset(run), scratch.path("project/datasets/birds"));

        run.inputs = {{scratch.path("sets/pets"), "data"}};
        QCOMPARE(findRunDataset(run), scratch.path("sets/pets"));
        run.inputs = {{scratch.path("sets"), "data"}};
        run.arguments = {"python train.py --data='data/cars/data.yaml'"};
        QCOMPARE(findRunDataset(run), scratch.path("sets/cars/data.yaml"));
        scratch.write("outputs/exp/args.yaml", "data: /far/work/data/pets/data.yaml");
        QCOMPARE(findRunDataset(run), scratch.path("sets/pets/data.yaml"));

        run.inputs.clear();
        QCOMPARE(findRunDataset(run), "");
        scratch.write("outputs/exp/args.yaml", "data: /mounted/datasets/birds/data.yaml");
        QCOMPARE(findRunDataset(run), scratch.path("project/datasets/birds/data.yaml"));
    }
};

QTEST_GUILESS_MAIN(TestDatasets)
#include "tst_datasets.moc"
