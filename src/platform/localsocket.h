#pragma once

#include "platform/fd.h"

/// Sockets with a name in a folder, whose mode decides who may connect. The folder's path may have any
/// length.
namespace sortie {

Result<Fd> listenLocally(const std::string &path);
Result<Fd> connectLocally(const std::string &path);

} // namespace sortie
