#include "metrics/merit.h"

#include "metrics/names.h"
#include "metrics/text.h"

namespace sortie::metrics {
namespace {

bool isUpper(char c)
{
    return c >= 'A' && c <= 'Z';
}

bool isLower(char c)
{
    return c >= 'a' && c <= 'z';
}

/// The words of a metric's name. Short names are matched whole, since "power" is no WER and "heatmap" no mAP.
class Name {
public:
    /// What follows " (" is the folder that tells two logs apart.
    explicit Name(std::string_view name)
        : m_text(lowered(name.substr(0, name.find(" (")))), m_words(wordsOf(name.substr(0, m_text.size())))
    {
        for (std::string &word : wordsOf(m_text)) // Camel case cuts "mIoU" apart.
            m_words.push_back(std::move(word));
        for (std::size_t index = 0, count = m_words.size(); index < count; ++index) {
            const std::string word = m_words[index];
            if (isDigit(word.back()))
                m_words.push_back(word.substr(0, word.find_last_not_of("0123456789") + 1));
            for (const std::string_view split : {"train", "val", "test"}) {
                if (word.starts_with(split) && isOneOf(word.substr(split.size()), {"acc", "loss", "err"})) {
                    m_words.emplace_back(split);
                    m_words.push_back(word.substr(split.size()));
                }
            }
        }
    }

