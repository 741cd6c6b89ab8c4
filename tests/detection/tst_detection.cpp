#include "detection/messages.h"
#include "detection/nms.h"
#include "platform/fd.h"
#include "testsupport.h"

#include <QTest>

#include <random>
#include <thread>
#include <unistd.h>

using namespace sortie;
using namespace sortie::detection;

namespace {

Mask maskOf(const std::vector<std::uint8_t> &bytes, int width, int height)
{
    return encodeMask({bytes.data(), 0, 0, width, height, std::size_t(width)}, width, height);
}

Prediction somePrediction()
{
    return {3, 2, {{7, 0.5F, {1, 2, 3, 4}, {3, 2, {1, 2, 3}}}}, {1, 2, "abcdef"}, "grey", 12.5F};
}

} // namespace

class TestDetection : public QObject {
    Q_OBJECT

private slots:
    void writesTheSameCountsAsPycocotools()
    {
        std::vector<std::uint8_t> bytes(50 * 40);
        for (int y = 0; y < 40; ++y) {
            for (int x = 0; x < 50; ++x)
                bytes[y * 50 + x] = (y >= 5 && y < 30 && x >= 10 && x < 13) ||
                                    (y >= 20 && x >= 13 && x < 15) || (y < 2 && x == 15);
        }
        QCOMPARE(toCocoCounts(maskOf(bytes, 50, 40)), R"(e<i0?000?KF2R[1)");
    }

    void masksAgreeWithTheirPixels()
    {
        std::mt19937 dice(1);
        for (int round = 0; round < 200; ++round) {
            const int width = 1 + int(dice() % 12);
            const int height = 1 + int(dice() % 70);
            std::bernoulli_distribution isInside(round % 5 / 4.0);
            std::vector<std::uint8_t> a;
            std::vector<std::uint8_t> b;
            int both = 0;
            int either = 0;
            for (int i = 0; i < width * height; ++i) {
                a.push_back(isInside(dice));
                b.push_back(dice() % 2);
                both += a.back() & b.back();
                either += a.back() | b.back();
            }
            const Mask mask = maskOf(a, width, height);
            QVERIFY(mask.isSound());
            QCOMPARE(mask.area(), std::ranges::count(a, 1));
            QCOMPARE(iouOf(mask, maskOf(b, width, height)), either == 0 ? 0 : double(both) / either);
            QVERIFY(fromCocoCounts(toCocoCounts(mask), width, height).valueOr({}) == mask);
            std::vector<std::uint8_t> unpacked(a.size());
            forEachSpan(mask, [&](int x, int top, int bottom) {
                for (int y = top; y < bottom; ++y)
                    unpacked[y * width + x] = 1;
            });
            QCOMPARE(unpacked, a);
        }
    }

    void aWindowMayOverhangTheImage()
    {
        const std::vector<std::uint8_t> ones(16, 1);
        QCOMPARE(encodeMask({ones.data(), -2, 1, 4, 4, 4}, 3, 3).runs,
                 (std::vector<std::uint32_t>{1, 2, 1, 2, 3}));
    }

    void refusesDamagedCounts()
    {
        for (const char *counts : {"", "1", "~", "oooooooooooo0", "4o", "O5"})
            QVERIFY2(!fromCocoCounts(counts, 2, 2), counts);
    }

    void suppressesWithinAClass()
    {
        const Detections candidates{{0, 0.6F, {0, 0, 10, 8}},
                                    {0, 0.9F, {0, 0, 10, 10}},
                                    {1, 0.7F, {0, 0, 10, 10}},
                                    {0, 0.25F, {50, 50, 60, 60}}};
        using Kept = std::vector<std::size_t>;
        QCOMPARE(suppress(candidates, {0.25F, 0.45F}), (Kept{1, 2}));
        QCOMPARE(suppress(candidates, {0.2F, 0.85F}), (Kept{1, 2, 0, 3}));
        QCOMPARE(suppress(candidates, {0.2F, 0.85F, 1}), Kept{1});

        float bestCut = 0;
        QCOMPARE(suppress(candidates, {0.25F, 0.45F, 2}, &bestCut), (Kept{1, 2}));
        QCOMPARE(bestCut, 0); // What came next was suppressed anyway.
        QCOMPARE(suppress(candidates, {0.2F, 0.85F, 9, 1}, &bestCut), (Kept{1, 2, 0}));
        QCOMPARE(bestCut, 0.25F);
    }

