#pragma once

#include <string>
#include <string_view>

namespace sortie {

/// A file's first `size` bytes, read as they are touched. After a failure it is empty, and systemError()
/// tells why.
std::string_view mapFile(int fd, std::size_t size);
void unmapFile(std::string_view bytes);

/// Large blocks are then used again, instead of being mapped afresh and faulted in page by page.
void keepFreedMemory();

/// A function of the shared library libNAME, which stays loaded. Otherwise null, with the system's reason.
void *loadFunction(const std::string &name, const char *function, std::string &whyNot);

} // namespace sortie
