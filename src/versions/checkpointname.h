#pragma once

#include <QMap>
#include <QString>

#include <optional>

namespace sortie::versions {

/// What the path of a checkpoint says about it, as in "epoch=3-val_loss=0.10.ckpt" or
/// "checkpoint-500/model.bin".
struct CheckpointName {
    enum class Mark { None, Last, Final, Best };

    Mark mark = Mark::None;
    std::optional<double> epoch;
    std::optional<double> step;
    std::optional<double> number; ///< One that may be either.
    /// As written, since the digits tell how they were rounded. One without a name has an empty key.
    QMap<QString, QString> scores;
    QStringList words; ///< Of the file's name, without its suffix.

    [[nodiscard]] std::optional<double> count() const { return step ? step : epoch ? epoch : number; }

    static CheckpointName of(const QString &path);
};

QStringList wordsIn(const QString &name);
bool isKerasFile(const QString &path);

} // namespace sortie::versions
