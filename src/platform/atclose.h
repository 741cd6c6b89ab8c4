#pragma once

#include <functional>

namespace sortie {

/// Has `action` called just before the descriptor closes, in whichever Fd it is by then.
void atClose(int fd, std::function<void()> action);

/// For Fd.
void runClosingAction(int fd);

} // namespace sortie
