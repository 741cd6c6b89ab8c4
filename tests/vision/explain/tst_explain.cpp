#include "fixtures.h"
#include "models/explain.h"
#include "testsupport.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPolygonF>
#include <QRegularExpression>
#include <QTest>

using namespace sortie;

namespace {

QString example(const QString &relative)
{
    return test::sourcePath("resources/example/" + relative);
}

/// A two-dimensional .npy file of float32.
struct Array {
    int rows = 0;
    int columns = 0;
    std::vector<float> values;

    explicit Array(const QString &path)
    {
        const QByteArray bytes = test::contentsOf(path);
        const qsizetype start = bytes.indexOf('\n') + 1;
        const auto shape = QRegularExpression(R"('<f4', 'fortran_order': False, 'shape': \((\d+), (\d+)\))")
                               .match(QString::fromLatin1(bytes.left(start)));
        rows = shape.captured(1).toInt();
        columns = shape.captured(2).toInt();
        values.resize(std::size_t(bytes.size() - start) / sizeof(float));
        std::memcpy(values.data(), bytes.constData() + start, values.size() * sizeof(float));
    }

    /// How many times hotter it is inside the shape than outside.
    [[nodiscard]] double contrastOf(const QPolygonF &shape, const QRectF &area) const
    {
        std::array<double, 2> sums{};
        std::array<double, 2> counts{};
        auto value = values.begin();
        for (int y = 0; y < rows; ++y) {
            for (int x = 0; x < columns; ++x) {
                const QPointF place(area.x() + (x + 0.5) * area.width() / columns,
                                    area.y() + (y + 0.5) * area.height() / rows);
                const bool isInside = shape.containsPoint(place, Qt::OddEvenFill);
                sums.at(isInside) += std::max(0.F, *value++);
                ++counts.at(isInside);
            }
        }
        return sums[1] / counts[1] / (sums[0] / counts[0]);
    }
};

QPointF pointOf(const QJsonValue &numbers, int first = 0)
{
    return {numbers[first].toDouble(), numbers[first + 1].toDouble()};
}

QRectF rectOf(const QJsonValue &corners)
{
    return {pointOf(corners), pointOf(corners, 2)};
}

QPolygonF outlineOf(const QJsonObject &facts)
{
    QPolygonF outline;
    for (const QJsonValue corner : facts["outline"].toArray())
        outline << pointOf(corner);
    return outline;
}

} // namespace

class TestExplain : public QObject {
    Q_OBJECT

    test::Outcome explain(const QStringList &words) const
    {
        return test::runSortie(
            QStringList{"explain", "--save", "heat.png", "--save-values", "heat.npy", "--json"} + words,
            m_scratch.path(), 600);
    }

    test::Outcome explainCase(const QJsonObject &facts) const
    {
        return explain({*m_fixtures + '/' + facts["weights"].toString(),
                        *m_fixtures + '/' + facts["image"].toString(), "--class", facts["class"].toString(),
                        "--yes"});
    }

    /// Empty once it has skipped or failed the test.
    QJsonObject caseNamed(const QString &name) const
    {
        QJsonObject facts;
        [&] {
            if (!m_fixtures && m_fixtures.error().code == ErrorCode::Unsupported)
                QSKIP(m_fixtures.error().message.english().c_str());
            VERIFY_OK(m_fixtures);
            facts = QJsonDocument::fromJson(test::contentsOf(*m_fixtures + "/cases.json"))[name].toObject();
            QVERIFY2(!facts.isEmpty(), qPrintable("The fixtures have no case named " + name));
        }();
        return facts;
    }

    Array saved() const { return Array(m_scratch.path("heat.npy")); }

    void checkHeatLiesOn(const QPolygonF &shape, const test::Outcome &outcome, double leastContrast = 4) const
    {
        QVERIFY2(outcome.status == 0, outcome.err);
        const double contrast = saved().contrastOf(shape, rectOf(outcome.json()["area"]));
        qInfo("The shape is %.1f times as hot as the rest", contrast);
        QVERIFY(contrast > leastContrast);
        QVERIFY2(shape.boundingRect().contains(pointOf(outcome.json()["peak"])), outcome.out);
    }

    test::Scratch m_scratch;
    Result<QString> m_fixtures = Error{};
    const QString m_yolo = example("shapes-tiny.pt");
    const QString m_shapes = example("images/shapes-1.png");

private slots:
    void initTestCase()
    {
        qputenv("OMP_NUM_THREADS", "1");
        m_fixtures = test::fixtureFolder("explained");
    }

