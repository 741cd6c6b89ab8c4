#pragma once

#include "detection/messages.h"

#include <QString>

#include <memory>
#include <stop_token>

namespace sortie::models {

/// A sortie-infer process, started when it is first needed. Every call blocks; one thread at a time may make
/// them. A call during which the process dies fails with ErrorCode::Disconnected, and one that is stopped
/// with ErrorCode::Cancelled. Either way the next call starts a new process and loads the model into it
/// again.
class Worker {
public:
    Worker();
    ~Worker();

    Result<detection::ModelInfo> load(const detection::LoadRequest &request, std::stop_token stop = {});
    Result<detection::Prediction> predict(const detection::PredictRequest &request,
                                          std::stop_token stop = {});
    /// Takes the number of an image and its result, and stops the rest by failing.
    using Receive = std::function<Result<void>(std::size_t, Result<detection::Prediction> &)>;
    /// Like predict() for each image in turn, and on a GPU much faster.
    Result<void> predictEach(const detection::PredictManyRequest &request, const Receive &receive,
                             const std::stop_token &stop = {});
    using Report = std::function<void(detection::WorkDone)>;
    Result<detection::Explanation> explain(const detection::ExplainRequest &request, const Report &report,
                                           std::stop_token stop = {});

private:
    class Process;
    template <typename Answer>
    Result<Answer> ask(const detection::Request &request, const std::stop_token &stop,
                       const Report &report = {});
    template <typename Answer>
    Result<Answer> answerIn(Result<detection::Reply> reply, const std::stop_token &stop);
    Result<void> restoreModel(const std::stop_token &stop);

    std::unique_ptr<Process> m_process;
    std::optional<detection::LoadRequest> m_model;
    bool m_processHasModel = false;
};

} // namespace sortie::models
