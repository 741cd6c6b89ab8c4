#pragma once

#include "store/changefeed.h"
#include "targets/cloud/machine.h"
#include "targets/knownmachines.h"
#include "versions/version.h"
#include "workflows/sweeps/sweep.h"

namespace sortie::core {

/// What a Tracker has to take over.
struct StoreChanges {
    QList<store::Job> jobs; ///< New and changed ones, newest first.
    QStringList removedJobs;
    QList<Sweep> sweeps;
    QStringList removedSweeps;
    QList<versions::Version> modelVersions;
    /// These two come whole, when anything in them has changed.
    std::optional<KnownMachines> own;
    std::optional<QList<rental::Machine>> rented;
    store::Damage damage; ///< Among the jobs, sweeps and versions.
    store::Damage rentedDamage;
};

/// Reads and parses what has changed in the store. For one thread at a time.
class StoreReader {
public:
    explicit StoreReader(store::Store store) : m_store(std::move(store)) {}

    /// Enough for the window's first frame, however long the history is.
    store::Read<StoreChanges> latest(int jobCount) const;
    /// Everything at first, and then what has changed since the last call that succeeded.
    store::Read<StoreChanges> next();

private:
    store::Store m_store;
    std::optional<store::ChangeFeed> m_feed;
    std::optional<store::Changes> m_unread; ///< The feed tells of a change only once.
    bool m_isFirst = true;
};

} // namespace sortie::core
