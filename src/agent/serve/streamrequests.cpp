#include "agent/serve/requests.h"
#include "agent/serve/stream.h"
#include "agent/service/tunnelendpoint.h"
#include "agent/status/replicas.h"
#include "base/phrase.h"
#include "protocol/service.h"

namespace sortie::agent {

using namespace protocol;

namespace {

class OpenStreams {
public:
    Result<StreamId> add(const Result<std::shared_ptr<Stream>> &stream)
    {
        SORTIE_TRY(stream);
        const std::scoped_lock lock(m_mutex);
        m_streams.emplace(++m_lastId, *stream);
        return StreamId{m_lastId};
    }

    Result<std::shared_ptr<Stream>> find(int id)
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_streams.contains(id))
            return Error{ErrorCode::NotFound, phrase("The console was closed.")};
        return m_streams.at(id);
    }

    void close(int id)
    {
        const std::scoped_lock lock(m_mutex);
        if (const auto entry = m_streams.extract(id))
            entry.mapped()->close();
    }

private:
    std::mutex m_mutex;
    std::map<int, std::shared_ptr<Stream>> m_streams;
    int m_lastId = 0;
};

} // namespace

void addStreamRequests(Server &server, const Home &home, LoginVariables &login)
{
    const auto streams = std::make_shared<OpenStreams>();
    server.on<OpenShell>([streams, &home, &login](const OpenShell &request, Bodies &) {
        return streams->add(Stream::openShell(home, request, login.get()));
    });
    server.on<OpenPort>([streams](const OpenPort &request, Bodies &) {
        return streams->add(Stream::openPort(request.port));
    });
    server.on<OpenService>([streams, &home](const OpenService &request, Bodies &) -> Result<StreamId> {
        SORTIE_LET(job, JobFolder::existing(home, request.id));
        SORTIE_LET(socket, hasReplicas(job) ? enterReplica(job) : connectToTunnelEndpoint(job));
        return streams->add(Stream::over(std::move(socket)));
    });
    server.on<ReadStream>([streams](const ReadStream &request, Bodies &bodies) -> Result<StreamData> {
        SORTIE_LET(stream, streams->find(request.stream));
        return stream->read(bodies.reply);
    });
    server.on<WriteStream>([streams](const WriteStream &request, Bodies &bodies) -> Result<void> {
        SORTIE_LET(stream, streams->find(request.stream));
        return stream->write(bodies.request);
    });
    server.on<ResizeStream, Order::InTurn>([streams](const ResizeStream &request, Bodies &) -> Result<void> {
        SORTIE_LET(stream, streams->find(request.stream));
        stream->resize(request.columns, request.rows);
        return {};
    });
    server.on<CloseStream, Order::InTurn>([streams](const CloseStream &request, Bodies &) -> Result<void> {
        streams->close(request.stream);
        return {};
    });
}

} // namespace sortie::agent
