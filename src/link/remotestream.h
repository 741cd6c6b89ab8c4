#pragma once

#include "link/agentlink.h"
#include "protocol/streams.h"

namespace sortie::link {

/// A shell or a port on a machine. One thread may read while another writes. Destroying it hangs up.
class RemoteStream {
public:
    /// `request` is an OpenShell or an OpenPort.
    template <typename Request>
    static Result<std::shared_ptr<RemoteStream>> open(std::shared_ptr<AgentLink> link, const Request &request,
                                                      const std::stop_token &stop)
    {
        SORTIE_LET(answer, link->call(request, stop));
        return std::make_shared<RemoteStream>(std::move(link), answer.reply.stream);
    }

    RemoteStream(std::shared_ptr<AgentLink> link, int id) : m_link(std::move(link)), m_id(id) {}
    RemoteStream(const RemoteStream &) = delete;
    ~RemoteStream();

    /// The body may be empty although the stream goes on.
    Result<Answer<protocol::StreamData>> read(const std::stop_token &stop);
    /// No bytes ends the input.
    Result<void> write(std::string bytes, const std::stop_token &stop);
    Result<void> resize(int columns, int rows, const std::stop_token &stop);

    /// Carries `input` to the stream, and the stream to `output` and `errors`, until it ends. Returns its
    /// exit code.
    Result<int> bridge(int input, int output, int errors, const std::stop_token &stop);

private:
    void sendFrom(int input, const std::stop_token &stop);

    std::shared_ptr<AgentLink> m_link;
    int m_id;
};

} // namespace sortie::link
