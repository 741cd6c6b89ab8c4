#include "models/worker.h"

#include "base/phrase.h"
#include "base/units.h"
#include "platform/fd.h"
#include "support/logging.h"
#include "support/paths.h"
#include "support/text.h"

#include <array>
#include <csignal>
#include <cstring>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sortie::models {

using namespace detection;

/// Not a QProcess, which belongs to one thread and cannot be interrupted from another.
class Worker::Process {
public:
    ~Process() { finish(); }

    Result<void> start()
    {
        std::array<int, 2> ends{};
        if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
            return systemError(phrase("make a pipe to the model worker"));
        m_pipe = Fd(ends[0]);
        const Fd farEnd(ends[1]);
        m_errors = makeMemoryFile();

        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, farEnd.get(), STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, farEnd.get(), STDOUT_FILENO);
        if (m_errors)
            posix_spawn_file_actions_adddup2(&actions, m_errors.get(), STDERR_FILENO);
        std::string program = paths::program("sortie-infer").toStdString();
        const std::array<char *, 2> words{program.data(), nullptr};
        const int failure = ::posix_spawn(&m_pid, program.c_str(), &actions, nullptr, words.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        if (failure == 0) {
            qCInfo(modelLog, "sortie-infer started as process %d.", int(m_pid));
            return {};
        }
        m_pid = 0;
        return makeError(ErrorCode::Failed,
                         Tr::tr("Cannot start %1, which runs models: %2. Build or install Sortie again.")
                             .arg(toQt(program), QString::fromLocal8Bit(std::strerror(failure))));
    }

    /// With no request, it waits for the next reply to the last one.
    Result<Reply> exchange(const Request *request, const std::stop_token &stop, const Report &report = {})
    {
        const std::stop_callback interrupt(stop, [this] { ::shutdown(m_pipe.get(), SHUT_RDWR); });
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
        const int status = finish();
        QString message = Tr::tr("The model worker stopped with status %1.").arg(WEXITSTATUS(status));
        if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
            message = Tr::tr("The model worker was killed, perhaps for lack of memory.");
        else if (WIFSIGNALED(status))
            message = Tr::tr("The model worker crashed (%1).").arg(::strsignal(WTERMSIG(status)));
        Error error = makeError(ErrorCode::Disconnected, message, lastErrors());
        logError(modelLog(), "sortie-infer died", error);
        return error;
    }

private:
    /// The worker writes no files, so it need not be given time to tidy up.
    int finish()
    {
        int status = 0;
        if (const pid_t pid = std::exchange(m_pid, 0); pid > 0) {
            ::kill(pid, SIGKILL);
            while (::waitpid(pid, &status, 0) < 0 && errno == EINTR) {
            }
        }
        return status;
    }

    [[nodiscard]] QString lastErrors() const
    {
        constexpr off_t tailBytes = 2 * kibibyte;
        constexpr qsizetype tailLines = 6;
        const off_t from = std::max<off_t>(0, ::lseek(m_errors.get(), 0, SEEK_END) - tailBytes);
        const QStringList lines =
            toQt(readAt(m_errors.get(), from, tailBytes).valueOr({})).split('\n', Qt::SkipEmptyParts);
        return lines.last(std::min(tailLines, lines.size())).join('\n');
    }

    pid_t m_pid = 0;
    Fd m_pipe;
    Fd m_errors;
};

Error cancelled()
{
    return makeError(ErrorCode::Cancelled, Tr::tr("Cancelled."));
}

Worker::Worker() = default;
Worker::~Worker() = default;

template <typename Answer>
Result<Answer> Worker::ask(const Request &request, const std::stop_token &stop, const Report &report)
{
    if (stop.stop_requested())
        return cancelled();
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
            return cancelled();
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
        Result<Prediction> prediction = cancelled();
        if (streams && !stop.stop_requested())
            prediction = i == 0 ? ask<Prediction>(request, stop)
                                : answerIn<Prediction>(m_process->exchange(nullptr, stop), stop);
        // A worker that reads ahead may have died of a later image. One at a time, each gets its own result.
        streams = streams && m_process;
        if (!streams)
            prediction = predict(request.images[i], stop);
        const Result<void> taken = stop.stop_requested() ? cancelled() : receive(i, prediction);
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
