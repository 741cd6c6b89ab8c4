#include "models/annotate.h"
#include "models/drawing.h"
#include "models/evaluation.h"
#include "models/lettering.h"
#include "models/outlines.h"
#include "models/tasks/task.h"

#include <QTest>

using namespace sortie;
using namespace sortie::models;
using detection::Box;
using detection::Detections;
using detection::Task;

namespace {

constexpr Box here{0, 0, 100, 100};
constexpr Box there{200, 0, 300, 100};
constexpr Box nowhere{500, 500, 600, 600};

Evaluation evaluate(const Detections &detections, const Targets &targets, Shape shape = Shape::Boxes)
{
    Scorer scorer(shape);
    scorer.add(detections, targets);
    return scorer.finish({.names = {"cat", "dog"}});
}

} // namespace

class TestEvaluation : public QObject {
    Q_OBJECT

private slots:
    void marksFalsePositivesAndMisses()
    {
        const Targets targets{{0, here}, {0, there}, {0, {400, 400, 700, 700}, true}};
        const Judgement judgement =
            taskOf(Task::Detect)
                .judge({{0, 0.9F, {0, 0, 100, 70}}, {0, 0.8F, here}, {1, 0.7F, there}, {0, 0.6F, nowhere}},
                       targets);
        QVERIFY(judgement.verdicts == (std::vector{Verdict::Correct, Verdict::FalsePositive,
                                                   Verdict::FalsePositive, Verdict::Unjudged}));
        QCOMPARE(judgement.found.size(), 1);
        QCOMPARE(judgement.missed.size(), 1);
        QVERIFY(judgement.missed[0].box == there);
    }

    void judgesAClassifierByItsFirstAnswer()
    {
        const Detections answers{{1, 0.6F}, {0, 0.4F}};
        QCOMPARE(taskOf(Task::Classify).judge(answers, {{1}}).count(Verdict::Correct), 1);
        QCOMPARE(taskOf(Task::Classify).judge(answers, {{0}}).missed.size(), 1);
    }

    // The trainers end every curve at zero, so that a perfect model scores 0.995.
    void scoresAPerfectModelAsTheTrainersDo()
    {
        const Scores all = evaluate({{0, 0.9F, here}, {1, 0.9F, there}}, {{0, here}, {1, there}}).all;
        QCOMPARE(all.ap50, 0.995);
        QCOMPARE(all.ap50To95, 0.995);
        QCOMPARE(all.precision, 1.0);
        QCOMPARE(all.recall, 1.0);
    }

    void integratesTheCurve()
    {
        // Precision 1 up to recall 0.49, a step down to 0.5 at 0.5, then a line down to 0.
        QCOMPARE(evaluate({{0, 0.9F, here}, {0, 0.8F, nowhere}}, {{0, here}, {0, there}}).all.ap50,
                 0.49 + 0.0075 + 0.125);
        // An IoU of 0.72 passes five of the ten thresholds.
        QCOMPARE(evaluate({{0, 0.9F, {0, 0, 100, 72}}}, {{0, here}}).all.ap50To95, 0.995 / 2);
    }

    void averagesOverLabelledClassesOnly()
    {
        QCOMPARE(evaluate({{0, 0.9F, here}, {1, 0.9F, there}}, {{0, here}}).all.ap50, 0.995);
        const Evaluation half = evaluate({{0, 0.9F, here}}, {{0, here}, {1, there}});
        QCOMPARE(half.all.ap50, 0.995 / 2);
        QCOMPARE(half.classes[1].name, "dog");
        QCOMPARE(half.classes[1].recall, 0.0);
        QCOMPARE(evaluate({}, {}).all.ap50, 0.0);
    }

    void scoresMasksByTheirPixels()
    {
        const detection::Mask left{100, 100, {0, 5000, 5000}};
        const detection::Mask right{100, 100, {5000, 5000}};
        QCOMPARE(evaluate({{0, 0.9F, here, left}}, {{0, here, false, left}}, Shape::Masks).all.ap50, 0.995);
        QCOMPARE(evaluate({{0, 0.9F, here, left}}, {{0, here, false, right}}, Shape::Masks).all.ap50, 0.0);
    }

    void drawsBoxesMasksAndNamesWithNoDisplay()
    {
        QImage image(300, 200, QImage::Format_RGB32);
        image.fill(Qt::black);
        const detection::Mask mask = fillOutlines({QPolygonF(QRectF(0.2, 0.5, 0.2, 0.25))}, image.size());
        const Marks marks = marksOf({{0, 0.9F, {50, 60, 250, 180}, mask}}, {.names = {"caté"}});
        const QImage drawn = annotate(image, {marks, image.size(), Task::Segment});
        QCOMPARE(drawn.pixelColor(150, 180), classColor(0));
        QVERIFY(drawn.pixelColor(90, 125).blue() > 80);
        QCOMPARE(drawn.pixelColor(200, 125), QColor(Qt::black));
        QCOMPARE(drawn.pixelColor(90, 165), QColor(Qt::black));

        int lettered = 0;
        for (int x = 52; x < 110; ++x)
            lettered += drawn.pixelColor(x, 52).red() > 160 ? 1 : 0;
        QVERIFY(lettered > 3);
        QVERIFY(outlineOfText("é", 100).boundingRect().height() >
                outlineOfText("e", 100).boundingRect().height());
        QCOMPARE(annotate(image, {marks, image.size(), Task::Segment, {false, false, false}}), image);
    }
};

QTEST_GUILESS_MAIN(TestEvaluation)
#include "tst_evaluation.moc"
