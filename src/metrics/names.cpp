#include "metrics/names.h"

#include "metrics/text.h"
#include "platform/files.h"

namespace sortie::metrics {
namespace {

constexpr std::string_view separators = "/_ .-";

std::optional<Split> splitNamed(std::string_view word)
{
    if (isOneOf(word, {"train", "training"}))
        return Split::Training;
    if (isOneOf(word, {"val", "valid", "validation", "validate", "validating", "eval", "evaluation",
                       "evaluating", "dev"}))
        return Split::Validation;
    if (isOneOf(word, {"test", "testing"}))
        return Split::Test;
    return std::nullopt;
}

bool hasLogName(std::string_view fileName)
{
    return containsAny(lowered(fileName),
                       {"metric", "result", "history", "log.", "logs.", "log_", "progress"});
}

} // namespace

NameParts parseName(std::string_view name)
{
    NameParts parts{Split::Training, std::string(name)};
    for (std::size_t begin = 0; begin < name.size();) {
        const std::size_t end = std::min(name.find_first_of(separators, begin), name.size());
        const auto split = splitNamed(lowered(name.substr(begin, end - begin)));
        if (split && end - begin + 1 < name.size()) {
            parts.split = *split;
            parts.stem.erase(end == name.size() ? begin - 1 : begin, end - begin + 1);
            break;
        }
        begin = end + 1;
    }
    if (parts.stem.starts_with("metrics/") && parts.stem.size() > 8)
        parts.stem.erase(0, 8);
    return parts;
}

bool isLoss(std::string_view name)
{
    const std::string lower = lowered(name);
    return contains(lower, "loss") && !containsAny(lower, {"loss_scale", "loss_weight", "best", "gloss"});
}

int stepRank(std::string_view name)
{
    if (name.size() > 20)
        return 0;
    const std::string lower = lowered(name);
    if (isOneOf(lower, {"global_step", "trainer/global_step"}))
        return 4;
    if (isOneOf(lower, {"step", "_step", "current_steps"}))
        return 3;
    if (isOneOf(lower, {"iteration", "iter"}))
        return 2;
    return lower == "epoch" ? 1 : 0;
}

Format formatOf(std::string_view path)
{
    const std::string_view name = fileNameOf(path);
    if (contains(name, "tfevents"))
        return name.ends_with(".json") || name.ends_with(".profile-empty") ? Format::None : Format::Events;
    // Keras's own examples call their CSV file training.log.
    if (name.ends_with(".csv") || name.ends_with(".tsv") || name == "training.log")
        return Format::Csv;
    if (name == "trainer_state.json")
        return Format::TrainerState;
    if (name == "metrics.json" || name == "scalars.json" || (name.ends_with(".jsonl") && hasLogName(name)))
        return Format::JsonLines;
    return Format::None;
}

bool isMetricFile(std::string_view relativePath)
{
    const std::string_view name = fileNameOf(relativePath);
    const Format format = formatOf(name);
    return format == Format::Csv ? hasLogName(name) || name.starts_with("training.") : format != Format::None;
}

} // namespace sortie::metrics
