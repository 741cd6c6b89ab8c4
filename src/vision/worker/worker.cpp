#include "vision/worker/worker.h"

#include "base/phrase.h"
#include "vision/checkpoint/refusal.h"
#include "vision/image/picture.h"
#include "vision/worker/open.h"

#include <c10/core/InferenceMode.h>
#include <opencv2/imgproc.hpp>

#include <chrono>
#include <malloc.h>

namespace sortie::vision {
namespace {

using namespace detection;

/// By default every large tensor is mapped afresh and faulted in page by page, which takes a third of the
/// time of a small network.
void keepFreedMemory()
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 512 << 20);
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
#endif
}

Pixels shrunk(const cv::Mat &bgr, int side)
{
    const double gain = std::min(1., double(side) / std::max(bgr.cols, bgr.rows));
    Pixels pixels{std::max(cvRound(bgr.cols * gain), 1), std::max(cvRound(bgr.rows * gain), 1)};
    pixels.bgr.resize(std::size_t(pixels.width) * pixels.height * 3);
    cv::Mat target(pixels.height, pixels.width, CV_8UC3, pixels.bgr.data());
    cv::resize(bgr, target, target.size(), 0, 0, cv::INTER_AREA);
    return pixels;
}

Picture pictureOf(const auto &request)
{
    return request.bytes.empty() ? readPicture(request.path) : decodePicture(request.bytes);
}

Error noModel()
{
    return {ErrorCode::Failed, phrase("No model is loaded. Open a checkpoint first.")};
}

class Worker {
public:
    explicit Worker(int replies) : m_replies(replies) {}

    Reply operator()(const LoadRequest &request)
    {
        m_model.reset();
        m_differentiable.reset();
        m_model = openModel(request);
        m_source = request;
        return m_model->info();
    }

    Reply operator()(const PredictRequest &request)
    {
        if (request.output != Output::Nothing && !m_model)
            return noModel();
        const Picture picture = pictureOf(request);
        Prediction prediction;
        if (request.output != Output::Nothing) {
            const auto start = std::chrono::steady_clock::now();
            prediction = m_model->predict(picture.bgr, request);
            prediction.milliseconds =
                std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count();
        }
        prediction.width = picture.bgr.cols;
        prediction.height = picture.bgr.rows;
        prediction.conversion = picture.conversion;
        if (request.pixelsSide > 0)
            prediction.pixels = shrunk(picture.bgr, request.pixelsSide);
        return prediction;
    }

    Reply operator()(const ExplainRequest &request)
    {
        if (!m_model)
            return noModel();
        const auto isKnown = [this](const Detection &target) {
            return target.classId >= 0 && target.classId < std::ssize(m_model->info().names);
        };
        if (request.targets.empty() || !std::ranges::all_of(request.targets, isKnown))
            return Error{ErrorCode::BadInput, phrase("Choose one of the model's classes to explain.")};
        const Picture picture = pictureOf(request);
        const auto report = [this](WorkDone progress) {
            if (const Result<void> sent = sendReply(m_replies, progress); !sent)
                throw Refusal(sent.error().code, sent.error().message);
        };
        if (m_model->info().task != Task::Classify)
            return m_model->explain(picture.bgr, request, report);

        const c10::InferenceMode withGradients(false);
        if (!m_differentiable) {
            LoadRequest exact = m_source;
            exact.precision = Precision::Fp32;
            m_differentiable = openModel(exact, true);
        }
        return m_differentiable->explain(picture.bgr, request, report);
    }

private:
    int m_replies;
    LoadRequest m_source;
    std::unique_ptr<Model> m_model;
    std::unique_ptr<Model> m_differentiable; ///< A classifier once more, built to have gradients.
};

Error failure(std::string_view report)
{
    if (report.find("alloc") != std::string_view::npos ||
        report.find("out of memory") != std::string_view::npos)
        return {ErrorCode::TooLarge,
                phrase("There is not enough memory. Choose a smaller input size or picture.")};
    return {ErrorCode::Failed,
            phrase("The model failed to run. The checkpoint may come from a changed copy of its trainer."),
            std::string(report.substr(0, 2000))};
}

Reply answer(Worker &worker, const Request &request)
{
    try {
        return std::visit(worker, request);
    } catch (const Refusal &refusal) {
        return refusal.error();
    } catch (const c10::Error &error) {
        return failure(error.what_without_backtrace());
    } catch (const std::exception &error) {
        return failure(error.what());
    }
}

} // namespace

int serve(int requests, int replies)
{
    keepFreedMemory();
    // LLVM's OpenMP would spin for 200 ms after each picture, on cores that the window needs.
    setenv("KMP_BLOCKTIME", "2", 0);
    // OpenCV's pool would fight with LibTorch's for the same cores, to speed up a small resize.
    cv::setNumThreads(0);
    const c10::InferenceMode noGradients;
    Worker worker(replies);
    for (;;) {
        const Result<Request> request = receiveRequest(requests);
        if (!request && request.error().code == ErrorCode::Disconnected)
            return 0;
        if (!request) {
            logIfFailed(sendReply(replies, request.error()));
            return 1;
        }
        if (!sendReply(replies, answer(worker, *request)))
            return 1;
    }
}

} // namespace sortie::vision
