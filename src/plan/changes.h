#pragma once

#include "plan/plan.h"

/// How a project's files differ from those of its last launch from this computer.
namespace sortie::core {

struct FileChange {
    enum class Kind { Edited, Added, Removed };

    QString path;
    Kind kind = Kind::Edited;

    /// "edited", "added" or "removed", in the user's language.
    [[nodiscard]] QString word() const;
};

/// Edited files first. Nothing where there is no earlier launch to compare with, or the plan's files are not
/// the project's own. It reads those that were touched, unless the plan has its digests.
std::optional<QList<FileChange>> changesSinceLastLaunch(const Plan &plan, const std::stop_token &stop);

/// One sentence, which names the first few.
QString describeChanges(const QList<FileChange> &changes);

/// Makes this plan's files the ones to compare with.
void rememberLaunch(const Plan &plan, const std::stop_token &stop);

} // namespace sortie::core
