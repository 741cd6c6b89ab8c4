#pragma once

#include <QStringList>

#include <stop_token>

namespace sortie::models {

/// What is known on this computer about where a training run took its data from.
struct RunPlaces {
    struct Input {
        QString source; ///< On this computer.
        QString to;     ///< In the workspace.
    };

    QString weights;
    QString project;   ///< The folder here that the run's code came from.
    QString workspace; ///< The run's folder on its machine.
    QList<Input> inputs;
    QStringList arguments; ///< Its parameters' values and its command lines.
};

/// The run's dataset on this computer, as a path for collectImages(), if it has a validation split. Empty
/// otherwise.
QString findRunDataset(const RunPlaces &run, const std::stop_token &stop = {});

} // namespace sortie::models
