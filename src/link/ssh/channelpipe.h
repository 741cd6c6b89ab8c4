#pragma once

#include "link/ssh/session.h"

namespace sortie::link {

/// Makes an open channel a Pipe. A thread of the pipe's own takes over the session, which nothing else may
/// then use.
Result<std::unique_ptr<Pipe>> makeChannelPipe(std::unique_ptr<SshSession> session, ssh_channel channel);

} // namespace sortie::link
