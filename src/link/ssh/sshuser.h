#pragma once

#include "link/ssh/sshdelegate.h"

#include <functional>

namespace sortie::link {

/// Whom a connection is made for.
struct SshUser {
    SshDelegate &delegate;
    bool mayAsk = true; ///< Without it, the delegate answers only with what it has kept.
    /// Shows words that take no answer, such as a call to touch a security key.
    std::function<void(const QString &)> tell;
};

} // namespace sortie::link
