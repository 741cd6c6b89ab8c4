#pragma once

#include "jobs/context.h"

namespace sortie::jobs {

/// A host that is being added or changed. Connecting needs it stored, so giving up has to take that back.
/// Thread-safe.
class HostTrial {
public:
    /// `original` has no name for a new host.
    HostTrial(std::shared_ptr<Context> context, store::Host original)
        : m_context(std::move(context)), m_original(std::move(original))
    {
    }

    /// In the place of what was tried before. It fails for another host's name, and after undo().
    Result<void> save(const store::Host &host);
    Result<void> undo();

private:
    std::shared_ptr<Context> m_context;
    store::Host m_original;
    std::mutex m_mutex;
    QString m_savedAs;
    bool m_isUndone = false;
};

} // namespace sortie::jobs
