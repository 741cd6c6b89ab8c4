#include "targets/cloud/candidates.h"

#include "cloud/providers.h"
#include "offers/refresh.h"
#include "offers/relax.h"
#include "offers/wording.h"
#include "plan/gpus.h"
#include "support/text.h"
#include "targets/cloud/fleet.h"

namespace sortie::core {

using namespace offers;

namespace {

/// For the system, a CUDA image and a Python environment.
constexpr double baseDiskGb = 100;

Error badInput(const Message &message)
{
    return makeError(ErrorCode::BadInput, message);
}

int diskFor(const Launch &launch)
{
    std::uint64_t bytes = launch.plan.workspaceBytes();
    for (const link::Scan &input : launch.plan.inputs)
        bytes += protocol::totalSize(input.manifest);
    // What is uploaded lies there twice: as it was sent, and as the job sees it.
    double gigabytes = baseDiskGb + 2 * std::floor(double(bytes) / double(gibibyte));
    for (const Node &node : launch.nodes)
        gigabytes = std::max({gigabytes, node.resources.storageGb, node.resources.persistentDiskGb});
    return int(std::ceil(std::min(gigabytes, 1e6)));
}

Candidate candidateOf(const Launch &launch, const Offer &offer, const RegionPrice &where)
{
    const bool spot = launch.plan.spec.resources.spot;
    rental::Machine machine{.provider = offer.cloud,
                            .order = {.region = where.region,
                                      .instanceType = offer.instanceType,
                                      .gpu = offer.gpu.name,
                                      .gpuCount = int(std::ceil(offer.gpuCount)),
                                      .spot = spot,
                                      .diskGb = diskFor(launch)},
                            .offer = offer.id(where),
                            .hardware = describeGpus(offer),
                            .hourlyPrice = where.in(spot ? Market::Spot : Market::OnDemand).value_or(0)};
    if (machine.traits().isContainer)
        machine.order.image = toQt(launch.plan.request.image);
    return {machine, Tr::tr("%1 · %2 vCPUs · %3 memory")
                         .arg(machine.hardware, formatAmount(offer.vcpus), formatGb(offer.memoryGb))};
}

/// Why this launch cannot rent from the cloud; nothing if it can.
std::optional<Message> obstacleAt(const Launch &launch, const QString &name)
{
    const cloud::Traits *traits = cloud::findTraits(name);
    if (!traits)
        return Tr::tr(
                   "Sortie cannot rent from %1. Rent the machine there yourself, and add it as an SSH host.")
            .arg(cloudTitle(name));
    if (launch.plan.spec.resources.spot && !traits->hasSpot)
        return Tr::tr("%1 has no spot machines. Turn resources.spot off, or choose another cloud.")
            .arg(traits->title);
    if (launch.nodes.size() > 1 && !traits->hasPrivateNetwork)
        return Tr::
            tr("Machines at %1 have no network between them, which several nodes need. Choose another cloud, or one machine with several GPUs.")
                .arg(traits->title);
    return std::nullopt;
}

Result<QStringList> cloudsFor(const Launch &launch, const QString &target, Keys keys)
{
    if (const QString name = target.section('/', 0, 0); target != "cheapest") {
        if (const auto obstacle = obstacleAt(launch, name))
            return badInput(*obstacle);
        if (keys == Keys::Needed)
            SORTIE_TRY(rental::providerOf(name));
        return QStringList{name};
    }
    QStringList clouds;
    for (const cloud::Traits &traits : cloud::allTraits()) {
        if (!obstacleAt(launch, traits.name) && (keys == Keys::NotNeeded || cloud::hasKey(traits.name)))
            clouds.append(traits.name);
    }
    if (clouds.isEmpty())
        return badInput(Tr::tr(
            "There is no key for a cloud that can run this job. Add one in Settings, or with \"sortie auth\"."));
    return clouds;
}

Result<QList<Offer>> offersAt(const QStringList &clouds, const std::stop_token &stop)
{
    const CatalogSource source = CatalogSource::at();
    if (!source.isDefault && isStale(source))
        logIfFailed(refreshCatalog(source, stop));
    SORTIE_LET(catalog, loadCatalog(source));
    catalog.offers.removeIf([&](const Offer &offer) {
        return !clouds.contains(offer.cloud) || !cloud::hasOurProcessor(offer.cloud, offer.instanceType);
    });
    return std::move(catalog.offers);
}

/// All nodes get one type of machine, which suits each of them. A cloud that the user names outranks the
/// spec's.
QList<Offer> suiting(const Launch &launch, QList<Offer> offers, const QString &target)
{
    for (const Node &node : launch.nodes) {
        Filter filter{node.resources};
        filter.resources.spot = launch.plan.spec.resources.spot;
        if (target != "cheapest")
            filter = without(filter, Constraint::Cloud);
        offers = matching(offers, filter);
        if (node.resources.accelerators.mode == spec::Accelerators::Mode::Auto) {
            filter.resources.accelerators.count = 1;
            const QList<Offer> withGpu = matching(offers, filter);
            offers = withGpu.isEmpty() ? offers : withGpu;
        }
    }
    return offers;
}

QList<Candidate> inEachRegion(const Launch &launch, const QList<Offer> &offers)
{
    QList<Candidate> candidates;
    for (const Offer &offer : offers) {
        for (const RegionPrice &where : offer.regions)
            candidates.append(candidateOf(launch, offer, where));
    }
    candidates.removeIf([](const Candidate &candidate) { return candidate.machine.hourlyPrice <= 0; });
    std::ranges::stable_sort(candidates, {},
                             [](const Candidate &candidate) { return candidate.machine.hourlyPrice; });
    return candidates;
}

Error noMatch(const Launch &launch, const QList<Offer> &offers, const QString &target)
{
    QStringList ways;
    for (const Relaxation &way : relaxations(offers, {launch.plan.spec.resources}))
        ways.append(way.action + ": " + way.outcome + '.');
    return makeError(
        ErrorCode::BadInput,
        target == "cheapest"
            ? Tr::tr(
                  "No offer of the clouds that you have a key for fits the spec's resources. Ask for less, or add a key.")
            : Tr::tr("No offer at %1 fits the spec's resources. Ask for less, or choose another cloud.")
                  .arg(cloudTitle(target)),
        ways.join('\n'));
}

/// The named offer, if it has enough GPUs and whatever else the spec asks for, and then those that could
/// stand in for it.
Result<QList<Candidate>> beginningWith(const QString &id, const Launch &launch, const QList<Offer> &offers)
{
    const QList<Candidate> all = inEachRegion(launch, offers);
    const auto named =
        std::ranges::find(all, id, [](const Candidate &candidate) { return candidate.machine.offer; });
    if (named == all.end())
        return badInput(
            Tr::tr(
                "There is no offer %1 that Sortie can rent for this spec. \"sortie offers --json\" lists the ids.")
                .arg(id));
    const cloud::Order &wanted = named->machine.order;
    for (const Node &node : launch.nodes) {
        if (node.request.gpu.required && node.request.gpuCount > wanted.gpuCount)
            return gpuRefusalError(
                Tr::tr("The spec asks for %n GPU(s), and %1 has %2.", nullptr, node.request.gpuCount)
                    .arg(id, QString::number(wanted.gpuCount)));
    }
    QList<Candidate> candidates = inEachRegion(launch, suiting(launch, offers, id));
    candidates.removeIf([&](const Candidate &other) {
        return other.machine.offer == id || other.machine.order.gpu != wanted.gpu ||
               other.machine.order.gpuCount < wanted.gpuCount;
    });
    candidates.prepend(*named);
    return candidates;
}

} // namespace

Result<QList<Candidate>> candidatesFor(const Launch &launch, const QString &target, Keys keys)
{
    SORTIE_LET(clouds, cloudsFor(launch, target, keys));
    SORTIE_LET(offers, offersAt(clouds, launch.stop));
    if (target.contains('/'))
        return beginningWith(target, launch, offers);
    const QList<Candidate> candidates = inEachRegion(launch, suiting(launch, offers, target));
    if (candidates.isEmpty())
        return noMatch(launch, offers, target);
    return candidates;
}

Result<Candidate> quoted(Candidate candidate, const std::stop_token &stop)
{
    rental::Machine &machine = candidate.machine;
    SORTIE_LET(provider, rental::providerOf(machine.provider));
    SORTIE_LET(quote, provider->quote(machine.order, stop));
    if (!quote.inStock.value_or(true))
        return makeError(ErrorCode::NoCapacity, Tr::tr("%1 is out of stock.").arg(machine.offer));
    machine.hourlyPrice = quote.hourlyPrice.value_or(machine.hourlyPrice);
    return candidate;
}

} // namespace sortie::core
