#pragma once

#include "offers/offer.h"
#include "spec/jobspec.h"

namespace sortie::offers {

struct OwnGpu {
    QString name; ///< As the driver gives it: "NVIDIA A100-SXM4-80GB".
    double vramGb = 0;
    bool busy = false;
    double computeCapability = 0; ///< Optional: the GPU table's is used without it.

    bool operator==(const OwnGpu &) const = default;
};

/// This computer or an SSH host, as it was last seen. A size of 0 is unknown.
struct OwnMachine {
    QString target;      ///< "local", or the host's name.
    bool reached = true; ///< Without this, nothing below is known.
    QList<OwnGpu> gpus;
    double vcpus = 0;
    double memoryGb = 0;
    double diskGb = 0; ///< Free, where jobs run.

    [[nodiscard]] int busyGpus() const;
    bool operator==(const OwnMachine &) const = default;
};

/// The machine as a free, launchable offer. Of mixed GPUs, the model with the most speed in all stands for
/// it.
Offer toOffer(const OwnMachine &machine);

/// A sentence for each way in which the machine's hardware is less than `wanted`, busy GPUs included. None
/// for a machine that has not been reached.
QStringList shortfalls(const OwnMachine &machine, const spec::Resources &wanted);

} // namespace sortie::offers
