#pragma once

#include "models/worker.h"

#include <condition_variable>
#include <list>
#include <mutex>

namespace sortie::serve {

/// One worker that many threads share. They take turns in the order of their coming, in a queue of bounded
/// length and wait. A worker that dies is replaced.
class ServedModel {
public:
    using Info = std::shared_ptr<const detection::ModelInfo>;

    struct Answer {
        detection::Prediction prediction;
        Info model; ///< A new worker reads the file again, and so may have other classes.
    };

    /// `places` counts the request that is being run.
    ServedModel(detection::LoadRequest request, std::size_t places);

    /// Once, before any other call.
    Result<void> load(const std::stop_token &stop);

    /// Fails with Busy if the queue is full or too slow, or the model cannot be loaded again.
    /// `image` becomes the request's bytes only when its turn has come, so that a waiting one is held once.
    Result<Answer> predict(std::string_view image, detection::PredictRequest request,
                           const std::stop_token &stop);
    /// Quick while the model is loaded. Otherwise it tries to load it again.
    Result<void> check(const std::stop_token &stop);

    [[nodiscard]] Info info() const;

private:
    class Turn;
    Result<void> restore(const std::stop_token &stop);

    detection::LoadRequest m_request;
    std::size_t m_places;
    models::Worker m_worker; ///< For whoever has the turn.
    std::atomic<bool> m_isLoaded = false;

    mutable std::mutex m_mutex;
    std::condition_variable_any m_placeFreed;
    std::list<std::condition_variable_any *> m_queue; ///< One each, so that a turn wakes only the next.
    Info m_info;
};

} // namespace sortie::serve
