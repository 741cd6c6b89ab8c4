#include "cli/output.h"
#include "cli/terminalprompter.h"
#include "offers/live.h"
#include "offers/ownmachine.h"
#include "offers/refresh.h"
#include "offers/relax.h"
#include "offers/wording.h"
#include "spec/load.h"
#include "support/text.h"
#include "targets/kubernetes/clusters.h"
#include "targets/ownmachines.h"

#include <QJsonArray>
#include <QJsonObject>

namespace sortie::cli {

namespace {

using namespace offers;

/// This computer and the clusters as they are now, and the SSH hosts as they were last seen.
Result<QList<OwnMachine>> ownMachines(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    logIfFailed(context->describe(jobs::localTarget, jobs::Asking::Never, {}));
    SORTIE_TRY(core::scanClusters(context->store(), {}));
    SORTIE_LET(known, core::KnownMachines::read(context->store()));
    printWarnings(known.damage);
    return core::ownMachines(known);
}

/// A spec in the current folder counts without being named, but there need not be one.
Result<spec::Resources> resourcesOf(const Arguments &arguments)
{
    if (arguments.positional.isEmpty() && !spec::findSpec({}))
        return spec::Resources();
    SORTIE_LET(loaded, spec::loadValidFile(arguments.positional.value(0)));
    for (const spec::Problem &problem : loaded.problems)
        printWarning(loaded.describe(problem));
    return loaded.spec.resources;
}

/// Reads --gpu T4, --gpu T4:2 and --gpu T4,L4.
Result<void> readGpuOption(const QStringList &values, spec::Accelerators &wanted)
{
    wanted.names.clear();
    for (const QString &value : values.join(',').split(',', Qt::SkipEmptyParts)) {
        wanted.names.append(canonicalGpuName(value.section(':', 0, 0)));
        if (!value.contains(':'))
            continue;
        wanted.count = value.section(':', 1).toInt();
        if (wanted.count < 1)
            return makeError(ErrorCode::BadInput,
                             Tr::tr("Write --gpu as NAME or NAME:COUNT, not \"%1\".").arg(value));
    }
    return {};
}

/// An option replaces what the spec says about the same thing.
Result<Filter> filterOf(const Arguments &arguments)
{
    SORTIE_LET(wanted, resourcesOf(arguments));
    if (arguments.has("gpu"))
        SORTIE_TRY(readGpuOption(arguments.values("gpu"), wanted.accelerators));
    SORTIE_LET(count, arguments.integer("count", wanted.accelerators.count, 0, 100000));
    wanted.accelerators.count = count;
    if (arguments.has("cloud"))
        wanted.clouds = arguments.values("cloud").join(',').toLower().split(',', Qt::SkipEmptyParts);
    if (arguments.has("region")) {
        wanted.regions = arguments.values("region");
        wanted.areas.clear();
    }
    wanted.spot |= arguments.has("spot");
    return Filter{wanted};
}

Result<Catalog> catalogOf(const Arguments &arguments)
{
    const CatalogSource source = CatalogSource::at(arguments.value("catalog"));
    if (arguments.has("refresh") || (!source.isDefault && isStale(source))) {
        if (const auto refreshed = refreshCatalog(source); !refreshed)
            printWarning(refreshed.error().message);
    }
    SORTIE_LET(catalog, loadCatalog(source));
    printWarnings(catalog.problems);
    if (catalog.unpricedRows > 0)
        printNote(catalog.describeUnpriced());
    const bool suggestsRefresh = source.isDefault && isStale(source) && !arguments.has("refresh");
    printNote(
        (suggestsRefresh ? Tr::tr("These are %1. Add --refresh to fetch today's.") : Tr::tr("These are %1."))
            .arg(catalog.describeAge()));
    return std::move(catalog);
}

QList<Offer> atLivePrices(QList<Offer> listed, const Filter &filter)
{
    LiveOffers live = withLivePrices(std::move(listed), filter.resources.clouds, {});
    printWarnings(live.problems);
    if (!live.clouds.isEmpty())
        printNote(Tr::tr("Prices and stock are %1.").arg(live.describe()));
    return std::move(live.offers);
}

QJsonValue orNull(std::optional<double> value)
{
    return value ? QJsonValue(*value) : QJsonValue();
}

QJsonObject toJson(const Offer &offer, const RegionPrice &where, Market market)
{
    return {{"id", offer.id(where)},
            {"cloud", offer.cloud},
            {"region", where.region},
            {"instance_type", offer.instanceType},
            {"gpu", offer.gpu.name},
            {"gpu_count", offer.gpuCount},
            {"vram_gb", offer.vramGb()},
            {"tflops", offer.totalTflops()},
            {"vcpus", offer.vcpus},
            {"memory_gb", offer.memoryGb},
            {"price", orNull(where.in(market))},
            {"spot", market == Market::Spot},
            {"spot_price", orNull(where.spot)},
            {"in_stock", where.inStock ? QJsonValue(*where.inStock) : QJsonValue()},
            {"launchable", offer.isLaunchable(market)}};
}

/// An entry for each region, since a script chooses where to run.
void printAsJson(const QList<Offer> &matches, Market market)
{
    using Entry = std::pair<const Offer *, const RegionPrice *>;
    std::vector<Entry> entries;
    for (const Offer &offer : matches) {
        for (const RegionPrice &where : offer.regions)
            entries.emplace_back(&offer, &where);
    }
    std::ranges::stable_sort(entries, {}, [market](const Entry &entry) { return entry.second->in(market); });
    QJsonArray array;
    for (const auto &[offer, where] : entries)
        array.append(toJson(*offer, *where, market));
    printJson(array);
}

QString launchability(const Offer &offer, Market market)
{
    if (!offer.isLaunchable(market))
        return Tr::tr("no");
    return offer.isSoldOut() ? Tr::tr("sold out") : Tr::tr("yes");
}

void printAsTable(const QList<Offer> &matches, Market market)
{
    QList<QStringList> rows;
    for (const Offer &offer : matches) {
        const RegionPrice &best = offer.regions.first();
        const qsizetype others = offer.regions.size() - 1;
        rows.append({offer.cloud, offer.instanceType, describeGpus(offer), formatGb(offer.vramGb()),
                     formatAmount(offer.vcpus), formatGb(offer.memoryGb),
                     others > 0 ? best.region + " +" + QString::number(others) : best.region,
                     formatPriceInColumn(best.onDemand), formatPriceInColumn(best.spot),
                     launchability(offer, market)});
    }
    printTable({Tr::tr("CLOUD"), Tr::tr("TYPE"), Tr::tr("GPU"), Tr::tr("VRAM"), Tr::tr("VCPUS"),
                Tr::tr("MEMORY"), Tr::tr("REGION"), Tr::tr("PER HOUR"), Tr::tr("SPOT"), Tr::tr("LAUNCHABLE")},
               rows);
}

Result<void> listOffers(const Arguments &arguments)
{
    SORTIE_LET(filter, filterOf(arguments));
    SORTIE_LET(catalog, catalogOf(arguments));
    if (!arguments.has("catalog"))
        catalog.offers = atLivePrices(std::move(catalog.offers), filter);
    SORTIE_LET(machines, ownMachines(arguments));
    for (const OwnMachine &machine : machines)
        catalog.offers.append(toOffer(machine));
    QList<Offer> matches = matching(catalog.offers, filter);
    std::ranges::stable_sort(matches, {}, [&](const Offer &offer) { return offer.price(filter.market()); });

    if (arguments.json())
        printAsJson(matches, filter.market());
    else if (!matches.isEmpty())
        printAsTable(matches, filter.market());
    if (matches.isEmpty()) {
        printNote(Tr::tr("No offers match."));
        for (const Relaxation &relaxation : relaxations(catalog.offers, filter))
            printNote("  " + relaxation.action + ": " + relaxation.outcome + '.');
    }
    return {};
}

const Registration registration{
    {"offers",
     "[SPEC]",
     Tr::tr("List the machines that fit a spec, cheapest first"),
     {{"gpu", "NAME", Tr::tr("Only this GPU; may be repeated")},
      {"count", "N", Tr::tr("At least this many GPUs")},
      {"cloud", "NAME", Tr::tr("Only this cloud; may be repeated")},
      {"region", "NAME", Tr::tr("Only this region; may be repeated")},
      {"spot", {}, Tr::tr("Use spot prices")},
      {"catalog", "DIR", Tr::tr("Read prices from this folder or URL")},
      {"refresh", {}, Tr::tr("Fetch today's prices first")}},
     listOffers},
};

} // namespace

} // namespace sortie::cli
