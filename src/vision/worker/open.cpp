#include "vision/worker/open.h"

#include "base/phrase.h"
#include "vision/checkpoint/checkpoint.h"
#include "vision/checkpoint/limits.h"
#include "vision/checkpoint/mappedfile.h"
#include "vision/checkpoint/statedict.h"
#include "vision/nn/tensors.h"
#include "vision/rcnn/load.h"
#include "vision/yolo/load.h"
#include "vision/yolo/script.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/ops/ones.h>

namespace sortie::vision {
namespace {

using detection::Precision;

bool processorHasBf16()
{
#ifdef __x86_64__
    return at::hasMKLDNN() && __builtin_cpu_supports("avx512bf16");
#else
    return false;
#endif
}

/// A GPU may be full, or too old for this LibTorch. The CPU then still gives an answer.
bool gpuWorks(detection::ModelInfo &info)
{
    if (!at::hasCUDA())
        return false;
    try {
        return at::ones({1}, at::kCUDA).sum().item<float>() > 0;
    } catch (const c10::Error &error) {
        const std::string_view report = error.what_without_backtrace();
        info.warnings.push_back(phrase("The GPU cannot be used, so the model runs on the CPU: %1",
                                       report.substr(0, report.find('\n'))));
        return false;
    }
}

/// Picks the device and precision, and says so in `info`.
Runtime chooseRuntime(const detection::LoadRequest &request, detection::ModelInfo &info)
{
    static const int usualThreads = at::get_num_threads();
    at::set_num_threads(request.threads > 0 ? std::min(request.threads, 256) : usualThreads);

    Runtime runtime;
    if (gpuWorks(info)) {
        runtime.device = at::kCUDA;
        info.device = "CUDA";
        info.fastest = Precision::Fp16;
        // TF32 keeps ten bits of each number, which is not the fp32 that was asked for.
        at::globalContext().setAllowTF32CuDNN(false);
    } else if (processorHasBf16()) {
        info.fastest = Precision::Bf16;
    }
    if (request.precision == info.fastest) {
        constexpr std::array types{at::kFloat, at::kBFloat16, at::kHalf};
        runtime.type = types.at(std::size_t(request.precision));
        info.precision = request.precision;
    } else if (request.precision == Precision::Fp16) {
        info.warnings.emplace_back(
            phrase("fp16 needs an NVIDIA GPU and a CUDA build of Sortie, so fp32 is used."));
    } else if (request.precision == Precision::Bf16) {
        info.warnings.emplace_back(
            runtime.device.is_cuda()
                ? phrase("On a GPU the faster precision is fp16, not bf16, so fp32 is used.")
                : phrase("bf16 needs a processor with AVX-512 BF16, so fp32 is used."));
    }
    return runtime;
}

} // namespace

std::unique_ptr<Model> openModel(const detection::LoadRequest &request, bool keepsGradients)
{
    const MappedFile file(request.path, checkpointLimit, phrase("checkpoint"));
    Checkpoint checkpoint(file.bytes());
    detection::ModelInfo info;
    if (request.maxDetections > 0)
        info.maxDetections = std::min(request.maxDetections, detection::largestMaxDetections);
    Runtime runtime = chooseRuntime(request, info);
    runtime.keepsGradients = keepsGradients;
    Weights weights(checkpoint, runtime);
    if (checkpoint.isTorchScript())
        return loadScript(checkpoint, file.bytes(), weights.runtime(), request, info);
    if (auto model = loadYolo(checkpoint.root(), weights, request, info))
        return model;
    const StateDict entries = stateDictIn(checkpoint.root());
    if (auto model = loadRcnn(checkpoint.root(), entries, weights, request, info))
        return model;
    refuseOtherNetwork(checkpoint.root(), entries);
}

} // namespace sortie::vision
