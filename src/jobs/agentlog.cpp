#include "jobs/agentlog.h"

#include "base/textutil.h"
#include "platform/files.h"
#include "protocol/agentlog.h"
#include "store/localfiles.h"
#include "support/text.h"

namespace sortie::jobs {

static std::string copyPath(const QString &id)
{
    return jobFolder(id).toStdString() + "/agent.log";
}

Result<std::string> fetchAgentLog(link::AgentLink &agent, const QString &id, const std::stop_token &stop)
{
    SORTIE_LET(answer, agent.call(protocol::ReadAgentLog{id.toStdString()}, stop));
    std::string text = plainText(answer.body);
    logIfFailed(replaceFile(copyPath(id), text, 0600, Durability::Cached));
    return text;
}

Result<QString> agentLog(Context &context, const store::Job &job, const std::stop_token &stop)
{
    const auto agent = context.connect(job.targetId(), Asking::Allowed, stop);
    const Result<std::string> fetched = agent ? fetchAgentLog(**agent, job.id, stop) : agent.error();
    const Result<std::string> text = fetched ? fetched : readFile(copyPath(job.id));
    if (!text)
        return fetched.error();
    return toQt(*text);
}

} // namespace sortie::jobs
