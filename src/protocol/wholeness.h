#pragma once

#include <string>

namespace sortie::protocol {

/// Higher for a file that is likelier to let training go on. "best" weights are often saved without the
/// optimiser, and are seldom the latest.
int rankOfCheckpoint(std::string_view path);

/// False for a file that is empty, or is a zip archive, as PyTorch writes them, whose end is missing.
bool isWholeCheckpoint(const std::string &path);
/// The same for one of a checkpoint's files, of which only weights cannot be empty.
bool isWholePart(const std::string &path);

} // namespace sortie::protocol
