#pragma once

#include "jobs/context.h"
#include "targets/cloud/machine.h"
#include "targets/ssh/groups.h"

/// The one place that knows all kinds of target.
namespace sortie::targets {

/// Without a prompter, nobody is asked anything.
Result<std::shared_ptr<jobs::Context>> openContext(std::shared_ptr<jobs::Prompter> prompter);

/// A host's name wins over any other meaning. What fits nothing is a Host, which findHost() then explains.
store::Read<TargetId> parse(const store::Store &store, const QString &text);
/// Whether the text names something that is there to connect to, and so is not to be taken for a job's id.
store::Read<bool> namesMachine(const store::Store &store, const QString &text);

/// These two do without the store, for the window's thread. This one is for a name from a list of machines.
TargetId listedMachine(const QString &name, const QList<rental::Machine> &rented);
/// A queue shows in its target's text. Any other text has no capabilities here.
jobs::Capabilities queueCapabilities(const QString &text);

} // namespace sortie::targets

namespace sortie::jobs {

/// As a user writes it. A job in a cluster with no storage also has its own pod in its target.
QString plainTarget(const QString &target);

/// The leader's target or, for a job on a group, all of its hosts.
QString targetForRepeat(const QList<store::Job> &ranks);

/// Where a console or a forwarded port of the job leads: while it runs in a cluster, to its pod or its node.
TargetId consoleTarget(const store::Job &job);

/// Checks the group and stores it, over one of that name.
Result<void> saveGroup(const store::Store &store, Group group);

} // namespace sortie::jobs
