#include "metrics/readers/evaluationpass.h"

#include "metrics/names.h"

#include <utility>

namespace sortie::metrics {
namespace {

bool isOfEvaluation(const PrintedValue &value)
{
    return value.meaning.hasSplit && parseName(value.name).split != Split::Training;
}

/// The numbers of the last "[10/50]", since one before it counts epochs.
std::optional<std::pair<double, double>> progressIn(std::string_view line)
{
    for (std::size_t open = line.rfind('['); open != line.npos; open = line.rfind('[')) {
        const std::string_view inside = line.substr(open + 1, line.find(']', open) - open - 1);
        if (const std::size_t slash = inside.find('/'); slash != inside.npos) {
            const auto done = parseNumber(trimmed(inside.substr(0, slash)));
            const auto total = parseNumber(trimmed(inside.substr(slash + 1)));
            if (done && total)
                return std::pair(*done, *total);
        }
        line = line.substr(0, open);
    }
    return std::nullopt;
}

} // namespace

std::optional<EvaluationPass> EvaluationPass::of(const std::vector<PrintedValue> &values,
                                                 std::string_view line, double position)
{
    EvaluationPass pass;
    for (const PrintedValue &value : values) {
        if (!value.average)
            continue;
        if (!isOfEvaluation(value))
            return std::nullopt;
        pass.m_averages.push_back({value.name, *value.average});
        pass.m_split = value.split;
    }
    const auto progress = pass.m_averages.empty() ? std::nullopt : progressIn(line);
    if (!progress)
        return std::nullopt;
    pass.m_batch = progress->first;
    pass.m_batches = progress->second;
    pass.m_position = position;
    return pass;
}

bool EvaluationPass::follows(const EvaluationPass &earlier) const
{
    return m_split == earlier.m_split && m_batch > earlier.m_batch;
}

void EvaluationPass::endWith(std::vector<PrintedValue> &values)
{
    const auto isPlainScore = [](const PrintedValue &value) {
        return value.meaning.isMeasure && !value.meaning.isLoss && !value.meaning.hasSplit;
    };
    const auto isOfTraining = [](const PrintedValue &value) { return value.isCounter() || value.average; };
    if (std::ranges::none_of(values, isOfTraining) && std::ranges::any_of(values, isPlainScore)) {
        for (PrintedValue &value : values)
            value.putUnder(m_split);
    }
    if (std::ranges::none_of(values, isOfEvaluation))
        return;
    // Beside exact figures, an average over some of the batches would pass for one of them.
    std::erase_if(m_averages, [&](const Average &average) {
        return m_batch < m_batches || std::ranges::count(values, average.name, &PrintedValue::name) > 0;
    });
}

} // namespace sortie::metrics
