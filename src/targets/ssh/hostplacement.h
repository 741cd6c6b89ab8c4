#pragma once

#include "jobs/context.h"
#include "plan/placement.h"

namespace sortie::core {

/// Machines that are there already: this computer, an SSH host, or a group of them. A group runs a node on
/// each of its first hosts. A single machine runs all the nodes.
class HostPlacement : public Placement {
public:
    HostPlacement(jobs::Context &context, QStringList hosts) : m_context(context), m_hosts(std::move(hosts))
    {
    }

    Result<QString> preview(const Launch &launch) override;
    Result<Review> review(const Launch &launch) override;
    Result<void> check(const Launch &launch) override;
    Result<void> acquire(Launch &launch) override;

private:
    /// hostsFor(), once each is connected and can hold its nodes.
    Result<QStringList> reach(const Launch &launch);
    /// By rank.
    [[nodiscard]] Result<QStringList> hostsFor(const Launch &launch) const;
    Result<QStringList> warningsAbout(const Launch &launch) const;

    jobs::Context &m_context;
    QStringList m_hosts;
    std::vector<std::vector<std::string>> m_gpuUuids; ///< By rank, from check().
};

} // namespace sortie::core
