#pragma once

#include "inferprocess.h"

#include <QJsonObject>

namespace sortie::test {

std::string inferProgram();

struct Tolerance {
    float pixels = 1;
    float score = 0.005F;
    double maskIou = 0.98;
};

struct Agreement {
    int matched = 0;
    int masks = 0;
    float worstPixels = 0;
    float worstScore = 0;
    double worstMaskIou = 1;
    QStringList faults;

    [[nodiscard]] QByteArray summary() const;
};

/// Runs the loaded model on each image of `expected`, which maps file names in `folder` to the trainer's
/// own detections. A detection may be on one side only if it scores at the threshold.
Agreement compareWithTrainer(InferProcess &worker, const QString &folder, const QJsonObject &expected,
                             detection::PredictRequest request, const Tolerance &tolerance = {});

} // namespace sortie::test
