#pragma once

#include <QMap>
#include <QString>

namespace sortie::ui {

/// One training run whose curves are shown.
struct CurvesRun {
    QString label;
    /// A job's metrics.bin, which need not exist yet, or any trainer's log file or run folder.
    QString path;
    /// Where runs are overlaid, those that differ are listed.
    QMap<QString, QString> parameters;

    bool operator==(const CurvesRun &) const = default;
};

} // namespace sortie::ui
