#pragma once

#include "protocol/frame.h"

namespace sortie::protocol {

/// Compresses a reply's body where that pays, as for logs and tables, and not for weights or images.
void packReply(Frame &reply);
/// Leaves any other frame as it is.
Result<void> unpackReply(Frame &frame);

} // namespace sortie::protocol
