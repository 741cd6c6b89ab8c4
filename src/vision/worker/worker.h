#pragma once

namespace sortie::vision {

/// Answers the requests of detection/messages.h until they end, and returns the exit status.
int serve(int requests, int replies);

} // namespace sortie::vision
