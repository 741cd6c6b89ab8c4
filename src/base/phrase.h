#pragma once

#include "base/message.h"

namespace sortie {

/// Words for a user from code that has no Qt: phrase("There is no job %1 in %2.", id, folder).
/// translations/ lists the pattern if it is a literal, here or in fixedPhrase().
template <typename... Values>
Message phrase(std::string_view pattern, const Values &...values)
{
    return Message::fromPattern(pattern).arg(values...);
}

/// Marks the pattern of a phrase in a table.
constexpr const char *fixedPhrase(const char *words)
{
    return words;
}

} // namespace sortie