    void gradientsAreCaptums_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"trained", "another class", "TorchScript", "ResNet", "ReLU"})
            QTest::newRow(name) << name;
    }

    void gradientsAreCaptums()
    {
        QFETCH(QString, name);
        const QJsonObject facts = caseNamed(name);
        if (facts.isEmpty())
            return;
        const test::Outcome outcome = explainCase(facts);
        QVERIFY2(outcome.status == 0, outcome.err);
        QCOMPARE(outcome.json()["method"].toString(), "integrated_gradients");
        const Array ours = saved();
        const Array captum(*m_fixtures + '/' + facts["captum"].toString());
        QCOMPARE(QSize(ours.columns, ours.rows), QSize(64, 64));
        QCOMPARE(ours.values.size(), captum.values.size());
        double error = 0;
        double length = 0;
        for (std::size_t i = 0; i < ours.values.size(); ++i) {
            error = std::hypot(error, ours.values[i] - captum.values[i]);
            length = std::hypot(length, captum.values[i]);
        }
        qInfo("Relative difference from Captum: %.1e", error / length);
        QVERIFY(error < 0.005 * length);
    }

    void heatOfTrainedModelsLiesOnTheShape_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("classifier") << "trained";
        QTest::newRow("classifier that cuts off the sides") << "TorchScript";
        QTest::newRow("Mask R-CNN") << "R-CNN";
    }

    void heatOfTrainedModelsLiesOnTheShape()
    {
        QFETCH(QString, name);
        // The R-CNN's backbone is untrained, so it leans on what lies around the shape too.
        if (const QJsonObject facts = caseNamed(name); !facts.isEmpty())
            checkHeatLiesOn(outlineOf(facts), explainCase(facts), name == "R-CNN" ? 2 : 4);
    }

    void heatOfYoloLiesOnEachShape()
    {
        const QSizeF size = QImage(m_shapes).size();
        for (const QByteArray &line :
             test::contentsOf(example("labels/shapes-1.txt")).trimmed().split('\n')) {
            const QByteArrayList label = line.split(' ');
            QRectF box(0, 0, label[3].toDouble() * size.width(), label[4].toDouble() * size.height());
            box.moveCenter({label[1].toDouble() * size.width(), label[2].toDouble() * size.height()});
            checkHeatLiesOn(box, explain({m_yolo, m_shapes, "--class", label[0]}));
        }
    }

    void picksARowOfThePrediction()
    {
        const QJsonValue listed =
            test::runSortie({"predict", m_yolo, m_shapes, "--json"}).json()["shapes-1.png"];
        QCOMPARE(explain({m_yolo, m_shapes}).json()["targets"].toArray(), QJsonArray{listed[0]});
        const test::Outcome outcome = explain({m_yolo, m_shapes, "--detection", "2"});
        QCOMPARE(outcome.json()["targets"].toArray(), QJsonArray{listed[1]});
        VERIFY_CONTAINS(outcome.err, "Explaining: 0 of");

        const QImage heat(m_scratch.path("heat.png"));
        QCOMPARE(heat.size(), QImage(m_shapes).size());
        QVERIFY(qRed(heat.pixel(pointOf(outcome.json()["peak"]).toPoint())) > 190);
        QVERIFY(qRed(heat.pixel(5, 5)) < 120);
    }

    void explainsEveryObjectOfAClass()
    {
        const QImage circle = QImage(m_shapes).copy(20, 276, 300, 300);
        QImage twice(600, 300, QImage::Format_RGB32);
        for (int y = 0; y < twice.height(); ++y) {
            for (int x = 0; x < twice.width(); ++x)
                twice.setPixel(x, y, circle.pixel(x % 300, y));
        }
        QVERIFY(twice.save(m_scratch.path("twice.png")));
        const QJsonArray targets =
            explain({m_yolo, "twice.png", "--class", "Circle"}).json()["targets"].toArray();
        QCOMPARE(targets.size(), 2);
        for (const QJsonValue target : targets)
            QVERIFY(saved().contrastOf(rectOf(target["box"]), twice.rect()) > 1.5);
    }

    void reportsProgressAndCanBeCancelled()
    {
        const std::stop_source stopper;
        QList<int> done;
        const auto explained =
            models::explainImage({.model = {m_yolo.toStdString()}, .stop = stopper.get_token()}, {m_shapes},
                                 {.grid = 64}, [&](detection::WorkDone work) {
                                     done.append(work.done);
                                     if (work.done == 2)
                                         stopper.request_stop();
                                 });
        QVERIFY(!explained);
        QCOMPARE(explained.error().code, ErrorCode::Cancelled);
        QCOMPARE(done.mid(0, 3), (QList<int>{0, 1, 2}));
        QVERIFY(done.size() < 64 * 64 / 2);
    }

    void refusesWithACause_data()
    {
        const QString copy = m_scratch.write("mine.png", test::contentsOf(m_shapes));
        QTest::addColumn<QStringList>("words");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        QTest::newRow("unknown class") << QStringList{copy, "--class", "cat"} << 2 << "circle, square";
        QTest::newRow("absent class") << QStringList{copy, "--class", "square"} << 1 << "finds no \"square\"";
        QTest::newRow("no such row") << QStringList{copy, "--detection", "4"} << 2 << "the last is 3";
        QTest::newRow("nothing found") << QStringList{copy, "--conf", "0.999"} << 1 << "lower confidence";
        QTest::newRow("no image") << QStringList{m_scratch.write("notes.png", "text")} << 2 << "not an image";
        QTest::newRow("unknown format") << QStringList{copy, "--save", "heat.doc"} << 2 << ".png or .jpg";
        QTest::newRow("over the image") << QStringList{copy, "--save", "./mine.png"} << 2 << "would replace";
    }

    void refusesWithACause()
    {
        QFETCH(QStringList, words);
        QFETCH(int, status);
        QFETCH(QString, cause);
        const test::Outcome outcome = explain(QStringList{m_yolo} + words);
        VERIFY_CONTAINS(outcome.err, cause);
        QCOMPARE(outcome.status, status);
        QCOMPARE(test::contentsOf(m_scratch.path("mine.png")), test::contentsOf(m_shapes));
    }
};

QTEST_GUILESS_MAIN(TestExplain)
#include "tst_explain.moc"
