#pragma once

#include "versions/runlogs.h"

/// The one rule for which of a run's files is the model.
namespace sortie::versions {

/// Whether the name is a model's, and not that of an optimizer's state, a tokenizer or predictions.
bool looksLikeModel(const QString &path);

/// Empty if no file looks like a model. `anyWillDo` is for files that are known to hold one: then only logs
/// and images are passed over. `times` settles ties between the files of several runs in favour of the
/// newest.
QString mainWeights(RunLogs &run, bool anyWillDo = false, const QHash<QString, qint64> &times = {});

} // namespace sortie::versions
