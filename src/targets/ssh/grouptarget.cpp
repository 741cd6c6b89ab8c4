#include "targets/ssh/grouptarget.h"

#include "targets/ssh/groups.h"
#include "targets/ssh/hostplacement.h"
#include "targets/ssh/hosts.h"

namespace sortie::targets {

namespace {

class GroupTarget : public jobs::Target {
public:
    GroupTarget(jobs::Context &context, TargetId id) : jobs::Target(std::move(id)), m_context(context) {}

    [[nodiscard]] jobs::Capabilities capabilities() const override { return {.multiNode = true}; }

    Result<jobs::Channel> connect(jobs::Asking asking, const std::stop_token &stop) override
    {
        SORTIE_LET(members, hosts());
        return m_context.target(jobs::hostId(members.first()))->connect(asking, stop);
    }

    Result<QStringList> hosts() override
    {
        SORTIE_LET(group, jobs::Groups(m_context.store()).find(id().name));
        QStringList members = group ? group->hosts : id().name.split(',');
        for (QString &member : members)
            member = member.trimmed();
        SORTIE_TRY(jobs::checkHosts(m_context.store(), members));
        return members;
    }

    Result<std::unique_ptr<core::Placement>> placement() override
    {
        SORTIE_LET(members, hosts());
        return std::unique_ptr<core::Placement>(new core::HostPlacement(m_context, members));
    }

private:
    jobs::Context &m_context;
};

} // namespace

std::unique_ptr<jobs::Target> makeGroupTarget(jobs::Context &context, const TargetId &id)
{
    return std::make_unique<GroupTarget>(context, id);
}

} // namespace sortie::targets
