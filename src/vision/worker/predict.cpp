#include "vision/worker/predict.h"

#include "base/phrase.h"
#include "base/textutil.h"
#include "base/units.h"
#include "vision/checkpoint/refusal.h"

#include <ATen/Parallel.h>
#include <opencv2/imgproc.hpp>

#include <future>
#include <thread>

namespace sortie::vision {
namespace {

using namespace detection;
using Clock = std::chrono::steady_clock;

Pixels shrunk(const cv::Mat &bgr, int side)
{
    const double gain = std::min(1., double(side) / std::max(bgr.cols, bgr.rows));
    Pixels pixels{std::max(cvRound(bgr.cols * gain), 1), std::max(cvRound(bgr.rows * gain), 1)};
    pixels.bgr.resize(std::size_t(pixels.width) * pixels.height * 3);
    cv::Mat target(pixels.height, pixels.width, CV_8UC3, pixels.bgr.data());
    cv::resize(bgr, target, target.size(), 0, 0, cv::INTER_AREA);
    return pixels;
}

/// All of a prediction that does not come from the model.
Prediction factsOf(const Image &image, const PredictRequest &request)
{
    return {.width = image.bgr.cols,
            .height = image.bgr.rows,
            .pixels = request.pixelsSide > 0 ? shrunk(image.bgr, request.pixelsSide) : Pixels(),
            .conversion = image.conversion};
}

float millisecondsSince(Clock::time_point start)
{
    return std::chrono::duration<float, std::milli>(Clock::now() - start).count();
}

void addFindings(Prediction &facts, Prediction found, float milliseconds)
{
    facts.detections = std::move(found.detections);
    facts.bestCut = found.bestCut;
    facts.milliseconds = milliseconds;
}

Error failure(std::string_view report)
{
    if (contains(report, "CUDA out of memory"))
        return {ErrorCode::TooLarge,
                phrase("The GPU is out of memory. Choose a smaller input size, or hide the "
                       "GPU with CUDA_VISIBLE_DEVICES= to use the CPU.")};
    if (contains(report, "alloc") || contains(report, "out of memory"))
        return {ErrorCode::TooLarge,
                phrase("There is not enough memory. Choose a smaller input size or image.")};
    return {ErrorCode::Failed,
            phrase("The model failed to run. The checkpoint may come from a changed copy of its trainer."),
            std::string(report.substr(0, 2000))};
}

struct ReadyImage {
    Reply reply; ///< The image's facts, or why it cannot be read.
    BatchInput input;
};

/// Decodes as many of the first images as are worth having in memory at once.
std::vector<ReadyImage> decodeAhead(const Model &model, std::span<const PredictRequest> requests,
                                    int threadCount)
{
    // The more there are, the fuller the batches of each shape.
    std::vector<ReadyImage> decoded(std::min<std::size_t>(requests.size(), model.takesBatches() ? 256 : 8));
    std::atomic<std::size_t> next = 0;
    std::atomic<std::uint64_t> bytes = 0;
    const auto work = [&] {
        for (std::size_t i = 0; bytes < 400 * mebibyte && (i = next++) < decoded.size();) {
            try {
                const PredictRequest &request = requests[i];
                const Image image = imageOf(request.path, request.bytes);
                Prediction facts = factsOf(image, request);
                const cv::Mat pixels = model.prepare(image.bgr, request);
                bytes += pixels.total() * pixels.elemSize() + facts.pixels.bgr.size();
                decoded[i] = {std::move(facts), {pixels, image.bgr.size(), &request}};
            } catch (const std::exception &) {
                decoded[i].reply = currentError();
            }
        }
    };
    std::vector<std::jthread> threads(threadCount);
    std::ranges::generate(threads, [&] { return std::jthread(work); });
    threads.clear();
    decoded.resize(std::min(next.load(), decoded.size()));
    return decoded;
}

/// Says whether the batches ran. They may not fit into memory where single images do.
bool runBatches(Model &model, std::vector<ReadyImage> &images)
{
    std::vector<BatchInput> inputs;
    for (const ReadyImage &image : images) {
        if (image.input.request)
            inputs.push_back(image.input);
    }
    try {
        const Clock::time_point start = Clock::now();
        std::vector<Prediction> found = model.predictBatch(inputs);
        const float each = millisecondsSince(start) / float(std::max<std::size_t>(found.size(), 1));
        auto next = found.begin();
        for (ReadyImage &image : images) {
            if (image.input.request)
                addFindings(std::get<Prediction>(image.reply), std::move(*next++), each);
        }
        return true;
    } catch (const std::exception &) {
        return false;
    }
}

} // namespace

Image imageOf(const std::string &path, std::string_view bytes)
{
    return bytes.empty() ? readImage(path) : decodeImage(bytes);
}

Error currentError()
{
    try {
        throw;
    } catch (const Refusal &refusal) {
        return refusal.error();
    } catch (const c10::Error &error) {
        return failure(error.what_without_backtrace());
    } catch (const std::exception &error) {
        return failure(error.what());
    }
}

Reply predictOne(Model *model, const PredictRequest &request)
{
    try {
        const Image image = imageOf(request.path, request.bytes);
        Prediction prediction = factsOf(image, request);
        if (model && request.output != Output::Nothing) {
            const Clock::time_point start = Clock::now();
            Prediction found = model->predict(image.bgr, request);
            addFindings(prediction, std::move(found), millisecondsSince(start));
        }
        return prediction;
    } catch (const std::exception &) {
        return currentError();
    }
}

void predictInBatches(Model &model, std::span<const PredictRequest> requests,
                      const std::function<bool(const Reply &)> &send)
{
    // Each holds a whole image, which may be 750 MB.
    const int threadCount = std::min(at::get_num_threads(), 8);
    const auto decode = [&] {
        return std::async(std::launch::async, decodeAhead, std::cref(model), requests, threadCount);
    };
    for (auto ahead = decode(); !requests.empty();) {
        std::vector<ReadyImage> images = ahead.get();
        requests = requests.subspan(images.size());
        ahead = decode();
        const bool ran = runBatches(model, images);
        for (const ReadyImage &image : images) {
            if (!(ran || !image.input.request ? send(image.reply)
                                              : send(predictOne(&model, *image.input.request))))
                return;
        }
    }
}

} // namespace sortie::vision
