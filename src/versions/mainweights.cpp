#include "versions/mainweights.h"

#include "metrics/merit.h"
#include "metrics/names.h"
#include "protocol/weights.h"
#include "versions/moments.h"

#include <QRegularExpression>

#include <cmath>

namespace sortie::versions {

namespace {

using Mark = CheckpointName::Mark;

/// The likelier to be the model, the later.
enum class Tier { Never, Unlikely, Possible, Weights, Numbered, Saved, Scored, Final, Best };

struct Candidate {
    QString path;
    CheckpointName name;
    Tier tier = Tier::Never;
    double score = -qInf(); ///< Higher is better, whichever way the metric goes.
};

QString suffixOf(const QString &path)
{
    const QString name = path.section('/', -1);
    return name.contains('.') ? name.section('.', -1).toLower() : QString();
}

/// Trainers save their state and their results in the same formats as weights.
bool namesOtherContents(const QString &path, QStringList words)
{
    static const QRegularExpression state(
        R"(^(optim|optimizer|scheduler|scaler|sampler|rng_state|random_states|training_args|custom_checkpoint|tokenizer|spiece|sentencepiece)(?![a-z])|optim_states|label_?encoder)");
    static const QRegularExpression filler(
        R"(^(\d+|best|last|latest|final|epoch\d*|step\d*|train|val|valid|test|all|dict|state)$)");
    static const QRegularExpression contents(
        "^(optim|optimizer|opt|scheduler|scaler|tokenizer|vectorizer|vocab|embeddings?|features|feats|predictions?|preds|logits|"
        "probs|outputs|results?|scores|metrics|history|losses|stats|labels|targets|classes|indices|data|dataset|cache|"
        "buffer|args|config|hparams|log)$");
    if (path.section('/', -1).toLower().contains(state))
        return true;
    words.removeIf([](const QString &word) { return word.contains(filler); });
    return !words.isEmpty() && words.last().contains(contents) && !words.contains("and") &&
           !words.contains("with");
}

/// For formats that also hold other things, such as XGBoost's "model.json".
bool isNamedAsModel(const QString &suffix, const QStringList &words)
{
    static const QStringList ownFormats{"pb",    "ubj",     "cbm",     "engine",
                                        "model", "mlmodel", "msgpack", "distcp"};
    static const QStringList binary{"bin", "npz",    "npy", "zip", "tar",  "gz",
                                    "dat", "pickle", "p",   "sav", "index"};
    static const QStringList text{"json", "txt", ""};
    static const QRegularExpression model("(model|weights|checkpoint|ckpt|best)$");
    static const QRegularExpression onlyModel("^(model|weights)$");
    return ownFormats.contains(suffix) || (binary.contains(suffix) && words.indexOf(model) >= 0) ||
           (text.contains(suffix) && !words.isEmpty() && words.last().contains(onlyModel));
}

/// 0 for an export, which can be neither trained further nor opened here.
int rankOfFormat(const QString &path)
{
    static const QStringList exports{"onnx", "tflite", "gguf", "pt2", "torchscript"};
    const QString suffix = suffixOf(path);
    return suffix == "pt" || suffix == "pth" ? 3
           : suffix == "safetensors"         ? 2
           : exports.contains(suffix)        ? 0
                                             : 1;
}

Candidate candidateOf(const QString &path)
{
    static const QRegularExpression neverModel(R"(\.(png|jpe?g|gif|svg|webp|bmp|tiff?|mp4|html|md|pdf|log)$)",
                                               QRegularExpression::CaseInsensitiveOption);
    const std::string bytes = path.toStdString();
    if (path.contains(neverModel) || metrics::isMetricFile(bytes))
        return {path};
    Candidate candidate{path, CheckpointName::of(path)};
    const CheckpointName &name = candidate.name;
    const auto isMeasured = [](const QString &metric) {
        return metrics::goalOf(metric.toStdString()) != metrics::Goal::None;
    };
    if (namesOtherContents(path, name.words))
        candidate.tier = Tier::Unlikely;
    else if (!protocol::isWeightsFile(bytes))
        candidate.tier = isNamedAsModel(suffixOf(path), name.words) ? Tier::Possible : Tier::Unlikely;
    else if (name.mark >= Mark::Final)
        candidate.tier = name.mark == Mark::Best ? Tier::Best : Tier::Final;
    else if (name.mark == Mark::Last || std::ranges::any_of(name.scores.keys(), isMeasured))
        candidate.tier = Tier::Scored;
    else if (name.count())
        candidate.tier = Tier::Numbered;
    else
        candidate.tier =
            rankOfFormat(path) > 0 && (name.words.contains("model") || name.words.contains("weights") ||
                                       name.words.contains("adapter"))
                ? Tier::Saved
                : Tier::Weights;
    return candidate;
}

double signOf(const QString &metric)
{
    return metrics::goalOf(metric.toStdString()) == metrics::Goal::Lowest ? -1 : 1;
}

bool scoreByNames(QList<Candidate> &rivals)
{
    QStringList named;
    for (const Candidate &rival : std::as_const(rivals))
        named += rival.name.scores.keys();
    named.removeDuplicates();
    const QString metric = headlineOf(named);
    for (Candidate &rival : rivals) {
        if (!metric.isEmpty() && rival.name.scores.contains(metric))
            rival.score = signOf(metric) * rival.name.scores[metric].toDouble();
    }
    return !metric.isEmpty();
}

bool scoreByTrainerState(QList<Candidate> &rivals, RunLogs &run)
{
    bool isFound = false;
    for (Candidate &rival : rivals) {
        if (rival.name.number && rival.name.number == run.bestStepOf(rival.path)) {
            rival.score = 0;
            isFound = true;
        }
    }
    return isFound;
}

/// A training loss is no reason to prefer an earlier checkpoint.
void scoreByCurves(QList<Candidate> &rivals, RunLogs &run)
{
    const QString metric = headlineOf(run.curvesOf(rivals.first().path).keys());
    if (!metrics::isHeldOut(metric.toStdString()))
        return;
    for (Candidate &rival : rivals) {
        const RunLogs::Curves curves = run.curvesOf(rival.path);
        const auto step =
            rival.name.mark == Mark::Last ? qInf() : stepByName(rival.path, rival.name, curves, metric);
        const auto value = step && curves.contains(metric) ? valueAt(*curves[metric], *step) : std::nullopt;
        if (value && std::isfinite(*value))
            rival.score = signOf(metric) * *value;
    }
}

double progressOf(const Candidate &candidate)
{
    return candidate.name.mark == Mark::Last ? qInf() : candidate.name.count().value_or(-1);
}

/// Sorts "train9" before "train10", whatever the locale.
QString withPaddedNumbers(const QString &path)
{
    QString padded;
    QString digits;
    for (const QChar letter : QString(path + '/')) {
        if (letter.isDigit())
            digits += letter;
        else
            padded +=
                (digits.isEmpty() ? QString() : std::exchange(digits, {}).rightJustified(20, '0')) + letter;
    }
    return padded;
}

/// Lightning's ModelCheckpoint keeps one epoch beside last.ckpt: the best, by a metric that it need not name.
void dropLastBesideKeptBest(QList<Candidate> &rivals)
{
    const auto folderOf = [](const Candidate &rival) { return rival.path.section('/', 0, -2); };
    QHash<QString, int> kept;
    for (const Candidate &rival : std::as_const(rivals)) {
        if (rival.name.mark == Mark::None && rival.name.epoch && suffixOf(rival.path) == "ckpt")
            ++kept[folderOf(rival)];
    }
    rivals.removeIf([&](const Candidate &rival) {
        return rival.name.mark == Mark::Last && kept.value(folderOf(rival)) == 1;
    });
}

/// Those of the highest tier.
QList<Candidate> rivalsAmong(const QStringList &paths, bool anyWillDo)
{
    QList<Candidate> rivals;
    for (const QString &path : paths) {
        if (Candidate candidate = candidateOf(path);
            candidate.tier >= (anyWillDo ? Tier::Unlikely : Tier::Possible))
            rivals.append(std::move(candidate));
    }
    if (rivals.isEmpty())
        return rivals;
    const Tier top = std::ranges::max(rivals, {}, &Candidate::tier).tier;
    // The last checkpoint is one of the numbered ones, and may be worse than they are.
    rivals.removeIf([top](const Candidate &rival) {
        return rival.tier != top && !(top == Tier::Scored && rival.tier == Tier::Numbered);
    });
    dropLastBesideKeptBest(rivals);
    return rivals;
}

} // namespace

bool looksLikeModel(const QString &path)
{
    return candidateOf(path).tier >= Tier::Possible;
}

QString mainWeights(RunLogs &run, bool anyWillDo, const QHash<QString, qint64> &times)
{
    QList<Candidate> rivals = rivalsAmong(run.paths(), anyWillDo);
    if (rivals.isEmpty())
        return {};
    const auto [earliest, latest] = std::ranges::minmax(rivals, {}, progressOf);
    if (!scoreByNames(rivals) && progressOf(earliest) < progressOf(latest) &&
        !scoreByTrainerState(rivals, run))
        scoreByCurves(rivals, run);
    const auto worth = [&](const Candidate &rival) {
        static const QRegularExpression laterShard(R"(-0*([2-9]|[1-9]\d+)-of-\d+\.)");
        const QString &path = rival.path;
        // DeepSpeed's own copy lies below the model, and is no model by itself.
        return std::tuple(rival.score, progressOf(rival), !path.contains("_model_states."),
                          rankOfFormat(path), !path.startsWith("rank-"), !path.contains(laterShard),
                          times.value(path), -path.count('/'), withPaddedNumbers(path));
    };
    return std::ranges::max(rivals, {}, worth).path;
}

} // namespace sortie::versions
