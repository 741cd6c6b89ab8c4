#include "plan/gpus.h"

#include "store/records.h"
#include "support/localised.h"
#include "support/text.h"

#include <QJsonArray>

#include <cmath>

namespace sortie::core {

using Mode = spec::Accelerators::Mode;

namespace {

/// Changes `gpus`, and returns `owner`, which holds their resources, saying the same.
QJsonObject setCount(spec::Accelerators &gpus, QJsonObject owner, double count)
{
    const bool staysAuto = gpus.mode == Mode::Auto && count < 1;
    if (count == 0)
        gpus = {};
    gpus.mode = count == 0 ? Mode::None : staysAuto ? Mode::Auto : Mode::AsListed;
    gpus.count = staysAuto ? 0 : int(std::ceil(count));
    gpus.share = count > 0 && count < 1 ? count : 1;
    const QStringList names = count == 0 ? QStringList{"none"} : staysAuto ? QStringList{"auto"} : gpus.names;
    QJsonObject resources = owner["resources"].toObject();
    resources["accelerators"] = QJsonObject{{"name", QJsonArray::fromStringList(names)},
                                            {"n_accelerators", count},
                                            {"vram", gpus.vramGb},
                                            {"compute_capability", gpus.computeCapability}};
    owner["resources"] = resources;
    return owner;
}

/// Busy ones count, since the job can wait for them.
QList<Message> faultsOf(std::vector<protocol::Gpu> gpus, const spec::Accelerators &wanted)
{
    for (protocol::Gpu &gpu : gpus)
        gpu.busy = false;
    return offers::shortfalls(toOwnMachine({}, protocol::MachineFacts{.gpus = gpus}),
                              {.accelerators = wanted});
}

/// Empty unless there are enough of them.
std::vector<std::string> fitting(const protocol::MachineFacts &facts, spec::Accelerators wanted)
{
    const int needed = std::exchange(wanted.count, 1);
    std::vector<std::string> uuids;
    for (const protocol::Gpu &gpu : facts.gpus) {
        if (faultsOf({gpu}, wanted).isEmpty())
            uuids.push_back(gpu.uuid);
    }
    return std::ssize(uuids) >= needed ? uuids : std::vector<std::string>();
}

/// NVIDIA's tool is also installed on machines that have no GPU, and fails there in these words.
bool isBroken(const QString &problem)
{
    return !problem.isEmpty() && !problem.contains("couldn't communicate with the NVIDIA driver") &&
           !problem.contains("No devices were found");
}

} // namespace

spec::LoadedSpec withGpus(spec::LoadedSpec loaded, double count)
{
    loaded.json = setCount(loaded.spec.resources.accelerators, loaded.json, count);
    QJsonObject distributed = loaded.json["distributed"].toObject();
    QJsonObject roles = distributed["roles"].toObject();
    for (spec::Role &role : loaded.spec.distributed.roles) {
        spec::Accelerators &gpus = role.resources.accelerators;
        if (count == 0 ? describesMachine(role.resources) : gpus.wanted() || gpus.mode == Mode::Auto)
            roles[role.name] = setCount(gpus, roles[role.name].toObject(), count);
    }
    distributed["roles"] = roles;
    loaded.json["distributed"] = distributed;
    return loaded;
}

bool describesMachine(const spec::Resources &resources)
{
    return resources.accelerators.wanted() || resources.accelerators.mode != Mode::AsListed ||
           resources.vcpus > 0 || resources.memoryGb > 0 || resources.storageGb > 0 ||
           !resources.instanceTypes.isEmpty();
}

void askForGpus(protocol::JobRequest &request, const spec::Accelerators &wanted)
{
    request.gpuCount = wanted.mode == Mode::None ? 0 : std::max(1, wanted.count);
    request.gpu = {.required = wanted.wanted(), .share = wanted.share};
}

GpuFit fitGpus(const protocol::MachineFacts &facts, const spec::Accelerators &wanted)
{
    const Message &problem = facts.gpuProblem;
    if (!problem.empty() &&
        (wanted.wanted() || (wanted.mode == Mode::Auto && isBroken(toQt(problem.english())))))
        return {.refusal = Tr::tr("This machine's GPUs cannot be used: %1").arg(problem)};
    if (!wanted.wanted())
        return {};
    const Message faults = joinMessages(faultsOf(facts.gpus, wanted));
    if (std::ssize(facts.gpus) < std::max(1, wanted.count))
        return {.refusal = faults};
    if (faults.empty())
        return {.uuids = fitting(facts, wanted)};
    spec::Accelerators anyModel = wanted;
    anyModel.names.clear();
    return {.question = faults + ' ' + Tr::tr("Run it on those GPUs?"), .uuids = fitting(facts, anyModel)};
}

Error gpuRefusalError(const Message &refusal)
{
    return makeError(ErrorCode::BadInput,
                     refusal + '\n' +
                         Tr::tr("Choose another machine, or launch a smoke test on the CPU with --gpus 0."));
}

double ShareProposal::share() const
{
    return std::floor(1000.0 / trials) / 1000;
}

std::optional<ShareProposal> proposeShare(const QList<store::Job> &newestFirst,
                                          const protocol::MachineFacts &facts)
{
    constexpr double headroom = 1.25; // Other values of the parameters may need more.
    constexpr double mostTrials = 8;  // Beyond that, trials only take turns at the GPU's time.
    const auto peakOf = [](const store::Job &job) { return job.status.peakGpuMemoryMib; };
    const store::Job *measured = nullptr;
    for (const store::Job &job : newestFirst) {
        const bool counts =
            !measured || (!job.request.sweep.empty() && job.request.sweep == measured->request.sweep);
        if (counts && peakOf(job) > (measured ? peakOf(*measured) : 0))
            measured = &job;
    }
    if (!measured || facts.gpus.empty() || measured->status.gpus.size() > 1)
        return std::nullopt;
    const double size = std::ranges::min(facts.gpus, {}, &protocol::Gpu::memoryMib).memoryMib;
    const int trials = int(std::min(mostTrials, size / (peakOf(*measured) * headroom)));
    if (trials < 2)
        return std::nullopt;
    const auto bytes = [](double mebibytes) { return localBytes(std::uint64_t(mebibytes) * mebibyte); };
    return ShareProposal{
        trials, Tr::tr("Job %1 used %2 of GPU memory, so %3 trials fit on a GPU with %4.")
                    .arg(measured->id, bytes(peakOf(*measured)), QString::number(trials), bytes(size))};
}

offers::OwnMachine toOwnMachine(const QString &target, const std::optional<protocol::MachineFacts> &facts)
{
    if (!facts)
        return {.target = target, .reached = false};
    const auto gigabytes = [](std::uint64_t bytes) {
        return bytes == UINT64_MAX ? 0 : double(bytes) / double(gibibyte);
    };
    offers::OwnMachine machine{.target = target,
                               .vcpus = double(facts->cpus),
                               .memoryGb = gigabytes(facts->memoryBytes),
                               .diskGb = gigabytes(facts->freeDiskBytes)};
    for (const protocol::Gpu &gpu : facts->gpus)
        machine.gpus.append({toQt(gpu.name), std::max(0.0, gpu.memoryMib / 1024), gpu.busy});
    return machine;
}

} // namespace sortie::core
