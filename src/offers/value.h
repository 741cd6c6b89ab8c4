#pragma once

#include "offers/offer.h"

/// What an offer gives for its price.
namespace sortie::offers {

/// The places in `offers` of those for rent that nothing beats on both price and TFLOPS, slowest first.
QList<qsizetype> valueFrontier(const QList<Offer> &offers, Market market);

/// The project's last finished run.
struct LastRun {
    double seconds = 0;
    QString gpu;      ///< In any spelling that identifyGpu() reads; empty for a run on the CPU.
    int gpuCount = 1; ///< How many the job used.
    double vcpus = 0; ///< Matters only for a run on the CPU.

    bool operator==(const LastRun &) const = default;
};

/// How long the same job might take on the offer; absent where the speed of either side is unknown. Training
/// is bound partly by arithmetic and partly by memory, so speed is taken as the geometric mean of TFLOPS and
/// bandwidth. The job is taken to use no more GPUs than it did before.
std::optional<double> estimateSeconds(const LastRun &run, const Offer &offer);

} // namespace sortie::offers
