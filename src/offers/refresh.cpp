#include "offers/refresh.h"

#include "base/files.h"
#include "offers/pricelist.h"
#include "offers/wording.h"
#include "support/clouds.h"
#include "support/localised.h"
#include "support/text.h"

#include <QEventLoop>
#include <QFileInfo>
#include <QNetworkAccessManager>
#include <QNetworkReply>

#include <list>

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

bool isTooLarge(const QNetworkReply *reply)
{
    return reply->property("tooLarge").toBool();
}

QNetworkReply *request(QNetworkAccessManager &network, QUrl url, const QString &cloud)
{
    url.setPath(url.path() + '/' + cloud + "/vms.csv");
    QNetworkRequest request(url);
    // Price lists repeat themselves enough for Qt to take them for a compression bomb; the size is capped
    // below.
    request.setDecompressedSafetyCheckThreshold(qint64(largestPriceList));
    QNetworkReply *reply = network.get(request);
    QObject::connect(reply, &QNetworkReply::downloadProgress, reply, [reply](qint64 received, qint64 total) {
        if (std::max(received, total) > qint64(largestPriceList)) {
            reply->setProperty("tooLarge", true);
            reply->abort();
        }
    });
    return reply;
}

Result<std::string> bodyOf(QNetworkReply *reply)
{
    const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (isTooLarge(reply))
        return makeError(
            ErrorCode::TooLarge,
            Tr::tr("The list is larger than the limit of %1.").arg(localBytes(largestPriceList)));
    if (status >= 300)
        return makeError(status == 404 ? ErrorCode::NotFound : ErrorCode::Failed,
                         Tr::tr("The server answered with status %1.").arg(status));
    if (reply->error() == QNetworkReply::OperationCanceledError)
        return makeError(ErrorCode::Unreachable, Tr::tr("The server stopped answering."));
    if (reply->error() != QNetworkReply::NoError)
        return makeError(ErrorCode::Unreachable, reply->errorString() + '.');
    return reply->readAll().toStdString();
}

Result<void> store(QNetworkReply *reply, const QString &cloud, const std::string &path)
{
    SORTIE_LET(bytes, bodyOf(reply));
    SORTIE_LET(list, parsePriceList(cloud, bytes));
    if (list.offers.isEmpty() || list.rows.damaged * 2 > list.rows.total)
        return makeError(ErrorCode::Failed, Tr::tr("The list is empty or mostly damaged."));
    SORTIE_TRY(makeFolders(parentOf(path)));
    return replaceFile(path, bytes, 0666, Durability::Cached);
}

void waitForAll(const QList<QNetworkReply *> &replies, const std::stop_token &stop)
{
    QEventLoop loop;
    qsizetype waiting = replies.size();
    for (QNetworkReply *reply : replies) {
        QObject::connect(reply, &QNetworkReply::finished, &loop, [&] {
            if (--waiting == 0)
                loop.quit();
        });
    }
    const std::stop_callback onStop(
        stop, [&loop] { QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection); });
    loop.exec();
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
    // A manager for each list: aborting one reply makes Qt fail those that are queued behind it.
    std::list<QNetworkAccessManager> networks;
    QList<QNetworkReply *> replies;
    for (const QString &cloud : cloud::knownCloudNames()) {
        networks.emplace_back().setTransferTimeout(silenceTimeoutMs);
        replies.append(request(networks.back(), source.url, cloud));
    }
    waitForAll(replies, stop);
    if (stop.stop_requested())
        return makeError(ErrorCode::Cancelled, Tr::tr("The refresh was cancelled."));

    QStringList failed;
    QString cause;
    int stored = 0;
    for (qsizetype index = 0; index < replies.size(); ++index) {
        const QString &cloud = cloud::knownCloudNames().at(index);
        const std::string path = listPath(source, cloud).toStdString();
        const Result<void> outcome = store(replies.at(index), cloud, path);
        if (outcome) {
            ++stored;
        } else if (outcome.error().code != ErrorCode::NotFound || pathExists(path)) {
            // A catalog need not list every cloud, so a missing list counts only where there was one before.
            failed.append(cloudTitle(cloud));
            cause = cause.isEmpty() ? messageOf(outcome.error()) : cause;
        }
    }
    if (stored == 0) {
        return makeError(
            ErrorCode::Unreachable,
            Tr::tr("Prices could not be refreshed from %1. %2")
                .arg(source.url.host(),
                     cause.isEmpty() ? Tr::tr("It has no <cloud>/vms.csv at that address.") : cause));
    }
    if (!failed.isEmpty())
        return makeError(ErrorCode::Failed,
                         Tr::tr("The prices of %1 could not be refreshed. %2").arg(failed.join(", "), cause));
    return replaceFile(stampPath(source).toStdString(), {}, 0666, Durability::Cached);
}

} // namespace sortie::offers
