#pragma once

#include "base/result.h"
#include "spec/jobspec.h"

namespace sortie::core {

inline constexpr int mostTrials = 1000;

/// Which combinations of parameters a sweep tries.
struct Search {
    /// By parameter, as the user writes them: "16,32", "1..5", "0..1:5", "1e-4..1e-1:log", or one value. The
    /// others keep their defaults.
    QMap<QString, QString> values;
    int randomTrials = 0; ///< 0 for every combination.
    int seed = 0;
};

/// How many values one entry of Search::values stands for, or why it is wrong. 0 for a range of numbers with
/// no count, from which a random search draws.
Result<qint64> countValues(const spec::Param &param, const QString &text, bool isRandom);

/// One value as an entry of Search::values.
QString escapeValue(QString value);

/// Checked values for each trial, no two the same. The same search always gives the same list.
Result<QList<spec::ParamValues>> expandSearch(const QList<spec::Param> &params, const Search &search);

} // namespace sortie::core
