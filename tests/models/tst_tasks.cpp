#include "models/exports.h"
#include "models/tasks/task.h"
#include "testsupport.h"

#include <QDirIterator>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTest>

using namespace sortie;
using namespace sortie::models;
using detection::Task;

class TestTasks : public QObject {
    Q_OBJECT

private slots:
    void aRoughMapGivesItsSumAndTheRise()
    {
        const sortie::detection::Explanation map{
            .values = {0.126F, 0.2F}, .score = 0.9F, .baselineScore = 0.1F};
        VERIFY_CONTAINS(sortie::models::taskOf(sortie::detection::Task::Classify).caveatOf(map, false),
                        "adds up to 0.33, where the score rose by 0.80.");
    }

    void exports_data()
    {
        QTest::addColumn<int>("task");
        QTest::addColumn<QByteArray>("json");
        QTest::addColumn<QByteArray>("coco");
        QTest::addColumn<QByteArray>("yolo");
        QTest::newRow("detect") << int(Task::Detect)
                                << QByteArray(R"({"box":[1,0,3,2],"class":1,"name":"dog","score":0.5})")
                                << QByteArray(R"({"area":4,"bbox":[1,0,2,2]})")
                                << QByteArray("1 0.500000 0.500000 0.500000 1.000000\n");
        QTest::newRow("segment")
            << int(Task::Segment)
            << QByteArray(
                   R"({"area":4,"box":[1,0,3,2],"class":1,"mask":{"counts":"242","size":[2,4]},"name":"dog","score":0.5})")
            << QByteArray(R"({"area":4,"bbox":[1,0,2,2],"segmentation":{"counts":"242","size":[2,4]}})")
            << QByteArray("1 0.250000 0.000000 0.750000 0.000000 0.750000 1.000000 0.250000 1.000000\n");
        QTest::newRow("classify") << int(Task::Classify)
                                  << QByteArray(R"({"class":1,"name":"dog","score":0.5})")
                                  << QByteArray(R"({"area":8,"bbox":[0,0,4,2]})") << QByteArray("0.50 dog\n");
    }

    void exports()
    {
        QFETCH(int, task);
        const detection::ModelInfo model{.task = Task(task), .names = {"cat", "dog"}};
        const detection::Detection found{1, 0.5F, {1, 0, 3, 2}, {4, 2, {2, 4, 2}}};
        const auto compact = [](const QJsonObject &object) {
            return QJsonDocument(object).toJson(QJsonDocument::Compact);
        };
        QCOMPARE(taskOf(model.task).name(), QTest::currentDataTag());
        QTEST(compact(toJson({found}, model)[0].toObject()), "json");
        QJsonObject annotation;
        taskOf(model.task).addToCoco(annotation, found, {4, 2});
        QTEST(compact(annotation), "coco");
        QTEST(toYoloText({found}, model, {4, 2}), "yolo");
    }

    void countsMistakes()
    {
        const detection::Box box{0, 0, 9, 9};
        const auto mistakes = [&](Task task, int answer) {
            return taskOf(task).countMistakes(taskOf(task).judge({{answer, 0.9F, box}}, {{0, box}}));
        };
        QCOMPARE(mistakes(Task::Detect, 0), 0);
        QCOMPARE(mistakes(Task::Detect, 1), 2);
        QCOMPARE(mistakes(Task::Classify, 0), 0);
        QCOMPARE(mistakes(Task::Classify, 1), 1);
    }

    /// A comparison elsewhere would treat a new task wrongly, and in silence.
    void nothingElseComparesTasks()
    {
        const QRegularExpression comparison(R"(([=!]=|case) (detection::)?Task::(Detect|Segment|Classify))");
        for (const char *folder : {"src/cli", "src/models", "src/serve", "ui"}) {
            QDirIterator files(test::sourcePath(folder), {"*.cpp", "*.h"}, QDir::Files,
                               QDirIterator::Subdirectories);
            QVERIFY(files.hasNext());
            while (files.hasNext()) {
                const QString path = files.next();
                QVERIFY2(!QString(test::contentsOf(path)).contains(comparison), qPrintable(path));
            }
        }
    }
};

QTEST_GUILESS_MAIN(TestTasks)
#include "tst_tasks.moc"
