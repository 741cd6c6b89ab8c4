#include "targets/local/localtarget.h"

#include "link/localagent.h"
#include "targets/ssh/hostplacement.h"

namespace sortie::targets {

namespace {

class LocalTarget : public jobs::Target {
public:
    LocalTarget(jobs::Context &context, TargetId id) : jobs::Target(std::move(id)), m_context(context) {}

    [[nodiscard]] jobs::Capabilities capabilities() const override { return {}; }

    Result<jobs::Channel> connect(jobs::Asking /*asking*/, const std::stop_token & /*stop*/) override
    {
        SORTIE_LET(pipe, link::openLocalPipe());
        return jobs::Channel{std::move(pipe), link::localAgentSetup()};
    }

    Result<std::unique_ptr<core::Placement>> placement() override
    {
        return std::unique_ptr<core::Placement>(new core::HostPlacement(m_context, {id().name}));
    }

private:
    jobs::Context &m_context;
};

} // namespace

std::unique_ptr<jobs::Target> makeLocalTarget(jobs::Context &context, const TargetId &id)
{
    return std::make_unique<LocalTarget>(context, id);
}

} // namespace sortie::targets
