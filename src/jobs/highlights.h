#pragma once

#include <QStringList>

/// What is worth showing first among a job's outputs.
namespace sortie::jobs {

/// Among the fetched outputs, the model, by the same rule as for a version; empty if there is none. It may
/// read the job's curves.
QString bestWeights(const QString &id);
/// These two stop at the first that they find.
bool hasWeights(const QString &id);
bool hasWeightsOrImages(const QString &id);

/// Images that the job left in a "samples" folder for trying its weights on.
QStringList sampleImages(const QString &id);
/// The images among the fetched outputs, by path. For a job with no weights, they are its result. Plots of
/// the training come last, and are left out beside weights.
QStringList outputImages(const QString &id);

} // namespace sortie::jobs
