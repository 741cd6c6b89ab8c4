#include "offers/live.h"

#include "base/wait.h"
#include "cloud/providers.h"
#include "offers/wording.h"
#include "support/text.h"

#include <QLocale>

#include <future>
#include <thread>

namespace sortie::offers {

namespace {

constexpr std::chrono::seconds timeout(15);

/// One provider's questions, each with the place that its answer goes to.
struct Enquiry {
    const cloud::Traits *traits = nullptr;
    QList<cloud::Order> orders;
    QList<std::pair<qsizetype, qsizetype>> places; ///< Of the offer, and of its region.
    std::future<Result<QList<cloud::Quote>>> answers;
};

Enquiry enquiryFor(const cloud::Traits &traits, const QList<Offer> &offers)
{
    Enquiry enquiry{&traits};
    for (qsizetype index = 0; index < offers.size(); ++index) {
        const Offer &offer = offers[index];
        if (offer.cloud != traits.name || !offer.hasGpu() || !offer.isLaunchable())
            continue;
        for (qsizetype region = 0; region < offer.regions.size(); ++region) {
            cloud::Order order{.region = offer.regions[region].region, .instanceType = offer.instanceType};
            for (const bool spot : traits.hasSpot ? QList{false, true} : QList{false}) {
                order.spot = spot;
                enquiry.orders.append(order);
                enquiry.places.append({index, region});
            }
        }
    }
    return enquiry;
}

/// Returns whether the answers held anything.
bool apply(const Enquiry &enquiry, const QList<cloud::Quote> &quotes, QList<Offer> &offers)
{
    bool isAnyLive = false;
    for (qsizetype index = 0; index < quotes.size(); ++index) {
        const cloud::Quote &quote = quotes[index];
        const bool spot = enquiry.orders[index].spot;
        RegionPrice &where = offers[enquiry.places[index].first].regions[enquiry.places[index].second];
        if (quote.hourlyPrice)
            (spot ? where.spot : where.onDemand) = quote.hourlyPrice;
        if (quote.inStock && !spot)
            where.inStock = quote.inStock;
        isAnyLive |= quote.hourlyPrice || quote.inStock;
    }
    for (const auto &[offer, region] : enquiry.places) {
        if (region == 0)
            sortRegions(offers[offer].regions, Market::OnDemand);
    }
    return isAnyLive;
}

QString problemOf(const cloud::Traits &traits, const Error &error)
{
    return Tr::tr("The prices of %1 are not live. %2")
        .arg(traits.title,
             error.code == ErrorCode::Cancelled ? Tr::tr("It did not answer in time.") : error.message);
}

} // namespace

QString LiveOffers::describe() const
{
    QStringList titles;
    for (const QString &cloud : clouds)
        titles.append(cloud == "aws" ? Tr::tr("AWS (spot only)") : cloudTitle(cloud));
    return titles.isEmpty() ? QString() : Tr::tr("live from %1").arg(QLocale().createSeparatedList(titles));
}

LiveOffers withLivePrices(QList<Offer> offers, const QStringList &clouds, const std::stop_token &stop)
{
    LiveOffers live{std::move(offers)};
    if (qEnvironmentVariable("SORTIE_LIVE_PRICES") == "0")
        return live;
    std::stop_source giveUp;
    std::vector<Enquiry> enquiries;
    for (const cloud::Traits &traits : cloud::allTraits()) {
        Enquiry enquiry = enquiryFor(traits, live.offers);
        if (enquiry.orders.isEmpty() || !(clouds.isEmpty() || clouds.contains(traits.name)) ||
            !cloud::hasKey(traits.name))
            continue;
        // Opened here, since the keychain needs the main thread, which may be this one.
        enquiry.answers =
            std::async(std::launch::async, [provider = cloud::openProvider(traits.name),
                                            orders = enquiry.orders, token = giveUp.get_token()] {
                return provider ? (*provider)->quotes(orders, token) : provider.error();
            });
        enquiries.push_back(std::move(enquiry));
    }
    const std::stop_callback onStop(stop, [&giveUp] { giveUp.request_stop(); });
    const std::jthread timer([&giveUp](const std::stop_token &done) {
        if (sleepFor(timeout, done))
            giveUp.request_stop();
    });
    for (Enquiry &enquiry : enquiries) {
        if (const Result<QList<cloud::Quote>> quotes = enquiry.answers.get(); !quotes)
            live.problems.append(problemOf(*enquiry.traits, quotes.error()));
        else if (apply(enquiry, *quotes, live.offers))
            live.clouds.append(enquiry.traits->name);
    }
    return live;
}

} // namespace sortie::offers
