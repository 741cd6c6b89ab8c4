#pragma once

#include <string>
#include <string_view>
#include <vector>

/// How much a metric says about a model, by its name. Sweeps, versions and the choice of a checkpoint share
/// it.
namespace sortie::metrics {

/// In lower case, cut at punctuation and where camel case starts a word: "valAcc@1" gives val, acc, 1.
std::vector<std::string> wordsOf(std::string_view name);

/// A loss or a score, even one whose direction is unknown.
bool isLossOrScore(std::string_view name);
/// A time, a count, a learning rate or a setting.
bool isBookkeeping(std::string_view name);
/// Measured on validation or test data.
bool isHeldOut(std::string_view name);

/// Higher for a better measure of a model: validation, then test, then training, and within each a score
/// before a loss. 0 for one that says nothing. Held-out data counts even where the direction is unknown.
int meritOf(std::string_view name);

} // namespace sortie::metrics
