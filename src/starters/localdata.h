#pragma once

#include <QDir>
#include <QMultiMap>

namespace sortie::starters {

/// A dataset or start weights that would not reach a job with its code.
struct LocalData {
    QString from; ///< Relative to the project, or absolute.
    QString to;
    /// For what lies outside the project: the parameter that names it, and its value in the job.
    QString param;
    QString value;
    bool isKept = true;
};

struct DataClues {
    QStringList leftOut; ///< What the ignore rules keep from the upload; a folder ends in "/".
    /// The defaults of the script's options, by parameter.
    QMultiMap<QString, QString> defaults;
    /// Other text in the script that may be a path, by the keyword or function that it is given to.
    QMultiMap<QString, QString> mentions;
};

QList<LocalData> findLocalData(const QDir &project, const DataClues &clues);

} // namespace sortie::starters
