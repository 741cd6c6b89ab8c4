#include "offers/catalog.h"

#include "base/hash.h"
#include "offers/pricelist.h"
#include "platform/files.h"
#include "support/paths.h"
#include "support/text.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocale>

namespace sortie::offers {

namespace {

constexpr auto defaultUrl =
    "https://raw.githubusercontent.com/skypilot-org/skypilot-catalog/master/catalogs/v8";

/// The lists in a catalog's folder. One cloud's folder, or its file, will do as well.
QFileInfoList listsIn(const QString &location)
{
    if (const QFileInfo file(location); file.isFile())
        return {file};
    QFileInfoList lists;
    const QDir folder(location);
    for (const QString &cloud : QStringList(".") + folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (const QFileInfo file(QDir::cleanPath(folder.absoluteFilePath(cloud + "/vms.csv"))); file.isFile())
            lists.append(file);
    }
    return lists;
}

Result<void> addList(Catalog &catalog, const QFileInfo &file)
{
    SORTIE_LET(bytes, readFile(file.filePath().toStdString(), largestPriceList));
    SORTIE_LET(list, parsePriceList(file.absoluteDir().dirName().toLower(), std::move(bytes)));
    if (list.rows.total == 0)
        return makeError(ErrorCode::BadInput, Tr::tr("It has a header and no rows."));
    catalog.offers += std::move(list.offers);
    catalog.rows += list.rows.total;
    catalog.unpricedRows += list.rows.unpriced;
    if (!catalog.date.isValid() || file.lastModified() < catalog.date)
        catalog.date = file.lastModified();
    if (list.rows.damaged > 0)
        catalog.problems.append(Tr::tr("Skipped %1 of the %2 rows in %3 as damaged (%4).")
                                    .arg(QString::number(list.rows.damaged), QString::number(list.rows.total),
                                         paths::abbreviated(file.filePath()), list.rows.firstDamage));
    return {};
}

QString describeSpan(qint64 seconds)
{
    const qint64 minutes = seconds / 60;
    if (minutes < 2)
        return Tr::tr("just now");
    if (minutes < 120)
        return Tr::tr("%n minute(s) ago", nullptr, int(minutes));
    const qint64 hours = minutes / 60;
    return hours < 48 ? Tr::tr("%n hour(s) ago", nullptr, int(hours))
                      : Tr::tr("%n day(s) ago", nullptr, int(hours / 24));
}

} // namespace

CatalogSource CatalogSource::at(const QString &location)
{
    const QString chosen = location.isEmpty() ? qEnvironmentVariable("SORTIE_CATALOG") : location;
    const QUrl url(chosen.isEmpty() ? defaultUrl : chosen);
    if (url.scheme() != "http" && url.scheme() != "https")
        return {url.isLocalFile() ? url.toLocalFile() : paths::expanded(chosen)};
    const QUrl base = url.adjusted(QUrl::StripTrailingSlash);
    const QString name = toQt(digestOf(base.toString().toStdString()).hex()).left(12);
    return {paths::cache() + "/catalog/" + name, base, chosen.isEmpty()};
}

QString Catalog::describeAge(const QDateTime &now) const
{
    return isIndicative
               ? Tr::tr("indicative list prices of %1").arg(QLocale().toString(date, Tr::tr("MMMM yyyy")))
               : Tr::tr("prices from %1").arg(describeSpan(date.secsTo(now)));
}

QString Catalog::describeUnpriced() const
{
    if (unpricedRows == 0)
        return {};
    return Tr::tr("Skipped %1 of the catalog's %2 rows for having no known price.")
        .arg(unpricedRows)
        .arg(rows);
}

Result<Catalog> loadCatalog(const CatalogSource &source)
{
    Catalog catalog;
    for (const QFileInfo &file : listsIn(source.folder)) {
        if (const auto added = addList(catalog, file); !added)
            catalog.problems.append(
                Tr::tr("Skipped %1. %2").arg(paths::abbreviated(file.filePath()), added.error().message));
    }
    if (catalog.date.isValid())
        return catalog;
    if (!source.isRemote()) {
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("There is no price list in %1. A catalog is a folder with <cloud>/vms.csv for "
                   "each cloud.")
                .arg(paths::abbreviated(QDir(source.folder).absolutePath())),
            catalog.problems.join('\n'));
    }
    Catalog fallback = indicativeCatalog();
    fallback.problems = catalog.problems;
    return fallback;
}

Catalog indicativeCatalog()
{
    QFile file(":/list-prices.json");
    if (!file.open(QIODevice::ReadOnly))
        qFatal("The table of list prices is not compiled in");
    const QJsonObject table = QJsonDocument::fromJson(file.readAll()).object();
    Catalog catalog{.isIndicative = true,
                    .date = QDate::fromString(table["date"].toString(), Qt::ISODate).startOfDay()};
    for (const QJsonValue row : table["offers"].toArray()) {
        const Gpu *gpu = findGpu(row["gpu"].toString());
        catalog.offers.append({.cloud = row["cloud"].toString(),
                               .instanceType = row["type"].toString(),
                               .gpu = gpu ? *gpu : Gpu(),
                               .gpuCount = row["count"].toDouble(),
                               .vcpus = row["vcpus"].toDouble(),
                               .memoryGb = row["memory"].toDouble(),
                               .regions = {{row["region"].toString(), row["price"].toDouble()}}});
    }
    catalog.rows = catalog.offers.size();
    return catalog;
}

} // namespace sortie::offers
