// Qt's macro clashes with a name of LibTorch's.
#pragma push_macro("slots")
#undef slots
#include "vision/nn/convolution.h"
#include "vision/nn/native.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/max_pool2d.h>
#include <ATen/ops/randn.h>
#pragma pop_macro("slots")

#include <QRandomGenerator>
#include <QTest>

using namespace sortie::vision;

/// Convolutions of random geometry against LibTorch's own, in double precision.
class TestConvolution : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
#ifdef __x86_64__
        if (qEnvironmentVariable("ATEN_CPU_CAPABILITY") == "avx2" && !__builtin_cpu_supports("avx2"))
            QSKIP("This processor has no AVX2.");
#endif
        at::manual_seed(1);
        at::set_num_threads(1);
    }

    void agreesInFp32() { compareMany(at::kFloat, 1e-4); }

    void agreesInBf16()
    {
#ifdef __x86_64__
        if (nativeKernels() && nativeKernels()->hasBf16 && __builtin_cpu_supports("avx512bf16")) {
            compareMany(at::kBFloat16, 0.08);
            return;
        }
#endif
        QSKIP("These kernels have no bf16.");
    }

    void poolsAsLibTorchDoes()
    {
        for (int round = 0; round < 50; ++round) {
            const std::int64_t side = pick({1, 2, 3, 5, 13});
            const Pair stride = {pick({1, 2}), pick({1, 2})};
            const at::Tensor maps =
                randomMaps(pick({1, 2}), pick({3, 16, 80}), {pick({1, 4, 9}), pick({1, 7})}, at::kFloat);
            QVERIFY(maxPool(maps, {side, side}, stride, {side / 2, side / 2})
                        .equal(at::max_pool2d(maps, side, stride, side / 2)));
        }
    }

private:
    std::int64_t pick(std::initializer_list<std::int64_t> choices)
    {
        return choices.begin()[m_random() % choices.size()];
    }

    /// Half of the time, a slice of wider maps.
    at::Tensor randomMaps(std::int64_t count, std::int64_t channels, Pair size, at::ScalarType type)
    {
        const std::int64_t spare = pick({0, 6});
        return at::randn({count, size[0], size[1], channels + spare})
            .to(type)
            .permute({0, 3, 1, 2})
            .narrow(1, spare, channels);
    }

    Filter randomFilter(std::int64_t inputs)
    {
        const Pair kernel = pick({0, 1, 1}) ? Pair{3, 3} : Pair{pick({1, 1, 3, 6}), pick({1, 1, 2, 5})};
        const std::int64_t groups = pick({1, 1, 1, inputs});
        const std::int64_t outputs = groups > 1 ? inputs : pick({1, 16, 21, 48, 64, 80, 130});
        const std::int64_t stride = pick({1, 1, 1, 2});
        const at::Tensor weight = at::randn({outputs, inputs / groups, kernel[0], kernel[1]});
        return {weight.div(std::sqrt(weight[0].numel())),
                at::randn({outputs}),
                {stride, stride},
                {kernel[0] / 2, kernel[1] / 2},
                {1, 1},
                groups};
    }

    void compareMany(at::ScalarType type, double tolerance)
    {
        for (int round = 0; round < 300; ++round) {
            const std::int64_t count = pick({1, 1, 3});
            const Pair size = {pick({1, 2, 7, 16, 19}), pick({1, 5, 14, 21})};
            Maps input;
            for (std::int64_t parts = pick({1, 1, 3}); parts > 0; --parts)
                input.append(randomMaps(count, pick({3, 8, 16, 32, 32, 272}), size, type));
            const Filter filter = randomFilter(input.channels());
            const Activation activation{Activation::Kind(
                pick({Activation::None, Activation::Silu, Activation::Relu, Activation::Mish}))};

            at::Tensor expected =
                at::conv2d(input.joined().to(at::kDouble), filter.weight.to(at::kDouble),
                           filter.bias.to(at::kDouble), filter.stride, filter.padding, 1, filter.groups);
            const at::Tensor added = randomMaps(count, expected.size(1), sizeOf(expected), type);
            const std::int64_t place = pick({0, 1, 2});
            expected.add_(added, int(place == 1));
            activation.applyTo(expected);
            expected.add_(added, int(place == 2));

            const Convolution convolution(filter, activation, {at::kCPU, type});
            const at::Tensor actual = convolution(input, {place > 0 ? added : at::Tensor(), place == 1});
            const auto error = expected.sub(actual).abs().max().item<double>();
            QVERIFY2(error < tolerance, qPrintable(QString("Round %1 is off by %2.").arg(round).arg(error)));
        }
    }

    QRandomGenerator m_random{1};
};

QTEST_GUILESS_MAIN(TestConvolution)
#include "tst_convolution.moc"
