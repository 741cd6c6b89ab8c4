#pragma once

#include "plan/plan.h"

/// A plan in words, for the reviews in the window and the terminal. None of it holds a secret's value.
namespace sortie::core {

/// The steps' commands with these values in place. Where `run` is not the only step, a comment names each.
QString shownCommands(const spec::JobSpec &spec, const spec::ParamValues &params);
QString shownCommands(const Plan &plan);

struct UploadSize {
    std::size_t files = 0;
    std::uint64_t bytes = 0;

    /// "4 files, 2.1 KB".
    [[nodiscard]] QString text() const;
};
UploadSize sizeOf(const link::Scan &scan);
/// Of the project and of the inputs that come from this computer.
UploadSize totalUpload(const Plan &plan);

/// Where an input's files come from: their size, or words such as "on the machine".
QString describeInput(const Plan &plan, std::size_t index);

/// The credential files that stay on this computer, under the paths that the job would see.
QStringList credentialsOf(const Plan &plan);
/// Also the project's, for a plan that repeats a job and so has not looked at them. It may scan the folder.
QStringList findCredentials(const Plan &plan, const std::stop_token &stop);
/// Names them, and says how to send one. Empty if there are none.
QString describeCredentials(const QStringList &paths);

/// The whole request, as text in sections.
QString describePlan(const Plan &plan, const QString &target);

/// "a, b, and 3 more". Control characters are replaced, since a terminal would obey them.
QString firstOf(const QStringList &names, qsizetype most);

} // namespace sortie::core
