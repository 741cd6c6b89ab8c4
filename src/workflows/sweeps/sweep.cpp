#include "workflows/sweeps/sweep.h"

#include "support/json.h"
#include "support/paths.h"
#include "support/text.h"

#include <QJsonArray>

namespace sortie::core {

using protocol::JobState;

namespace {

constexpr std::array stateNames{"running", "cancelling", "succeeded", "failed", "cancelled"};
constexpr std::array goalNames{"", "min", "max"};

template <typename Enum, std::size_t size>
Enum named(const std::array<const char *, size> &names, const QJsonValue &name)
{
    const auto found =
        std::ranges::find_if(names, [&](const char *known) { return name.toString() == known; });
    return Enum(found == names.end() ? 0 : found - names.begin());
}

QJsonObject toObject(const QMap<QString, QString> &texts)
{
    QJsonObject object;
    for (const auto &[name, text] : texts.asKeyValueRange())
        object.insert(name, text);
    return object;
}

QMap<QString, QString> toTexts(const QJsonObject &object)
{
    QMap<QString, QString> texts;
    for (auto entry = object.begin(); entry != object.end(); ++entry)
        texts.insert(entry.key(), entry.value().toString());
    return texts;
}

QJsonObject trialToJson(const Trial &trial)
{
    return {{"params", toObject(trial.params)},
            {"job", trial.job},
            {"recorded", trial.isRecorded},
            {"launches", trial.launches},
            {"budget", trial.budget},
            {"spent", trial.spent},
            {"outcome", trial.outcome ? protocol::nameOf(*trial.outcome) : ""}};
}

Trial trialFromJson(const QJsonObject &json)
{
    Trial trial{toTexts(json["params"].toObject()), json["job"].toString(),    json["recorded"].toBool(),
                json["launches"].toInt(),           json["budget"].toDouble(), json["spent"].toDouble()};
    for (const JobState state : {JobState::Succeeded, JobState::Failed, JobState::Cancelled}) {
        if (json["outcome"].toString() == protocol::nameOf(state))
            trial.outcome = state;
    }
    return trial;
}

Error noSuchSweep(const QString &id)
{
    return makeError(ErrorCode::NotFound,
                     Tr::tr("There is no sweep \"%1\". \"sortie sweep list\" shows them all.").arg(id));
}

} // namespace

const char *nameOf(Sweep::State state)
{
    return stateNames.at(std::size_t(state));
}

QStringList Sweep::variedParams() const
{
    QStringList names = search.values.keys();
    names.removeIf([this](const QString &param) {
        return trials.size() > 1 && std::ranges::all_of(trials, [&](const Trial &trial) {
                   return trial.params[param] == trials.first().params[param];
               });
    });
    return names;
}

QJsonObject Sweep::toJson() const
{
    QJsonArray list;
    for (const Trial &trial : trials)
        list.append(trialToJson(trial));
    QJsonObject json{{"id", id},
                     {"name", name},
                     {"specPath", specPath},
                     {"target", target},
                     {"targetKind", targetKind ? nameOfTargetKind(*targetKind) : QString()},
                     {"createdAt", createdAt},
                     {"endedAt", endedAt},
                     {"values", toObject(search.values)},
                     {"randomTrials", search.randomTrials},
                     {"seed", search.seed},
                     {"parallel", parallel},
                     {"budget", budget},
                     {"metric", criterion.metric},
                     {"goal", goalNames.at(std::size_t(criterion.goal))},
                     {"consent", consent.toJson()},
                     {"trialCap", trialCap},
                     {"trialPrice", trialPrice},
                     {"trials", list},
                     {"state", nameOf(state)},
                     {"reason", toQt(reason.name())}};
    putMessage(json, "message", message);
    return json;
}

std::optional<Sweep> Sweep::fromJson(const QJsonObject &json)
{
    if (!json["id"].isString() || !json["trials"].isArray())
        return std::nullopt;
    Sweep sweep;
    sweep.id = json["id"].toString();
    sweep.name = json["name"].toString();
    sweep.specPath = json["specPath"].toString();
    sweep.target = json["target"].toString();
    sweep.targetKind = targetKindNamed(json["targetKind"].toString());
    sweep.createdAt = json["createdAt"].toDouble();
    sweep.endedAt = json["endedAt"].toDouble();
    sweep.search = {toTexts(json["values"].toObject()), json["randomTrials"].toInt(), json["seed"].toInt()};
    sweep.parallel = json["parallel"].toInt(1);
    sweep.budget = json["budget"].toDouble();
    sweep.criterion = {json["metric"].toString(), named<metrics::Goal>(goalNames, json["goal"])};
    sweep.consent = Consent::fromJson(json["consent"].toObject());
    sweep.trialCap = json["trialCap"].toDouble();
    sweep.trialPrice = json["trialPrice"].toDouble();
    for (const QJsonValue trial : json["trials"].toArray())
        sweep.trials.append(trialFromJson(trial.toObject()));
    sweep.state = named<State>(stateNames, json["state"]);
    sweep.reason = Reason(json["reason"].toString().toStdString());
    sweep.message = messageIn(json, "message");
    return sweep;
}

Tally tallyOf(const Sweep &sweep)
{
    Tally tally;
    for (const Trial &trial : sweep.trials) {
        tally.waiting += int(trial.isWaiting());
        tally.live += int(trial.isLive());
        tally.succeeded += int(trial.outcome == JobState::Succeeded);
        tally.failed += int(trial.outcome == JobState::Failed);
        tally.cancelled += int(trial.outcome == JobState::Cancelled);
        tally.spent += trial.spent;
    }
    return tally;
}

store::Read<QList<Sweep>> loadSweeps(const store::Store &store, store::Damage *damage)
{
    SORTIE_LET(sweeps, Sweeps(store).all(damage));
    std::ranges::reverse(sweeps);
    return sweeps;
}

store::Read<Sweep> loadSweep(const store::Store &store, const QString &id)
{
    SORTIE_LET(exact, Sweeps(store).find(id));
    if (exact)
        return std::move(*exact);
    SORTIE_LET(sweeps, loadSweeps(store));
    sweeps.removeIf([&](const Sweep &sweep) { return id.isEmpty() || !sweep.id.startsWith(id); });
    if (sweeps.size() > 1)
        return makeError(ErrorCode::NotFound,
                         Tr::tr("Several sweeps start with \"%1\". Give more of the id.").arg(id));
    return sweeps.isEmpty() ? Result<Sweep>(noSuchSweep(id)) : sweeps.first();
}

Result<Sweep> changeSweep(const store::Store &store, const QString &id,
                          const std::function<void(Sweep &)> &edit)
{
    SORTIE_LET(changed, Sweeps(store).update(id, edit));
    if (!changed)
        return noSuchSweep(id);
    return std::move(*changed);
}

QString sweepFolder(const QString &id)
{
    return paths::data() + "/sweeps/" + id;
}

} // namespace sortie::core
