#include "workflows/sweeps/ranking.h"

#include "metrics/feed.h"
#include "metrics/merit.h"
#include "metrics/store.h"
#include "platform/files.h"
#include "store/localfiles.h"
#include "support/text.h"

namespace sortie::core {

using metrics::Goal;

namespace {

int meritOf(const QString &metric)
{
    return metrics::meritOf(metric.toStdString());
}

Criterion completed(Criterion criterion, const QStringList &names)
{
    if (criterion.metric.isEmpty() && !names.isEmpty())
        criterion.metric = *std::ranges::max_element(names, {}, meritOf);
    if (criterion.goal == Goal::None)
        criterion.goal = metrics::goalOf(criterion.metric.toStdString());
    return criterion;
}

} // namespace

QString goalQuestion(const QString &metric)
{
    return Tr::tr("The name \"%1\" does not tell whether its lowest or its highest value is best.")
        .arg(metric);
}

struct Ranker::Curves {
    metrics::Feed feed;
    metrics::Store store;

    void catchUp()
    {
        while (feed.readSome([this](const metrics::Batch &batch) { store.add(batch); }).valueOr(false)) {
        }
    }
};

QMap<QString, Ranker::MetricSummary> Ranker::summariesOf(const Trial &trial)
{
    if (trial.job.isEmpty())
        return {};
    const std::string path = jobs::journalPath(trial.job, protocol::MetricsFile).toStdString();
    Journal &journal = m_journals[trial.job];
    if (const std::uint64_t size = fileSize(path); std::exchange(journal.size, size) != size) {
        if (!journal.curves || size == 0)
            journal.curves = std::make_shared<Curves>(Curves{metrics::Feed(path)});
        journal.curves->catchUp();
        journal.summaries.clear();
        for (const metrics::Series &series : journal.curves->store.series()) {
            const metrics::Summary summary = series.summarize();
            journal.summaries.insert(toQt(series.name()),
                                     {summary.low, summary.high, series.points().back().value});
        }
    }
    if (trial.outcome)
        journal.curves.reset();
    return journal.summaries;
}

Ranking Ranker::rank(const Sweep &sweep, const Criterion &wanted)
{
    const std::scoped_lock lock(m_mutex);
    QList<QMap<QString, MetricSummary>> summaries;
    QMap<QString, MetricSummary> all;
    for (const Trial &trial : sweep.trials)
        all.insert(summaries.emplace_back(summariesOf(trial)));

    Ranking ranking{all.keys(), completed(wanted, all.keys())};
    const bool wantsLow = ranking.criterion.goal == Goal::Lowest;
    for (int trial = 0; trial < summaries.size(); ++trial) {
        Standing &standing = ranking.standings.emplace_back(Standing{trial});
        const auto summary = summaries.at(trial).constFind(ranking.criterion.metric);
        if (summary == summaries.at(trial).cend())
            continue;
        standing.last = summary->last;
        if (summary->low <= summary->high && !ranking.needsGoal())
            standing.best = wantsLow ? summary->low : summary->high;
    }
    std::ranges::stable_sort(ranking.standings, {}, [wantsLow](const Standing &standing) {
        return std::pair(!standing.best, standing.best.value_or(0) * (wantsLow ? 1 : -1));
    });
    return ranking;
}

} // namespace sortie::core
