#include "describe.h"
#include "metrics/envelope.h"
#include "metrics/journal.h"
#include "testsupport.h"

#include <QTest>

#include <cmath>
#include <random>

using namespace sortie;
using namespace sortie::metrics;

namespace {

Store decode(const std::string &journal, std::size_t pieceSize)
{
    Store store;
    Decoder decoder;
    for (std::size_t at = 0; at < journal.size(); at += pieceSize)
        logIfFailed(
            decoder.feed(journal.substr(at, pieceSize), [&](const Batch &batch) { store.add(batch); }));
    return store;
}

} // namespace

class TestMetricStore : public QObject {
    Q_OBJECT

private slots:
    void journalKeepsEveryValue()
    {
        const QList<double> numbers{0,      1, -1, 0.5, 0.1,     1e300, -1e300, 9007199254740991,
                                    5e-324, 7, 8,  NAN, INFINITY};
        std::mt19937 random(1);
        Store expected;
        std::string journal;
        for (int i = 0; i < 200; ++i) {
            Batch batch{.series = {{"série " + std::to_string(random() % 3)}}};
            for (auto count = random() % 20; count > 0; --count)
                batch.series[0].points.push_back(
                    {numbers[random() % 11], numbers[random() % 13], 1.7e9 + i * 0.25});
            expected.add(batch);
            journal += encode(batch);
        }
        for (const std::size_t pieceSize : {1, 7, 100'000}) {
            const Store store = decode(journal, pieceSize);
            QCOMPARE(test::describe(store), test::describe(expected));
            QCOMPARE(store.series()[0].points().back().time, expected.series()[0].points().back().time);
        }
    }

    void journalIsCompact()
    {
        Batch batch{.series = {{"loss"}}};
        for (int step = 0; step < 300'000; ++step)
            batch.series[0].points.push_back({double(step), float(step) / 7, 1.7e9});
        const std::string journal = encode(batch);
        QVERIFY(journal.size() < 300'000 * 51 / 10);
        QCOMPARE(decode(journal, 65'536).pointCount(), 300'000U);
        QCOMPARE(encode({}), "");
    }

    void journalSkipsADamagedFrame()
    {
        const auto frame = [](double step) { return encode({.series = {{"a", {{step, 1}}}}}); };
        std::string damaged = frame(2);
        damaged.back() ^= 1;
        const Store store = decode(frame(1) + damaged + frame(3), 5);
        QCOMPARE(test::describe(store), "a 1:1 3:1");
        VERIFY_CONTAINS(test::warningsOf(store), "damaged");
    }

    void keepsAttemptsApart()
    {
        Series series("loss");
        for (const auto &[from, to] : {std::pair(0, 1000), std::pair(500, 1200)}) {
            for (int step = from; step <= to; ++step)
                series.append({double(step), from == 0 && step >= 500 ? 9.0 : 1.0});
        }
        QCOMPARE(series.current(), (std::vector<Span>{{0, 500}, {1001, 1702}}));
        QCOMPARE(series.superseded(), (std::vector<Span>{{500, 1001}}));
        QCOMPARE(series.summarize().high, 1);
        series.append({0, 3});
        QCOMPARE(series.current(), (std::vector<Span>{{1702, 1703}}));
    }

    void envelopeAgreesWithAScan()
    {
        std::mt19937 random(2);
        Series series("loss");
        double step = 0;
        for (int i = 0; i < 20'000; ++i) {
            step += random() % 3000 == 0 ? -300 : double(random() % 3);
            series.append({step, random() % 40 == 0 ? NAN : double(random() % 100'000)});
        }
        for (int round = 0; round < 30; ++round) {
            const int columns = 1 + int(random() % 50);
            const double width = 4 + double(random() % 300);
            const double from = 0.5 + double(random() % 5000);
            std::vector<Summary> expected(columns);
            for (const Span &span : series.current()) {
                for (std::size_t index = span.begin; index < span.end; ++index) {
                    const Point &point = series.points()[index];
                    if (const double column = (point.step - from) / width; column >= 0 && column < columns)
                        expected[std::size_t(column)].add(point.value, index);
                }
            }
            std::erase_if(expected, [](const Summary &summary) { return summary.finite == 0; });
            const Envelope envelope =
                envelopeOf(series, series.current(), {Axis::Step, from, from + width * columns, columns});
            QVERIFY(std::ranges::equal(envelope.columns, expected, {}, &Column::low, &Summary::low));
            QVERIFY(std::ranges::equal(envelope.columns, expected, {}, &Column::high, &Summary::high));
        }
    }

    void smoothingDoesNotDependOnTheWindow()
    {
        Series series("loss");
        for (int step = 0; step <= 400; ++step)
            series.append({double(step), double(step % 17)});
        const auto lastOf = [&](double from) {
            return envelopeOf(series, series.current(), {Axis::Step, from, 400, 500, 0.9}).line.back().y;
        };
        QVERIFY(std::abs(lastOf(0) - lastOf(398)) < 0.01);
        QVERIFY(std::abs(lastOf(0) - 400 % 17) > 1);
    }
};

QTEST_GUILESS_MAIN(TestMetricStore)
#include "tst_metricstore.moc"
