#pragma once

#include <string>
#include <string_view>

/// What the name of a metric, or of a file, says about it.
namespace sortie::metrics {

enum class Split { Training, Validation, Test };

struct NameParts {
    Split split = Split::Training;
    std::string stem; ///< "box_loss" for "train/box_loss" and for "val/box_loss".
};
NameParts parseName(std::string_view name);

enum class Goal { None, Lowest, Highest };
Goal goalOf(std::string_view name);
bool isLoss(std::string_view name);

/// How well a column or key serves as the x axis: 0 not at all, and a step beats an epoch.
int stepRank(std::string_view name);

enum class Format { None, Csv, JsonLines, TrainerState, Events, Output };
/// The format that a file of this name would have, if it proves to be a log.
Format formatOf(std::string_view path);

/// Whether the name is one that trainers give their logs. For choosing a job's default outputs.
bool isMetricFile(std::string_view relativePath);

} // namespace sortie::metrics
