#include "vision/worker/worker.h"

#include "base/phrase.h"
#include "platform/memory.h"
#include "platform/system.h"
#include "vision/checkpoint/refusal.h"
#include "vision/worker/open.h"
#include "vision/worker/predict.h"

#include <c10/core/InferenceMode.h>
#include <opencv2/core/utility.hpp>

namespace sortie::vision {
namespace {

using namespace detection;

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
        return predictOne(m_model.get(), request);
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
        const Image image = imageOf(request.path, request.bytes);
        const auto report = [this](WorkDone progress) {
            if (const Result<void> sent = sendReply(m_replies, progress); !sent)
                throw Refusal(sent.error().code, sent.error().message);
        };
        if (m_model->info().task != Task::Classify)
            return m_model->explain(image.bgr, request, report);

        const c10::InferenceMode withGradients(false);
        if (!m_differentiable) {
            LoadRequest exact = m_source;
            exact.precision = Precision::Fp32;
            m_differentiable = openModel(exact, true);
        }
        return m_differentiable->explain(image.bgr, request, report);
    }

    /// Says whether all replies were sent.
    bool answer(const Request &request)
    {
        bool isOpen = true;
        const auto send = [&](const Reply &reply) { return isOpen = isOpen && sendReply(m_replies, reply); };
        const auto each = [&]<typename Kind>(const Kind &kind) {
            if constexpr (!std::same_as<Kind, PredictManyRequest>)
                send(guarded(kind));
            else if (gainsFromBatches(kind))
                predictInBatches(*m_model, kind.images, send);
            else
                for (std::size_t i = 0; isOpen && i < kind.images.size(); ++i)
                    send(guarded(kind.images[i]));
        };
        std::visit(each, request);
        return isOpen;
    }

private:
    Reply guarded(const auto &request)
    {
        try {
            return (*this)(request);
        } catch (const std::exception &) {
            return currentError();
        }
    }

    [[nodiscard]] bool gainsFromBatches(const PredictManyRequest &request) const
    {
        return m_model && request.images.size() > 1 &&
               (request.batchesOnCpu || m_model->info().device != "CPU") &&
               std::ranges::count(request.images, Output::Nothing, &PredictRequest::output) == 0;
    }

    int m_replies;
    LoadRequest m_source;
    std::unique_ptr<Model> m_model;
    std::unique_ptr<Model> m_differentiable; ///< A classifier once more, built to have gradients.
};

} // namespace

int serve(int requests, int replies)
{
    keepFreedMemory(); // Or faulting large tensors in takes a third of the time of a small network.
    // LLVM's OpenMP would spin for 200 ms after each image, on cores that the window needs.
    if (!std::getenv("KMP_BLOCKTIME"))
        setVariable("KMP_BLOCKTIME", "2");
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
        if (!worker.answer(*request))
            return 1;
    }
}

} // namespace sortie::vision
