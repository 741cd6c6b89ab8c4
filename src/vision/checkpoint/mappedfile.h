#pragma once

#include "base/message.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace sortie::vision {

/// A regular file's bytes, read as they are touched: the optimiser's state in a checkpoint never is.
class MappedFile {
public:
    /// Refuses a file longer than `limit`; `kind` names such files in that message.
    MappedFile(const std::string &path, std::uint64_t limit, const Message &kind);
    MappedFile(const MappedFile &) = delete;
    MappedFile &operator=(const MappedFile &) = delete;
    ~MappedFile();

    [[nodiscard]] std::string_view bytes() const { return m_bytes; }

private:
    std::string_view m_bytes;
};

} // namespace sortie::vision