    [[nodiscard]] bool has(Words words) const
    {
        return std::ranges::any_of(m_words, [&](const std::string &word) { return isOneOf(word, words); });
    }
    [[nodiscard]] bool holds(Words pieces) const { return containsAny(m_text, pieces); }
    [[nodiscard]] const std::string &text() const { return m_text; }

private:
    std::string m_text;
    std::vector<std::string> m_words;
};

bool isBookkeeping(const Name &name)
{
    return name.has({"time",     "runtime",  "second",  "seconds",   "sec",       "elapsed",  "duration",
                     "eta",      "speed",    "fps",     "lr",        "threshold", "thresh",   "thres",
                     "scale",    "weight",   "coef",    "lambda",    "num",       "count",    "size",
                     "samples",  "steps",    "batches", "split",     "fraction",  "frac",     "interval",
                     "every",    "freq",     "mem",     "memory",    "std",       "norm",     "mixed",
                     "rejected", "len",      "length",  "tokens",    "flos",      "momentum", "decay",
                     "seed",     "patience", "epochs",  "throughput"}) ||
           name.holds({"learning_rate", "learning rate"});
}

bool fallsAsItImproves(const Name &name)
{
    return name.has({"wer",    "cer",    "ter",  "der",   "eer",   "fid",    "fid50k", "kid", "fvd",
                     "fad",    "lpips",  "niqe", "mse",   "rmse",  "nmse",   "nrmse",  "mae", "mape",
                     "smape",  "wape",   "mase", "msle",  "rmsle", "crps",   "nll",    "bpc", "bpb",
                     "bpd",    "ppl",    "ece",  "brier", "epe",   "mpjpe",  "nme",    "ade", "fde",
                     "minade", "minfde", "hd95", "assd",  "mcd",   "kl",     "kld",    "ce",  "bce",
                     "xent",   "fpr",    "fnr",  "false", "cost",  "regret", "silog",  "l1",  "absrel"}) ||
           name.holds({"perplexity", "crossentropy", "cross_entropy", "distance", "divergence", "deviance",
                       "hausdorff", "chamfer", "misclassif", "abs_rel", "sq_rel", "bits_per"});
}

bool risesAsItImproves(const Name &name)
{
    return name.has({"acc",    "acc1",  "macc",   "aacc",   "map",   "ap",     "aps",    "apm",     "apl",
                     "ar",     "prec",  "f1",     "f2",     "fbeta", "fscore", "iou",    "miou",    "auc",
                     "aupr",   "auprc", "auroc",  "aucpr",  "dice",  "mdice",  "dsc",    "top1",    "top5",
                     "r2",     "mcc",   "kappa",  "qwk",    "ndcg",  "mrr",    "hit",    "hits",    "em",
                     "chrf",   "pq",    "mota",   "idf1",   "hota",  "pesq",   "stoi",   "sdr",     "snr",
                     "sisdr",  "pck",   "tpr",    "nmi",    "ari",   "rew",    "return", "returns", "cider",
                     "meteor", "comet", "delta1", "success"}) ||
           name.holds({"accura",      "precision",       "recall",      "bleu",
                       "rouge",       "reward",          "psnr",        "ssim",
                       "fitness",     "jaccard",         "pearson",     "spearman",
                       "correlation", "matthews",        "sensitivity", "specificity",
                       "exact_match", "win_rate",        "silhouette",  "bertscore",
                       "clip_score",  "inception_score", "f_score",     "f-score",
                       "f_measure",   "f-measure",       "top-1",       "top-5",
                       "pass@",       "explained_var"});
}

enum class Data { Training, Unnamed, Test, Validation };

Data dataOf(const Name &name)
{
    // The first word counts: "test_coco_eval" is no validation.
    for (const std::string &word : wordsOf(name.text())) {
        const NameParts parts = parseName(word + " x");
        if (parts.stem == "x")
            return parts.split == Split::Training ? Data::Training
                   : parts.split == Split::Test   ? Data::Test
                                                  : Data::Validation;
    }
    if (name.has({"train"}))
        return Data::Training;
    if (name.has({"test"}))
        return Data::Test;
    // Detectors are scored only on validation data, and do not say so.
    return name.has({"val", "valid", "map", "ap"}) || name.text().starts_with("metrics/") ? Data::Validation
                                                                                          : Data::Unnamed;
}

/// Among the scores or the losses of one split, the one that papers quote comes first.
int prominenceOf(const Name &name)
{
    const std::string stem = parseName(name.text()).stem;
    if (name.has({"best", "step", "batch"}))
        return 0;
    if (isLoss(stem))
        return isOneOf(stem, {"loss", "loss_epoch", "epoch_loss"}) || name.has({"total"}) ? 2 : 1;
    if (name.has({"map", "ap"}))
        return name.holds({"95"}) || stem.ends_with("ap") ? 5 : 4;
    if (name.has({"precision", "prec", "recall", "sensitivity", "specificity", "false", "top5", "5"}))
        return 1;
    return name.has({"miou"}) ? 4 : name.has({"acc", "accuracy", "f1", "wer", "fid", "psnr"}) ? 3 : 2;
}

} // namespace

std::vector<std::string> wordsOf(std::string_view name)
{
    std::vector<std::string> words;
    char previous = ' ';
    for (const char c : name) {
        const bool continues =
            isUpper(c) ? isUpper(previous) : isLower(previous) || isUpper(previous) || isDigit(previous);
        if (isUpper(c) || isLower(c) || isDigit(c)) {
            if (!continues)
                words.emplace_back();
            words.back() += isUpper(c) ? char(c - 'A' + 'a') : c;
        }
        previous = c;
    }
    return words;
}

Goal goalOf(std::string_view metric)
{
    const Name name(metric);
    // scikit-learn negates its errors, so that all of its scores rise.
    if (name.holds({"neg_mean_", "neg_median_", "neg_root_", "neg_log_loss", "neg_brier"}))
        return Goal::Highest;
    if (isLoss(name.text()))
        return Goal::Lowest;
    if (isBookkeeping(name))
        return Goal::None;
    if (name.has({"loss", "err"}) || name.holds({"error"}) || parseName(name.text()).stem == "per")
        return Goal::Lowest;
    if (name.holds({"likelihood"}))
        return name.has({"neg", "negative"}) ? Goal::Lowest : Goal::Highest;
    const bool falls = fallsAsItImproves(name);
    const bool rises = risesAsItImproves(name) || parseName(name.text()).stem == "score";
    return falls == rises ? Goal::None : falls ? Goal::Lowest : Goal::Highest;
}

bool isLossOrScore(std::string_view name)
{
    return goalOf(name) != Goal::None || (containsAny(name, {"score", "Score"}) && !isBookkeeping(name));
}

bool isBookkeeping(std::string_view name)
{
    return !isLoss(name) && isBookkeeping(Name(name));
}

bool isHeldOut(std::string_view name)
{
    return dataOf(Name(name)) >= Data::Test;
}

int meritOf(std::string_view metric)
{
    const Name name(metric);
    const Data data = dataOf(name);
    const bool isKnown = goalOf(metric) != Goal::None;
    if (!isKnown && (isBookkeeping(name) || stepRank(parseName(name.text()).stem) > 0))
        return 0;
    if (!isKnown)
        return data == Data::Validation ? 202 : data == Data::Test ? 201 : 1;
    const int bySplit = data == Data::Validation ? 400 : data == Data::Test ? 300 : 100;
    return bySplit + (name.holds({"loss"}) ? 0 : 20) + (data == Data::Unnamed ? 10 : 0) + prominenceOf(name);
}

} // namespace sortie::metrics
