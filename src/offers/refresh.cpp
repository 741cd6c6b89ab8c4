#include "offers/refresh.h"

#include "net/webclient.h"
#include "offers/pricelist.h"
#include "offers/wording.h"
#include "platform/files.h"
#include "support/clouds.h"
#include "support/text.h"

#include <QFileInfo>

#include <future>

namespace sortie::offers {

namespace {

constexpr qint64 freshSeconds = 6 * 3600;

QString listPath(const CatalogSource &source, const QString &cloud)
{
    return source.folder + '/' + cloud + "/vms.csv";
}

QString stampPath(const CatalogSource &source)
{
    return source.folder + "/fetched";
}

Result<std::string> download(QUrl url, const QString &cloud, const std::stop_token &stop,
                             int silenceTimeoutMs)
{
    url.setPath(url.path() + '/' + cloud + "/vms.csv");
    net::WebClient web({}, stop);
    web.setSilenceTimeout(std::chrono::milliseconds(silenceTimeoutMs));
    SORTIE_LET(response, web.send({.method = "GET",
                                   .url = url.toEncoded().toStdString(),
                                   .followsRedirects = true,
                                   .acceptsGzip = true,
                                   .largestBody = largestPriceList}));
    if (response.status >= 300)
        return makeError(response.status == 404 ? ErrorCode::NotFound : ErrorCode::Failed,
                         Tr::tr("The server answered with status %1.").arg(response.status));
    return web.readRest();
}

Result<void> store(const Result<std::string> &downloaded, const QString &cloud, const std::string &path)
{
    SORTIE_TRY(downloaded);
    const std::string &bytes = *downloaded;
    SORTIE_LET(list, parsePriceList(cloud, bytes));
    if (list.offers.isEmpty() || list.rows.damaged * 2 > list.rows.total)
        return makeError(ErrorCode::Failed, Tr::tr("The list is empty or mostly damaged."));
    SORTIE_TRY(makeFolders(parentOf(path)));
    return replaceFile(path, bytes, 0666, Durability::Cached);
}

} // namespace

bool isStale(const CatalogSource &source)
{
    const QFileInfo stamp(stampPath(source));
    return source.isRemote() &&
           (!stamp.exists() ||
            std::abs(stamp.lastModified().secsTo(QDateTime::currentDateTime())) > freshSeconds);
}

Result<void> refreshCatalog(const CatalogSource &source, std::stop_token stop, int silenceTimeoutMs)
{
    if (!source.isRemote())
        return {};
    std::vector<std::future<Result<std::string>>> downloads;
    for (const QString &cloud : cloud::knownCloudNames())
        downloads.push_back(
            std::async(std::launch::async, download, source.url, cloud, stop, silenceTimeoutMs));
    for (const auto &running : downloads)
        running.wait();
    if (stop.stop_requested())
        return makeError(ErrorCode::Cancelled, Tr::tr("The refresh was cancelled."));

    QStringList failed;
    Message cause;
    int stored = 0;
    for (qsizetype index = 0; index < cloud::knownCloudNames().size(); ++index) {
        const QString &cloud = cloud::knownCloudNames().at(index);
        const std::string path = listPath(source, cloud).toStdString();
        const Result<void> outcome = store(downloads.at(index).get(), cloud, path);
        if (outcome) {
            ++stored;
        } else if (outcome.error().code != ErrorCode::NotFound || pathExists(path)) {
            // A catalog need not list every cloud, so a missing list counts only where there was one before.
            failed.append(cloudTitle(cloud));
            if (cause.empty())
                cause = outcome.error().message;
        }
    }
    if (stored == 0) {
        return makeError(
            ErrorCode::Unreachable,
            Tr::tr("Prices could not be refreshed from %1. %2")
                .arg(source.url.host(),
                     cause.empty() ? Tr::tr("It has no <cloud>/vms.csv at that address.") : cause));
    }
    if (!failed.isEmpty())
        return makeError(ErrorCode::Failed,
                         Tr::tr("The prices of %1 could not be refreshed. %2").arg(failed.join(", "), cause));
    return replaceFile(stampPath(source).toStdString(), {}, 0666, Durability::Cached);
}

} // namespace sortie::offers
