#include "inferprocess.h"

#include <csignal>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sortie::test {

InferProcess::InferProcess(const std::string &program)
{
    std::signal(SIGPIPE, SIG_IGN);
    int ends[2] = {-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
    m_socket = Fd(ends[0]);
    const Fd theirs(ends[1]);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDOUT_FILENO);
    char *arguments[] = {const_cast<char *>(program.c_str()), nullptr};
    if (posix_spawn(&m_pid, program.c_str(), &actions, nullptr, arguments, environ) != 0)
        m_pid = -1;
    posix_spawn_file_actions_destroy(&actions);
}

InferProcess::~InferProcess()
{
    m_socket.close();
    if (m_pid > 0)
        waitpid(m_pid, nullptr, 0);
}

template <typename Answer>
Result<Answer> InferProcess::ask(const detection::Request &request)
{
    SORTIE_TRY(detection::sendRequest(m_socket.get(), request));
    SORTIE_LET(reply, detection::receiveReply(m_socket.get()));
    if (const auto *error = std::get_if<Error>(&reply))
        return *error;
    return std::get<Answer>(std::move(reply));
}

Result<detection::ModelInfo> InferProcess::load(const detection::LoadRequest &request)
{
    return ask<detection::ModelInfo>(request);
}

Result<detection::Prediction> InferProcess::predict(const detection::PredictRequest &request)
{
    return ask<detection::Prediction>(request);
}

std::vector<detection::Reply> InferProcess::predictMany(const detection::PredictManyRequest &request)
{
    std::vector<detection::Reply> replies;
    for (bool isOpen = bool(detection::sendRequest(m_socket.get(), request));
         replies.size() < request.images.size();) {
        Result<detection::Reply> reply = isOpen ? detection::receiveReply(m_socket.get()) : Error();
        if (!reply)
            return {};
        replies.push_back(std::move(*reply));
    }
    return replies;
}

} // namespace sortie::test
