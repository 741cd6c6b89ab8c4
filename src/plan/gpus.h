#pragma once

#include "offers/ownmachine.h"
#include "protocol/messages.h"
#include "spec/load.h"

namespace sortie::store {
struct Job;
}

/// Which GPUs a job takes, and whether a machine has them.
namespace sortie::core {

/// The spec with another GPU count for one launch: 0 for none, and below 1 for a share.
spec::LoadedSpec withGpus(spec::LoadedSpec loaded, double count);

/// Whether a role's resources take the place of the job's.
bool describesMachine(const spec::Resources &resources);

void askForGpus(protocol::JobRequest &request, const spec::Accelerators &wanted);

struct GpuFit {
    Message refusal;                ///< The machine has none, or too few.
    QString question;               ///< It has enough, of another kind than was asked for.
    std::vector<std::string> uuids; ///< Those that the job may take. Empty for any.
};
GpuFit fitGpus(const protocol::MachineFacts &facts, const spec::Accelerators &wanted);

/// A refusal with its remedy.
Error gpuRefusalError(const Message &refusal);

struct ShareProposal {
    int trials = 0; ///< So many fit on one GPU.
    QString reason;

    [[nodiscard]] double share() const;
};
/// From the GPU memory that the newest of these jobs used, or the hungriest trial of its sweep. Absent unless
/// several fit on each of the machine's GPUs.
std::optional<ShareProposal> proposeShare(const QList<store::Job> &newestFirst,
                                          const protocol::MachineFacts &facts);

offers::OwnMachine toOwnMachine(const QString &target, const std::optional<protocol::MachineFacts> &facts);

} // namespace sortie::core
