#pragma once

#include "agent/advice/usage.h"

/// Decides what to tell a user about a job. docs/jobs.md lists the thresholds.
namespace sortie::agent {

/// The most pressing first. Nothing but a fault is said on less than `timeout` seconds of evidence.
std::vector<protocol::Advice> adviceOnUsage(const Usage &usage, double timeout, bool hasEnded);

/// For a paid job that has succeeded: before its end, its share of set-up is not known.
std::optional<protocol::Advice> adviceOnSetup(const protocol::Billing &billing,
                                              const protocol::JobStatus &status, double timeout);

} // namespace sortie::agent
