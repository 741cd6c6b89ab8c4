#pragma once

class QString;

namespace sortie::ui {

enum class PathKind {
    Project,     ///< A spec, or a folder that has one or could.
    ForeignSpec, ///< Another launcher's job.
    Run,         ///< A trainer's log, or a folder of them.
    ForResults,  ///< Weights, images and labels.
};

/// Judges by names, and looks at only the first entries of a folder.
PathKind kindOfPath(const QString &path);

} // namespace sortie::ui
