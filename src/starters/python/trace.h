#pragma once

#include "base/result.h"
#include "starters/python/value.h"

#include <memory>
#include <stop_token>

namespace sortie::starters::python {

/// What a script would ask of its libraries. It is found by following the script's statements, into the
/// project's own modules, functions and classes. None of the code runs.
struct Trace {
    /// In order. A call of a decorated function of the project is among them, with the function as its owner.
    QList<const Value *> calls;
    QList<Message> unreadModules; ///< Why the options that they declare are missing.
    bool hasSyntaxErrors = false;
    bool isCutShort = false;        ///< The project has more code than is followed.
    bool importsRelatively = false; ///< So it only works as `python -m`.
    bool importsFromRoot = false;   ///< It lies in a subfolder, and imports what lies in the project's own.
    std::shared_ptr<const void> storage;
};

/// `script` is relative to `folder`.
Result<Trace> traceScript(const QString &folder, const QString &script, const std::stop_token &stop);

} // namespace sortie::starters::python
