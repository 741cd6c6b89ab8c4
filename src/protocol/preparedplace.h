#pragma once

#include "protocol/preparation.h"

/// The result of a prepare step that lies in one lasting place, where each run replaces it.
namespace sortie::protocol {

struct PreparedRecord {
    /// What was there before the step first ran. The user's own data is never moved.
    enum class Before : std::uint8_t { UsersData, Nothing, EmptyFolder };

    Before before = Before::UsersData;
    std::int64_t startedAt = 0; ///< In nanoseconds.
    std::int64_t endedAt = 0;   ///< 0 for a step that runs, or was killed.
    Digest key;                 ///< All zeros from the step's start until it has succeeded.
    Dependencies used;

    [[nodiscard]] std::string encoded() const;
    static PreparedRecord decode(std::string_view bytes);
};

/// Clears the place for a step that is about to run, unless it held the user's data from the start, and
/// writes the record of an unfinished run. Returns the hidden folder that the place's contents were moved to,
/// if they were. There the step's last result replaces the one before. What others wrote is never deleted.
Result<std::string> beginPreparing(const std::string &place, const std::string &recordFile);

/// Records that the step has ended, however it did. A success still needs its key.
PreparedRecord endPreparing(const std::string &recordFile);

/// Such as .gitkeep.
bool isPlaceholder(std::string_view name);

} // namespace sortie::protocol
