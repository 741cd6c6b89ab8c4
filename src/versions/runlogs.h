#pragma once

#include "metrics/store.h"

#include <QHash>
#include <QMap>
#include <QStringList>

namespace sortie::versions {

/// What a run's logs say about its checkpoints. Nothing is read until it is asked for.
class RunLogs {
public:
    using Curves = QMap<QString, const metrics::Series *>;

    /// `paths` are the run's files, relative to `folder`. Without a journal, the curves are those of the logs
    /// among them.
    RunLogs(QStringList paths, std::function<QString()> folder, QString journal = {});
    explicit RunLogs(QStringList paths, const QString &folder = {}, QString journal = {});

    [[nodiscard]] const QStringList &paths() const { return m_paths; }

    /// Those that belong to these weights, by name. A job that trained twice has "loss" and "loss (train2)".
    Curves curvesOf(const QString &weights);
    /// The step of Hugging Face's best_model_checkpoint, for weights in or above a checkpoint's folder.
    std::optional<double> bestStepOf(const QString &weights);

private:
    const QString &folder();

    QStringList m_paths;
    std::function<QString()> m_findFolder;
    std::optional<QString> m_folder;
    QString m_journal;
    std::optional<metrics::Store> m_store;
    QHash<QString, Curves> m_curves;                   ///< By the weights' folder.
    QHash<QString, std::optional<double>> m_bestSteps; ///< By the trainer's output folder.
};

/// The name of the curve that says most about a model; empty if none is a loss or a score.
QString headlineOf(const QStringList &names);

} // namespace sortie::versions
