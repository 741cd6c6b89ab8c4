#include "models/collection.h"
#include "models/exports.h"
#include "models/outlines.h"
#include "models/truthmapper.h"
#include "models/yolofiles.h"
#include "savedtext.h"
#include "support/text.h"
#include "testsupport.h"

#include <QDir>
#include <QTest>

#include <random>

using namespace sortie;
using namespace sortie::models;
using detection::Box;
using detection::Mask;
using detection::ModelInfo;

namespace {

const char *const cocoText = R"({
    "images": [{"id": 5, "file_name": "a.jpg", "width": 200, "height": 100},
               {"id": "6", "file_name": "b.jpg", "width": 200, "height": 100}],
    "categories": [{"id": 18, "name": "dog"}, {"id": 1, "name": "person"}],
    "annotations": [
        {"id": 1, "image_id": 5, "category_id": 18, "bbox": [50, 25, 100, 50], "segmentation": [[50, 25, 150, 25, 150, 75, 50, 75]]},
        {"id": 2, "image_id": 5, "category_id": 1, "bbox": [0, 0, 10, 10], "iscrowd": 1,
         "segmentation": {"size": [100, 200], "counts": [0, 10, 19990]}}]})";

QStringList namesOf(const Collection &collection)
{
    QStringList names;
    for (const Image &image : collection.images)
        names.append(image.name());
    return names;
}

Image labelledWith(const QList<int> &classIds, const ClassList &classes)
{
    Truth truth{{}, std::make_shared<ClassList>(classes)};
    for (const int classId : classIds)
        truth.labels.push_back({classId, {0, 0, 1, 1}});
    return {"/p.jpg", {}, std::make_shared<Truth>(truth)};
}

QList<int> classesOf(const Targets &targets)
{
    QList<int> classIds;
    for (const Target &target : targets)
        classIds.append(target.classId);
    return classIds;
}

} // namespace

class TestLabels : public QObject {
    Q_OBJECT

private slots:
    void readsBoxesAndOutlines()
    {
        const auto labels = parseYoloLabels(
            "3 0.5 0.5 0.5 0.25\r\n\n3  0.5 0.5 0.5 0.25\n1.0 0 0 1 0 0.5 0.75\n2 .5 .5 1 1 0.9", "x");
        VERIFY_OK(labels);
        QCOMPARE(labels->size(), 3);
        QVERIFY(labels->at(0).box == (Box{0.25F, 0.375F, 0.75F, 0.625F}));
        QVERIFY(labels->at(1).box == (Box{0, 0, 1, 0.75F}));
        QCOMPARE(labels->at(1).outlines[0].size(), 3);
        QVERIFY(labels->at(2).outlines.isEmpty());
    }

    void namesTheLineOfABadLabel()
    {
        for (const char *line :
             {"cat 0.5 0.5 0.1 0.1", "0 320 240 50 50", "0 0.5 0.5", "-1 .5 .5 .1 .1", "0 nan .5 .1 .1",
              "0.5 .5 .5 .1 .1", "0 .5 .5 -.1 .1", "1e12 .5 .5 .1 .1", "7"}) {
            const auto labels = parseYoloLabels(QByteArray("0 .5 .5 .1 .1\n") + line, "a.txt");
            QVERIFY2(!labels, line);
            VERIFY_CONTAINS(labels.error().message, "Line 2 of a.txt");
        }
    }

    void findsYoloLabelsAndKeepsGoingPastABadOne()
    {
        const test::Scratch scratch;
        for (const char *name : {"10.jpg", "2.JPG", "3.png", "notes.md"})
            scratch.write(QString("set/images/val/") + name, "x");
        scratch.write("set/labels/val/10.txt", "1 .5 .5 .1 .1");
        scratch.write("set/labels/val/3.txt", "oops");
        scratch.write("set/classes.txt", "cat\r\ndog\r\n");
        QVERIFY(QFile::link(scratch.path("set"), scratch.path("set/loop")));

        const auto found =
            collectImages({scratch.path("set"), scratch.path("set/images/val/10.jpg")}, Labels::Find);
        VERIFY_OK(found);
        QCOMPARE(namesOf(*found), (QStringList{"2.JPG", "3.png", "10.jpg"}));
        QVERIFY(found->images[0].truth->labels.empty());
        QVERIFY(!found->images[1].truth);
        QCOMPARE(found->images[2].truth->labels.at(0).classId, 1);
        QCOMPARE(found->images[2].truth->classes->names, (QStringList{"cat", "dog"}));
        VERIFY_CONTAINS(found->warnings.join(' '), "3.txt");
    }

