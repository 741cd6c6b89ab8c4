#include "versions/comparison.h"

#include "metrics/merit.h"
#include "metrics/names.h"
#include "support/localised.h"
#include "support/text.h"
#include "versions/runlogs.h"

#include <QDateTime>

#include <cmath>

namespace sortie::versions {

namespace {

using Values = QMap<QString, QString>;

/// A row for each name that any of the versions has.
QList<Row> rowsOf(const QList<Version> &versions, const std::function<Values(const Version &)> &valuesOf)
{
    QMap<QString, Row> rows;
    for (qsizetype index = 0; index < versions.size(); ++index) {
        const Values values = valuesOf(versions[index]);
        for (const auto &[name, value] : values.asKeyValueRange()) {
            Row &row = rows[name];
            row.name = name;
            row.values.resize(versions.size());
            row.values[index] = value;
        }
    }
    return rows.values();
}

int bestOf(const QList<Version> &versions, const QString &metric)
{
    const metrics::Goal goal = metrics::goalOf(metric.toStdString());
    int best = -1;
    double bestScore = -qInf();
    for (int index = 0; index < versions.size() && goal != metrics::Goal::None; ++index) {
        const double value = versions[index].metrics.value(metric, qQNaN());
        if (const double score = goal == metrics::Goal::Highest ? value : -value;
            std::isfinite(score) && score > bestScore) {
            best = index;
            bestScore = score;
        }
    }
    return best;
}

QList<Row> metricRows(const QList<Version> &versions)
{
    QList<Row> rows = rowsOf(versions, [](const Version &version) {
        Values values;
        for (const auto &[name, value] : version.metrics.asKeyValueRange())
            values.insert(name, formatMetric(value));
        return values;
    });
    QHash<QString, int> merits;
    for (Row &row : rows) {
        row.best = row.differs() ? bestOf(versions, row.name) : -1;
        merits.insert(row.name, metrics::meritOf(row.name.toStdString()));
    }
    std::ranges::stable_sort(rows, std::greater(), [&](const Row &row) { return merits.value(row.name); });
    if (rows.isEmpty())
        return rows;
    Row moment{Tr::tr("Taken at")};
    for (const Version &version : versions)
        moment.values.append(version.metrics.isEmpty() ? QString()
                             : version.metricsStep
                                 ? Tr::tr("Step %1").arg(QString::number(*version.metricsStep, 'g', 15))
                                 : Tr::tr("End of the run"));
    rows.prepend(moment);
    return rows;
}

QString describeGpus(const QStringList &gpus)
{
    return gpus.isEmpty()     ? Tr::tr("None")
           : gpus.size() == 1 ? gpus.first()
                              : QString::number(gpus.size()) + " × " + gpus.first();
}

QList<std::pair<QString, QString>> factsOf(const Version &version)
{
    const auto ofJob = [&](const QString &text) { return version.addedFrom.isEmpty() ? text : QString(); };
    const QString commit = version.commit.left(10);
    return {
        {Tr::tr("Made"),
         QDateTime::fromSecsSinceEpoch(qint64(version.createdAt)).toString("yyyy-MM-dd HH:mm")},
        {Tr::tr("Tags"), version.tags.join(", ")},
        {Tr::tr("Added from"), version.addedFrom},
        {Tr::tr("Job"), version.jobId()},
        {Tr::tr("Test"), ofJob(version.tested ? Tr::tr("Passed") : Tr::tr("None in the spec"))},
        {Tr::tr("Commit"), version.commit.endsWith('+') ? Tr::tr("%1, with changes").arg(commit) : commit},
        {Tr::tr("Machine"), version.target},
        {Tr::tr("GPU"), ofJob(describeGpus(version.gpus))},
        {Tr::tr("Time"), ofJob(localDuration(version.seconds))},
        {Tr::tr("Cost"), ofJob('$' + localNumber(version.cost, 2))},
        {Tr::tr("Size"), localBytes(version.size())}};
}

QList<Row> originRows(const QList<Version> &versions)
{
    QList<Row> rows;
    for (const Version &version : versions) {
        const auto facts = factsOf(version);
        rows.resize(facts.size());
        for (qsizetype index = 0; index < facts.size(); ++index) {
            rows[index].name = facts[index].first;
            rows[index].values.append(facts[index].second);
        }
    }
    rows.removeIf([](const Row &row) { return row.values.join(QString()).isEmpty(); });
    return rows;
}

Values filesOf(const Version &version)
{
    Values values;
    for (const File &file : version.files)
        values.insert(file.path, localBytes(file.size) + " · " + file.sha256.left(12));
    return values;
}

Values packagesOf(const Version &version)
{
    const protocol::Origin origin = version.origin();
    Values values;
    if (!origin.python.empty())
        values.insert("python", toQt(origin.python));
    for (const protocol::Package &package : origin.packages) {
        const QString build = toQt(package.build).section('_', 0, 0);
        const bool namesDevice = build == "cpu" || build.startsWith("cuda");
        if (package.isPython)
            values.insert(toQt(package.name),
                          toQt(package.version) + (namesDevice ? " (" + build + ')' : QString()));
    }
    return values;
}

} // namespace

QList<Section> compare(const QList<Version> &versions)
{
    const bool isOne = versions.size() == 1;
    QList<Row> packages = rowsOf(versions, packagesOf);
    packages.removeIf([&](const Row &row) { return !isOne && !row.differs(); });
    using enum Section::Kind;
    QList<Section> sections{
        {Metrics, Tr::tr("Metrics"), metricRows(versions)},
        {Parameters, Tr::tr("Parameters"),
         rowsOf(versions, [](const Version &version) { return version.params; })},
        {Origin, Tr::tr("Origin"), originRows(versions)},
        {Files, Tr::tr("Files, with SHA-256"), rowsOf(versions, filesOf)},
        {Packages, isOne ? Tr::tr("Python packages") : Tr::tr("Python packages that differ"), packages}};
    sections.removeIf([](const Section &section) { return section.rows.isEmpty(); });
    return sections;
}

QString headlineMetric(const QList<Version> &versions)
{
    for (const Version &version : versions) {
        if (QString name = headlineOf(version.metrics.keys()); !name.isEmpty())
            return name;
    }
    return {};
}

QString formatMetric(double value)
{
    return std::isnan(value) ? "NaN" : localFigure(value, std::abs(value) >= 1e4 ? 9 : 4);
}

} // namespace sortie::versions