    void selectsAsTheModelWould()
    {
        const Mask whole{10, 10, {0, 100}};
        const Detections candidates{{0, 0.9F, {-5, 0, 10, 10}, whole}, {0, 0.8F, {-5, 0, 10, 8}}};
        ModelInfo model{.task = Task::Segment};
        const Detections one = select(candidates, model, 0.25F, 0.45F, 10, 10);
        QCOMPARE(one.size(), 1);
        QVERIFY(one[0].box == (Box{0, 0, 10, 10}));

        model.usesNms = false;
        const Detections two = select(candidates, model, 0.25F, 0.45F, 10, 10);
        QCOMPARE(two.size(), 2);
        QCOMPARE(two[1].mask.area(), 80);

        model.task = Task::Classify;
        QVERIFY(select(candidates, model, 0.99F, 0.45F, 10, 10) == candidates);
    }

    void messagesSurviveEncoding()
    {
        const auto request =
            decodeRequest(encode(Request(LoadRequest{"é.pt", 320, {"a", ""}, Precision::Bf16, 3, true})));
        VERIFY_OK(request);
        const auto &load = std::get<LoadRequest>(*request);
        QCOMPARE(load.path, "é.pt");
        QCOMPARE(load.names, (std::vector<std::string>{"a", ""}));
        QVERIFY(load.size == 320 && load.precision == Precision::Bf16 && load.threads == 3 &&
                load.allowPrograms);

        const auto reply = decodeReply(encode(Reply(somePrediction())));
        VERIFY_OK(reply);
        QVERIFY(std::get<Prediction>(*reply).detections == somePrediction().detections);
        QCOMPARE(std::get<Prediction>(*reply).pixels.bgr, "abcdef");
    }

    void refusesDamagedMessages()
    {
        std::string bytes = encode(Reply(somePrediction()));
        for (std::size_t length = 0; length < bytes.size(); ++length)
            QVERIFY(!decodeReply(bytes.substr(0, length)));
        QVERIFY(!decodeReply(bytes + 'x'));

        Prediction unsound = somePrediction();
        unsound.pixels.width = 100;
        QVERIFY(!decodeReply(encode(Reply(unsound))));
        unsound = somePrediction();
        unsound.detections[0].mask.runs.push_back(1);
        QVERIFY(!decodeReply(encode(Reply(unsound))));

        bytes[0] = 9;
        QCOMPARE(decodeReply(bytes).error().code, ErrorCode::Unsupported);
    }

    void aLargeMessageCrossesInSeveralFrames()
    {
        std::array<int, 2> ends{};
        QCOMPARE(::pipe(ends.data()), 0);
        const Fd reading(ends[0]);
        // With the rest of the request, the first is exactly one frame long.
        const std::size_t exact = (16U << 20U) - encode(Request(PredictRequest())).size();
        const std::jthread sender([&] {
            const Fd writing(ends[1]);
            for (const std::size_t size : {exact, exact + 5})
                logIfFailed(sendRequest(writing.get(), PredictRequest{{}, std::string(size, 'x')}));
        });
        const auto first = receiveRequest(reading.get());
        const auto second = receiveRequest(reading.get());
        QCOMPARE(receiveRequest(reading.get()).error().code, ErrorCode::Disconnected);
        QCOMPARE(std::get<PredictRequest>(*first).bytes.size(), exact);
        QCOMPARE(std::get<PredictRequest>(*second).bytes.size(), exact + 5);
    }
};

QTEST_GUILESS_MAIN(TestDetection)
#include "tst_detection.moc"
