#include "workflows/launch/staging.h"

#include "link/installedagents.h"
#include "link/sync/digests.h"
#include "link/sync/upload.h"
#include "platform/process.h"
#include "support/processors.h"
#include "support/text.h"

#include <QRegularExpression>

namespace sortie::core {

using namespace protocol;
using link::AgentLink;

namespace {

/// Each tool is one file. If this computer has none and it turns out to be needed, the job says so.
Result<void> sendTool(AgentLink &agent, const std::string &name, const link::Transfer &transfer)
{
    SORTIE_LET(facts, agent.call(Describe{}, transfer.stop));
    SORTIE_LET(processor, link::processorOfAgent(facts.reply.agent));
    std::string tool = findProgram(processors::toolPath(toQt(name), processor).toStdString(), {});
    // A uv on the PATH may be a launcher, or be linked to this computer's libraries.
    if (tool.empty() && name == "micromamba" && processor == processors::own())
        tool = findProgram(name, currentVariables());
    if (tool.empty())
        return {};
    SORTIE_LET(scan, link::scanInput(toQt(tool), transfer.stop));
    SORTIE_TRY(link::addDigests(scan, transfer.stop));
    SORTIE_TRY(link::upload(agent, toolStore, scan, transfer));
    SORTIE_TRY(agent.call(AdoptInstaller{scan.manifest.front().digest, name}, transfer.stop));
    return {};
}

bool usesUv(const JobRequest &request)
{
    static const QRegularExpression command(R"((^|[\s;&|(])uv\s)");
    return request.environment.kind == "pip" ||
           std::ranges::any_of(request.steps, [](const StepRequest &step) {
               return std::ranges::any_of(
                   step.lines, [](const std::string &line) { return toQt(line).contains(command); });
           });
}

Result<void> provideTools(AgentLink &agent, const Plan &plan, const link::Transfer &transfer)
{
    SORTIE_LET(state, agent.call(plan.environmentCheck(), transfer.stop));
    if (state.reply.needsUv && usesUv(plan.request))
        SORTIE_TRY(sendTool(agent, "uv", transfer));
    return state.reply.needsInstaller ? sendTool(agent, "micromamba", transfer) : Result<void>();
}

Result<void> uploadFiles(AgentLink &agent, const Plan &plan, JobRequest &request,
                         const link::Transfer &transfer)
{
    if (plan.workspace) {
        SORTIE_LET(manifest, link::upload(agent, request.store, *plan.workspace, transfer));
        request.manifest = manifest;
    }
    for (std::size_t index = 0; index < plan.inputs.size(); ++index) {
        if (InputRequest &input = request.inputs[index]; !input.store.empty()) {
            SORTIE_LET(manifest, link::upload(agent, input.store, plan.inputs[index], transfer));
            input.manifest = manifest;
        }
    }
    return provideTools(agent, plan, transfer);
}

} // namespace

Result<void> stageFiles(jobs::Context &context, Launch &launch, const link::Transfer &transfer)
{
    std::map<TargetId, const JobRequest *> staged;
    for (Node &node : launch.nodes) {
        if (const auto [first, isNew] = staged.emplace(node.target, &node.request); !isNew) {
            node.request.manifest = first->second->manifest;
            node.request.inputs = first->second->inputs;
            continue;
        }
        SORTIE_LET(agent, context.connect(node.target, jobs::Asking::Allowed, transfer.stop));
        SORTIE_TRY(uploadFiles(*agent, launch.plan, node.request, transfer));
    }
    return {};
}

} // namespace sortie::core
