#include "offers/areas.h"

#include <QHash>
#include <QRegularExpression>

namespace sortie::offers {

namespace {

struct Area {
    QString name;
    QRegularExpression regions;
};

/// The first that matches decides. Each covers AWS's and GCP's prefixes, Azure's words, RunPod's countries
/// and Vast's "state, country, continent".
QString areaOf(const QString &region)
{
    const auto area = [](const char *name, const char *pattern) {
        return Area{name, QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption)};
    };
    static const QList<Area> areas{
        area("us", R"(^us\b|(east|west|central)us\d?$|\bus, na$|^(east|west) coast)"),
        area("northamerica", R"(^(ca|mx)\b|^northamerica|canada|mexico|, na$)"),
        area("southamerica", R"(^(sa-|br$)|^southamerica|brazil|chile|, sa$)"),
        area("oceania", R"(australia|newzealand|^ap-southeast-[246]$|^(au|nz|oc)\b|, oc$)"),
        area("middleeast", R"(^(me|il)\b|^uae|qatar|israel)"),
        area("africa", R"(^af-|africa|, af$)"),
        area("asia", R"(^ap-|asia|japan|korea|india|indonesia|malaysia|taiwan|^(jp|in|sg|kr|cn)\b|, as$)"),
        area("europe", R"(^eur?\b|europe|^uk|france|germany|norway|sweden|switzerland|poland|italy|spain|)"
                       R"(austria|belgium|denmark|^(cz|is|nl|no|ro|se|fr|de|fi|dk)$|, eu$)"),
    };
    const auto found =
        std::ranges::find_if(areas, [&](const Area &each) { return each.regions.match(region).hasMatch(); });
    return found == areas.end() ? QString() : found->name;
}

} // namespace

bool isInArea(const QString &region, const QString &area)
{
    static const QHash<QString, QStringList> meanings{
        {"us", {"us"}},
        {"usa", {"us"}},
        {"unitedstates", {"us"}},
        {"na", {"us", "northamerica"}},
        {"northamerica", {"us", "northamerica"}},
        {"america", {"us", "northamerica", "southamerica"}},
        {"americas", {"us", "northamerica", "southamerica"}},
        {"sa", {"southamerica"}},
        {"southamerica", {"southamerica"}},
        {"eu", {"europe"}},
        {"europe", {"europe"}},
        {"asia", {"asia"}},
        {"ap", {"asia", "oceania"}},
        {"apac", {"asia", "oceania"}},
        {"asiapacific", {"asia", "oceania"}},
        {"oceania", {"oceania"}},
        {"me", {"middleeast"}},
        {"middleeast", {"middleeast"}},
        {"africa", {"africa"}},
    };
    const QString word = area.toLower().remove(' ').remove('-').remove('_');
    const auto meaning = meanings.constFind(word);
    if (meaning == meanings.cend())
        return region.contains(area.trimmed(), Qt::CaseInsensitive);
    return meaning->contains(areaOf(region));
}

bool isRegion(const QString &region, const QString &wanted)
{
    return region.compare(wanted, Qt::CaseInsensitive) == 0 ||
           region.split(", ").contains(wanted, Qt::CaseInsensitive);
}

} // namespace sortie::offers