    void readsFilesAsPeopleSaveThem_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("text");
        QTest::newRow("class list") << "classes.txt" << "猫\ndog\n";
        QTest::newRow("YAML") << "data.yaml" << "names:\n  - 猫\n  - dog\n";
    }

    void readsFilesAsPeopleSaveThem()
    {
        QFETCH(QString, file);
        QFETCH(QString, text);
        const test::Scratch scratch;
        const QString image = scratch.write("set/images/a.jpg", "x");
        const auto collect = [&] { return collectImages({image}, Labels::Find).valueOr({}); };
        const QList<QByteArray> labels = test::savedForms("1 .5 .5 .1 .1\n0 .5 .5 .2 .2\n");
        for (qsizetype form = 0; form < labels.size(); ++form) {
            scratch.write("set/" + file, test::savedForms(text)[form]);
            scratch.write("set/labels/a.txt", labels[form]);
            const auto truth = collect().images.value(0).truth;
            QVERIFY(truth);
            QCOMPARE(truth->labels.size(), 2);
            QCOMPARE(truth->classes->names, (QStringList{"猫", "dog"}));
        }
        scratch.write("set/" + file, text.toUtf8().replace("猫", "\xc3\xa8\xb9\xb7"));
        const auto legacy = collectImages({image}, Labels::Find);
        VERIFY_CONTAINS(legacy ? legacy->warnings.join(' ') : legacy.error().message, file + " is not UTF-8");
    }

    void followsADataYaml_data()
    {
        QTest::addColumn<QByteArray>("yaml");
        QTest::newRow("relative") << QByteArray("val: valid/images\nnames: [cat, dog]");
        QTest::newRow("from another computer")
            << QByteArray("path: /no/such/place\nval: [valid/images]\nnames: {1: dog, 0: cat}");
        QTest::newRow("Roboflow") << QByteArray("val: ../valid/images\nnames: ['cat', 'dog']");
        const auto moved = [](const char *name, const QByteArray &splits) {
            QTest::newRow(name) << splits + "\nnames: [cat, dog]";
        };
        moved("absolute", "train: /content/pets/train/images\nval: /content/pets/valid/images");
        moved("Windows", "path: D:\\sets\\pets\nval: valid\\images");
        moved("under its old name", "val: pets-3/valid/images");
        moved("list from another computer", "val: /content/pets/moved.txt");
        moved("other key", "validation: valid/images");
        QTest::newRow("list of images") << QByteArray("val: val.txt\nnames: [cat, dog]");
    }

    void followsADataYaml()
    {
        QFETCH(QByteArray, yaml);
        const test::Scratch scratch;
        scratch.write("set/train/images/t.jpg", "x");
        scratch.write("set/valid/images/v.jpg", "x");
        scratch.write("set/valid/labels/v.txt", "1 .5 .5 .1 .1");
        scratch.write("set/val.txt", "./valid/images/v.jpg\n");
        scratch.write("set/moved.txt", "C:\\pets\\valid\\images\\v.jpg\r\n");
        for (const QString &path : {scratch.write("set/data.yaml", yaml), scratch.path("set")}) {
            const auto found = collectImages({path}, Labels::Find);
            VERIFY_OK(found);
            QCOMPARE(namesOf(*found), QStringList{"v.jpg"});
            QCOMPARE(found->choice.folders, QStringList{scratch.path("set/valid/images")});
            QCOMPARE(found->images[0].truth->classes->names, (QStringList{"cat", "dog"}));
        }
    }

    void readsCocoFromEitherEnd()
    {
        const test::Scratch scratch;
        scratch.write("coco/val2017/a.jpg", "x");
        scratch.write("coco/val2017/b.jpg", "x");
        for (const QString &path : {scratch.write("coco/annotations/instances_val2017.json",
                                                  QByteArray(cocoText).replace("100, 50]", "\"100.0\", 50]")),
                                    scratch.path("coco/val2017")}) {
            const auto found = collectImages({path}, Labels::Find);
            VERIFY_OK(found);
            QCOMPARE(namesOf(*found), (QStringList{"a.jpg", "b.jpg"}));
            const Targets targets =
                TruthMapper({.names = {"person", "dog"}}).targetsOf(found->images[0], {200, 100}, true);
            QCOMPARE(classesOf(targets), (QList{1, 0}));
            QVERIFY(targets[0].box == (Box{50, 25, 150, 75}));
            QCOMPARE(targets[0].mask.area(), 100 * 50);
            QVERIFY(targets[1].isCrowd);
            QCOMPARE(targets[1].mask.area(), 10);
            QVERIFY(found->images[1].truth->labels.empty());
        }
    }

    void pairsLabelsThatComeLater()
    {
        const test::Scratch scratch;
        const QStringList known{scratch.write("here/a.jpg", "x"), scratch.write("here/c.jpg", "x")};
        const auto coco = collectImages({scratch.write("far/away/l.json", cocoText)}, Labels::Find, known);
        VERIFY_OK(coco);
        QCOMPARE(coco->images.at(0).path, known[0]);
        VERIFY_CONTAINS(coco->warnings.join(' '), "1 of the 2 images");

        scratch.write("texts/a.txt", "0 .5 .5 .1 .1");
        const auto yolo = collectImages({scratch.path("texts")}, Labels::Find, known);
        VERIFY_OK(yolo);
        QCOMPARE(yolo->images.at(0).truth->labels.size(), 1);
        QCOMPARE(yolo->images.at(1).truth->labels.size(), 0);
    }

    void explainsBadDatasets_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("cut off") << "a.json" << QByteArray(cocoText).left(90) << "not valid JSON";
        QTest::newRow("other JSON") << "a.json" << QByteArray("[1]") << "does not hold COCO labels";
        QTest::newRow("no such category")
            << "a.json" << QByteArray(cocoText).replace("y_id\": 18", "y_id\": 4") << "Annotation 1";
        QTest::newRow("no number") << "a.json" << QByteArray(cocoText).replace("100, 50]", "null, 50]")
                                   << "Annotation 1";
        QTest::newRow("no images near") << "a.json" << QByteArray(cocoText) << "2 of the 2 images";
        QTest::newRow("broken YAML") << "d.yaml" << QByteArray("a: 1\nval: [") << "not valid YAML";
        QTest::newRow("other YAML") << "d.yaml" << QByteArray("- 1") << "names no images";
        QTest::newRow("missing split") << "d.yaml" << QByteArray("val: gone") << "gone, which is not there";
    }

    void explainsBadDatasets()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        const test::Scratch scratch;
        VERIFY_CONTAINS(
            toQt(test::failureOf(collectImages({scratch.write("set/" + name, text)}, Labels::Find))),
            message);
    }

    void linesUpClasses()
    {
        const auto mapped = [](const ModelInfo &model, const Image &image) {
            return classesOf(TruthMapper(model).targetsOf(image, {1, 1}));
        };
        const ModelInfo yolo{.names = {"cat", "hot dog", "tv"}};
        QCOMPARE(mapped(yolo, labelledWith({0, 2}, {})), (QList{0, 2}));
        QCOMPARE(mapped(yolo, labelledWith({0, 1}, {{"Hot_Dog", "cat"}})), (QList{1, 0}));
        QCOMPARE(mapped(yolo, labelledWith({2}, {{"cat", "hot dog", "tvmonitor"}})), QList{2});

        const ModelInfo torchvision{.names = {"background", "class 1", "class 2", "class 3"},
                                    .firstClass = 1,
                                    .namesAreGuessed = true};
        QCOMPARE(mapped(torchvision, labelledWith({0}, {})), QList{1});
        QCOMPARE(mapped(torchvision, labelledWith({0, 1}, {{"cat", "tv"}, {1, 3}})), (QList{1, 3}));

        TruthMapper mapper(yolo);
        QCOMPARE(classesOf(mapper.targetsOf(labelledWith({0, 1}, {{"zebra", "cat"}}), {1, 1})),
                 (QList{3, 0}));
        VERIFY_CONTAINS(mapper.warnings().join(' '), "missed: zebra");

        QCOMPARE(mapped({.names = {"a", "A"}}, labelledWith({0, 1}, {{"A", "a"}})), (QList{1, 0}));
        QCOMPARE(
            mapped({.names = {"item"}, .isSingleClass = true}, labelledWith({0, 2}, {{"cat", "dog", "tv"}})),
            (QList{0, 0}));
    }

    void saysWhenClassesArePairedByNumber()
    {
        const auto warningsFor = [](const ClassList &classes) {
            TruthMapper mapper({.names = {"cat", "dog"}});
            mapper.targetsOf(labelledWith({1}, classes), {1, 1});
            return mapper.warnings().join(' ');
        };
        QCOMPARE(warningsFor({{"dog", "cat"}}), "");
        VERIFY_CONTAINS(warningsFor({}), "No class names were found");
        VERIFY_CONTAINS(warningsFor({{"0", "1"}}), "share no class name");
        VERIFY_CONTAINS(warningsFor({{"cat", "wolf"}}), "wolf → dog");
    }

    void tracesTheOutlineThatFillsTheMask()
    {
        std::mt19937 dice(2);
        constexpr int side = 24;
        for (int round = 0; round < 100; ++round) {
            // Columns that each cross the middle row make one piece with no holes.
            std::vector<std::uint8_t> bytes(side * side);
            for (int x = int(dice() % 5); x < side - 3; ++x) {
                for (int y = int(dice() % 12), bottom = 13 + int(dice() % 12); y < bottom; ++y)
                    bytes[y * side + x] = 1;
            }
            const detection::MaskWindow window{bytes.data(), 0, 0, side, side, side};
            const Mask piece = encodeMask(window, side, side);
            bytes.back() = 1;
            QVERIFY(fillOutlines({traceOutline(encodeMask(window, side, side))}, {side, side}) == piece);
        }
        QVERIFY(traceOutline({4, 4, {16}}).isEmpty());
    }

    void exportsReadBackAsLabels()
    {
        const test::Scratch scratch;
        const Images images{{scratch.write("set/images/a.png", "x")}};
        const ModelInfo model{
            .task = detection::Task::Segment, .names = {"background", "a \"b\"", "c"}, .firstClass = 1};
        const Mask mask = fillOutlines({QPolygonF(QRectF(0.25, 0.25, 0.5, 0.5))}, {40, 20});
        detection::Prediction prediction{40, 20, {{2, 0.5F, {10, 5, 30, 15}, mask}}};
        Exporter exporter({{}, scratch.path("set/labels"), scratch.path("set/out.json")}, model, images);
        VERIFY_OK(exporter.add(images[0], prediction));
        VERIFY_OK(exporter.finish());

        for (const char *path : {"set/images", "set/out.json"}) {
            const auto found = collectImages({scratch.path(path)}, Labels::Find);
            VERIFY_OK(found);
            QCOMPARE(found->images[0].truth->classes->names, (QStringList{"a \"b\"", "c"}));
            const Targets targets = TruthMapper(model).targetsOf(found->images[0], {40, 20}, true);
            QCOMPARE(classesOf(targets), QList{2});
            QVERIFY(targets[0].box == prediction.detections[0].box);
            QVERIFY(targets[0].mask == mask);
        }
    }
};

QTEST_GUILESS_MAIN(TestLabels)
#include "tst_labels.moc"
