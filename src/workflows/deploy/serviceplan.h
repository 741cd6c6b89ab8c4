#pragma once

#include "plan/plan.h"
#include "versions/version.h"

namespace sortie::core {

/// What a deployment may set apart from its spec.
struct ServiceOptions {
    enum class Device { Automatic, Cpu, Gpu };

    QString name; ///< Empty for deploymentName() of the project.
    /// A project whose spec and files, as they are now, take the place of those that the version kept.
    QString specPath;
    int port = 0;
    Device device = Device::Automatic;
    std::optional<double> budget;
    std::optional<double> maxHours;
};

/// Fills what is not set from the job that is being replaced: its port, its device on the same machine, and
/// what is left of its caps, which deploying again must not renew.
ServiceOptions continuing(ServiceOptions options, const store::Job &old, const QString &target);

/// In lower case with dashes, so that Kubernetes takes it too.
QString deploymentName(const QString &project);

/// Whether the version has its code, with a service, as it was trained.
bool keptService(const versions::Version &version);

/// The plan of a job that runs the spec's service with this version. It checks the version's files.
Result<Plan> planService(const versions::Version &version, const ServiceOptions &options,
                         const std::stop_token &stop);

/// What there is to say about that plan on this target.
QStringList serviceWarnings(const Plan &plan, const QString &target);

} // namespace sortie::core
