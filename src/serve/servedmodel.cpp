#include "serve/servedmodel.h"

#include "support/text.h"

namespace sortie::serve {

using namespace detection;
using namespace std::chrono_literals;

/// Clients that were refused at once would come back at once, and take the processor from the model.
constexpr auto waitForPlace = 100ms;
constexpr auto waitForTurn = 30s;

class ServedModel::Turn {
public:
    explicit Turn(ServedModel &model) : m_model(model) {}
    Turn(const Turn &) = delete;
    Turn &operator=(const Turn &) = delete;

    ~Turn()
    {
        const std::scoped_lock lock(m_model.m_mutex);
        if (m_model.m_queue.remove(&m_called) == 0)
            return;
        if (!m_model.m_queue.empty())
            m_model.m_queue.front()->notify_one();
        m_model.m_placeFreed.notify_one();
    }

    Result<void> await(const std::stop_token &stop)
    {
        auto &queue = m_model.m_queue;
        std::unique_lock lock(m_model.m_mutex);
        if (m_model.m_placeFreed.wait_for(lock, stop, waitForPlace,
                                          [&] { return queue.size() < m_model.m_places; })) {
            queue.push_back(&m_called);
            if (m_called.wait_for(lock, stop, waitForTurn, [&] { return queue.front() == &m_called; }))
                return {};
        }
        return makeError(ErrorCode::Busy,
                         Tr::tr("The model has more images than it can take. Try again shortly."));
    }

private:
    ServedModel &m_model;
    std::condition_variable_any m_called;
};

ServedModel::ServedModel(LoadRequest request, std::size_t places)
    : m_request(std::move(request)), m_places(places)
{
}

Result<void> ServedModel::load(const std::stop_token &stop)
{
    SORTIE_LET(loaded, m_worker.load(m_request, stop));
    const std::scoped_lock lock(m_mutex);
    m_info = std::make_shared<const ModelInfo>(std::move(loaded));
    m_isLoaded = true;
    return {};
}

Result<void> ServedModel::restore(const std::stop_token &stop)
{
    const Result<void> loaded = m_isLoaded ? Result<void>() : load(stop);
    if (!loaded)
        return makeError(ErrorCode::Busy,
                         Tr::tr("The model worker stopped, and the model cannot be loaded again. %1")
                             .arg(loaded.error().message));
    return {};
}

Result<ServedModel::Answer> ServedModel::predict(std::string_view image, PredictRequest request,
                                                 const std::stop_token &stop)
{
    Turn turn(*this);
    SORTIE_TRY(turn.await(stop));
    request.bytes = image;
    // The worker may have died before this image came, so the image gets a second try.
    for (bool isLastTry = false;; isLastTry = true) {
        SORTIE_TRY(restore(stop));
        Result<Prediction> prediction = m_worker.predict(request, stop);
        if (prediction)
            return Answer{std::move(*prediction), info()};
        m_isLoaded = prediction.error().code != ErrorCode::Disconnected;
        if (m_isLoaded || isLastTry)
            return prediction.error();
    }
}

Result<void> ServedModel::check(const std::stop_token &stop)
{
    if (m_isLoaded)
        return {};
    Turn turn(*this);
    SORTIE_TRY(turn.await(stop));
    return restore(stop);
}

ServedModel::Info ServedModel::info() const
{
    const std::scoped_lock lock(m_mutex);
    return m_info;
}

} // namespace sortie::serve
