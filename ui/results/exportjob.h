#pragma once

#include "models/batch.h"
#include "results/filteredresult.h"

namespace sortie::ui {

/// Saves what the page shows: one model's results of all images, under the present filter.
struct ExportJob {
    models::ExportTargets targets;
    OpenModel model;
    int lane = 0;
    ResultFilter filter;
    QList<ImageEntry> entries;

    /// Blocks. The model is run only on images that it has not seen yet. Returns warnings, such as why
    /// images were left out.
    [[nodiscard]] Result<QStringList> run(const std::stop_token &stop,
                                          const models::Progress &progress) const;
};

/// A path in `parent` at which there is nothing yet, so that an export replaces no labels or images.
QString unusedPath(const QString &parent, const QString &name);

} // namespace sortie::ui
