#include "charts/grouping.h"

#include "support/text.h"

#include <QHash>
#include <QRegularExpression>

namespace sortie::ui {

using metrics::Goal;
using metrics::Split;

namespace {

/// More would be neither readable nor quick; the rest go on further charts.
constexpr qsizetype maxCurvesPerChart = 64;

struct Placement {
    QString title;
    Split split = Split::Training;
    QString qualifier;
};

/// Lightning's "_step" and "_epoch", parameter groups' learning rates and a folder's several runs share a
/// chart.
Placement placementOf(const std::string &name)
{
    static const QRegularExpression source(R"(^(.+) \((.+)\)$)");
    static const QRegularExpression rate(R"(^(?:x/)?lr/?((?:pg)?\d+)$)");
    static const QRegularExpression period(R"(^(.*(?:loss|acc|accuracy))_(step|epoch)$)");

    const auto sourced = source.match(toQt(name));
    const metrics::NameParts parts =
        metrics::parseName(sourced.hasMatch() ? sourced.captured(1).toStdString() : name);
    Placement placement{toQt(parts.stem), parts.split};
    if (const auto group = rate.match(placement.title); group.hasMatch())
        placement = {"lr", parts.split, group.captured(1)};
    else if (const auto each = period.match(placement.title); each.hasMatch())
        placement = {each.captured(1), parts.split, each.captured(2)};
    placement.qualifier = (placement.qualifier + ' ' + sourced.captured(2)).trimmed();
    return placement;
}

int rankOf(const CurveGroup &group)
{
    const std::string title = group.title.toLower().toStdString();
    if (metrics::isLoss(title))
        return metrics::isOneOf(title, {"loss", "total_loss", "epoch_loss"}) ? 0 : 1;
    if (group.goal == Goal::Highest && metrics::containsAny(title, {"map", "/ap"}))
        return 2;
    if (group.goal != Goal::None)
        return 3;
    if (metrics::isOneOf(title, {"lr", "learning_rate"}))
        return 4;
    return metrics::containsAny(title, {"time", "second", "epoch"}) ? 6 : 5;
}

QString nameOf(Split split)
{
    return split == Split::Training     ? Tr::tr("train")
           : split == Split::Validation ? Tr::tr("val")
                                        : Tr::tr("test");
}

/// A curve is named and coloured by what sets it apart from the others on its chart.
void styleCurves(CurveGroup &group, const QList<Placement> &placements, bool isOverlay)
{
    const auto has = [&](Split split) {
        return std::ranges::count(placements, split, &Placement::split) > 0;
    };
    const bool namesSplits = has(Split::Validation) || has(Split::Test);
    QList<int> usedColors;
    for (qsizetype i = 0; i < placements.size(); ++i) {
        const Placement &placement = placements[i];
        Curve &curve = group.curves[i];
        curve.label =
            ((namesSplits ? nameOf(placement.split) : QString()) + ' ' + placement.qualifier).trimmed();
        curve.marksBest =
            group.goal != Goal::None && (placement.split == Split::Validation || !has(Split::Validation));
        if (isOverlay) {
            curve.isDashed = has(Split::Training) && placement.split != Split::Training;
            continue;
        }
        curve.color = int(placement.split);
        for (int spare = 2; usedColors.contains(curve.color); ++spare)
            curve.color = spare;
        usedColors.append(curve.color);
    }
}

} // namespace

QList<CurveGroup> groupCurves(const QList<LabelledStore> &runs, const QString &filter)
{
    const bool isOverlay = runs.size() > 1;
    QList<CurveGroup> groups;
    QList<QList<Placement>> placements;
    QHash<QString, qsizetype> indexes;
    for (int run = 0; run < runs.size(); ++run) {
        for (const metrics::Series &series : runs[run].store->series()) {
            const Placement placement = placementOf(series.name());
            if (!toQt(series.name()).contains(filter, Qt::CaseInsensitive))
                continue;
            const QString key = placement.title.toLower();
            if (!indexes.contains(key) || groups[indexes[key]].curves.size() == maxCurvesPerChart) {
                indexes[key] = groups.size();
                groups.append({placement.title, metrics::goalOf(placement.title.toStdString())});
                placements.emplace_back();
            }
            const qsizetype index = indexes[key];
            groups[index].curves.append(
                {&series, runs[run].store, {}, isOverlay ? runs[run].label : QString(), run});
            placements[index].append(placement);
        }
    }
    QList<CurveGroup> ranks[7];
    for (qsizetype i = 0; i < groups.size(); ++i) {
        styleCurves(groups[i], placements[i], isOverlay);
        ranks[rankOf(groups[i])].append(groups[i]);
    }
    groups.clear();
    for (const QList<CurveGroup> &rank : ranks)
        groups += rank;
    return groups;
}

} // namespace sortie::ui
