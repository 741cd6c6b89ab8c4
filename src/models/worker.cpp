#include "models/worker.h"

#include "platform/childprocess.h"
#include "platform/socket.h"
#include "support/logging.h"
#include "support/paths.h"
#include "support/text.h"

namespace sortie::models {

using namespace detection;

class Worker::Process {
public:
    Result<void> start()
    {
        SORTIE_LET(sockets, makeSocketPair());
        m_pipe = std::move(sockets.near);
        const QString program = paths::program("sortie-infer");
        const Result<ProcessId> id =
            m_child.start({.arguments = {program.toStdString()}, .hasOwnSession = false}, sockets.far.get(),
                          sockets.far.get());
        if (!id)
            return makeError(
                ErrorCode::Failed,
                Tr::tr("Cannot start %1, which runs models. Build or install Sortie again.").arg(program),
                toQt(id.error().message.english()));
        qCInfo(modelLog, "sortie-infer started as process %d.", *id);
        return {};
    }

    /// With no request, it waits for the next reply to the last one.
    Result<Reply> exchange(const Request *request, const std::stop_token &stop, const Report &report = {})
    {
        const std::stop_callback interrupt(stop, [this] { shutDown(m_pipe); });
        if (request)
            SORTIE_TRY(sendRequest(m_pipe.get(), *request));
        for (;;) {
            Result<Reply> reply = receiveReply(m_pipe.get());
            const WorkDone *progress = reply ? std::get_if<WorkDone>(&*reply) : nullptr;
            if (!progress)
                return reply;
            if (report)
                report(*progress);
        }
    }

    /// For a process that has closed its pipe.
    Error causeOfDeath()
    {
        const ChildProcess::Ending ending = m_child.kill();
        Message message = Tr::tr("The model worker stopped with status %1.").arg(ending.exitCode);
        if (ending.wasKilled)
            message = Tr::tr("The model worker was killed, perhaps for lack of memory.");
        else if (!ending.crash.empty())
            message = Tr::tr("The model worker crashed (%1).").arg(toQt(ending.crash));
        Error error = makeError(ErrorCode::Disconnected, message, lastErrors());
        logError(modelLog(), "sortie-infer died", error);
        return error;
    }

private:
    [[nodiscard]] QString lastErrors() const
    {
        constexpr qsizetype tailLines = 6;
        const QStringList lines = toQt(m_child.errorOutput()).right(2048).split('\n', Qt::SkipEmptyParts);
        return lines.last(std::min(tailLines, lines.size())).join('\n');
    }

    Fd m_pipe;
    ChildProcess m_child; ///< It writes no files, so it need not be given time to tidy up.
};

Worker::Worker() = default;
Worker::~Worker() = default;

template <typename Answer>
Result<Answer> Worker::ask(const Request &request, const std::stop_token &stop, const Report &report)
{
    if (stop.stop_requested())
        return cancelledError();
    if (!m_process) {
        auto started = std::make_unique<Process>();
        SORTIE_TRY(started->start());
        m_process = std::move(started);
    }
    return answerIn<Answer>(m_process->exchange(&request, stop, report), stop);
}

template <typename Answer>
Result<Answer> Worker::answerIn(Result<Reply> reply, const std::stop_token &stop)
{
    if (!reply || stop.stop_requested()) {
        const std::unique_ptr<Process> lost = std::move(m_process);
        m_processHasModel = false;
        if (stop.stop_requested())
            return cancelledError();
        return reply.error().code == ErrorCode::Disconnected ? lost->causeOfDeath() : reply.error();
    }
    if (auto *answer = std::get_if<Answer>(&*reply))
        return std::move(*answer);
    if (auto *error = std::get_if<Error>(&*reply))
        return std::move(*error);
    return makeError(ErrorCode::Failed, Tr::tr("The model worker answered another question."));
}

Result<ModelInfo> Worker::load(const LoadRequest &request, std::stop_token stop)
{
    Result<ModelInfo> info = ask<ModelInfo>(request, stop);
    m_processHasModel = bool(info);
    m_model = info ? std::optional(request) : std::nullopt;
    return info;
}

Result<void> Worker::restoreModel(const std::stop_token &stop)
{
    if (m_model && !m_processHasModel) {
        SORTIE_TRY(ask<ModelInfo>(*m_model, stop));
        m_processHasModel = true;
    }
    return {};
}

Result<Prediction> Worker::predict(const PredictRequest &request, std::stop_token stop)
{
    if (request.output != Output::Nothing)
        SORTIE_TRY(restoreModel(stop));
    return ask<Prediction>(request, stop);
}

Result<void> Worker::predictEach(const PredictManyRequest &request, const Receive &receive,
                                 const std::stop_token &stop)
{
    SORTIE_TRY(restoreModel(stop));
    bool streams = true;
    for (std::size_t i = 0; i < request.images.size(); ++i) {
        Result<Prediction> prediction = cancelledError();
        if (streams && !stop.stop_requested())
            prediction = i == 0 ? ask<Prediction>(request, stop)
                                : answerIn<Prediction>(m_process->exchange(nullptr, stop), stop);
        // A worker that reads ahead may have died of a later image. One at a time, each gets its own result.
        streams = streams && m_process;
        if (!streams)
            prediction = predict(request.images[i], stop);
        const Result<void> taken = stop.stop_requested() ? cancelledError() : receive(i, prediction);
        if (!taken) {
            // The replies that are still due would be taken for answers to the next request.
            m_process.reset();
            m_processHasModel = false;
            return taken.error();
        }
    }
    return {};
}

Result<Explanation> Worker::explain(const ExplainRequest &request, const Report &report, std::stop_token stop)
{
    SORTIE_TRY(restoreModel(stop));
    return ask<Explanation>(request, stop, report);
}

} // namespace sortie::models
