#pragma once

#include "link/sync/scan.h"
#include "plan/consent.h"
#include "spec/load.h"
#include "store/records.h"

namespace sortie::core {

/// Above this, a workspace is uploaded only with consent.
inline constexpr std::uint64_t largeWorkspaceBytes = gibibyte;

/// All that a launch will send. Making one changes nothing, so the review, --dry-run and the launch share it.
struct Plan {
    QString specPath;
    spec::JobSpec spec;
    protocol::JobRequest request; ///< Without its id and its manifests' digests.
    /// Absent where the job runs files that are on the machine already: those of `request.manifest`.
    std::optional<link::Scan> workspace;
    std::vector<link::Scan> inputs; ///< One for each of the request's; empty for a path on the machine.
    QStringList warnings;
    bool hasDigests = false;
    QJsonObject specJson; ///< `spec` under the file's keys.
    Consent consent;
    QStringList unreadParams; ///< Given a value that neither the spec nor any uploaded file reads.
    /// For a repeat, a retry or a trial: a launch on this target's name means what it meant then.
    std::optional<TargetId> earlierTarget;

    [[nodiscard]] QString folder() const;
    [[nodiscard]] spec::ParamValues params() const;
    [[nodiscard]] protocol::CheckEnvironment environmentCheck() const;
    [[nodiscard]] std::uint64_t workspaceBytes() const
    {
        return workspace ? protocol::totalSize(workspace->manifest) : 0;
    }
};

/// `params` have been through spec::resolveParams(). `files` take the place of the project's own.
Result<Plan> makePlan(const spec::LoadedSpec &loaded, const spec::ParamValues &params,
                      const std::stop_token &stop, std::optional<link::Scan> files = {});

/// The same job again, with the code as it was then. Inputs are as they are now.
Result<Plan> planRepeat(const store::Job &job, const std::stop_token &stop);

/// What a launch from this folder would upload, whether or not it has a spec yet.
Result<link::Scan> scanProject(const QString &folder, const std::stop_token &stop);

/// Reads the files that changed since the last launch. launch() does this itself; doing it earlier, while a
/// connection is being made, saves time.
Result<void> addDigests(Plan &plan, const std::stop_token &stop);

} // namespace sortie::core
