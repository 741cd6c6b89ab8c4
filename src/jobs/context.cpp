#include "jobs/context.h"

#include "support/logging.h"
#include "support/text.h"

namespace sortie::jobs {

Result<std::shared_ptr<Context>> Context::open(std::shared_ptr<Prompter> prompter, TargetFactory targets)
{
    SORTIE_LET(store, store::Store::open());
    return std::shared_ptr<Context>(new Context(std::move(store), std::move(prompter), targets));
}

Result<std::shared_ptr<link::AgentLink>> Context::connect(const QString &target, Asking asking,
                                                          const std::stop_token &stop)
{
    SORTIE_LET(id, parse(target));
    return connect(id, asking, stop);
}

Result<std::shared_ptr<link::AgentLink>> Context::connect(const TargetId &id, Asking asking,
                                                          const std::stop_token &stop)
{
    const TargetId gateway = target(id)->gateway();
    std::unique_lock lock(m_mutex);
    const std::shared_ptr<Connection> connection =
        m_connections.try_emplace(gateway, std::make_shared<Connection>()).first->second;
    lock.unlock();

    const std::scoped_lock connecting(connection->connecting);
    if (connection->link && connection->link->isOpen())
        return connection->link;
    if (stop.stop_requested())
        return cancelledError();
    qCDebug(linkLog, "Connecting to %s.", qUtf8Printable(gateway.name));
    Result<Channel> channel = target(gateway)->connect(asking, stop);
    if (const Result<void> started =
            channel ? link::startAgent(*channel->pipe, channel->setup) : channel.error();
        !started) {
        logError(linkLog(), "No connection to " + gateway.name, started.error());
        return started.error();
    }
    qCInfo(linkLog, "Connected to %s.", qUtf8Printable(gateway.name));
    connection->link =
        std::make_shared<link::AgentLink>(std::move(channel->pipe), channel->setup.machineName);
    connection->wasMade = true;
    return connection->link;
}

bool Context::hasReached(const TargetId &id)
{
    const TargetId gateway = target(id)->gateway();
    const std::scoped_lock lock(m_mutex);
    const auto connection = m_connections.find(gateway);
    return connection != m_connections.end() && connection->second->wasMade;
}

void Context::disconnect(const QString &target)
{
    const std::scoped_lock lock(m_mutex);
    std::erase_if(m_connections, [&](const auto &entry) { return entry.first.name == target; });
}

Result<protocol::MachineFacts> Context::describe(const QString &target, Asking asking,
                                                 const std::stop_token &stop)
{
    SORTIE_LET(id, parse(target));
    SORTIE_LET(link, connect(id, asking, stop));
    SORTIE_LET(answer, link->call(protocol::Describe{}, stop));
    const std::unique_ptr<Target> described = this->target(id);
    SORTIE_TRY(m_store.saveFacts(described->gateway().name, answer.reply));
    logIfFailed(described->takeInventory(link, stop));
    return answer.reply;
}

bool isConnectionProblem(const Error &error)
{
    return error.code == ErrorCode::Disconnected || error.code == ErrorCode::Unreachable;
}

} // namespace sortie::jobs
