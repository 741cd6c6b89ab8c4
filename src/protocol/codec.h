#pragma once

#include "base/result.h"

#include <string_view>

/// Messages as JSON. Defined for the types that are listed with fields.h, which keeps the JSON library out of
/// other files.
namespace sortie::protocol {

template <typename Record>
std::string toJson(const Record &record);

/// A field that is absent keeps its default, and an unknown one is ignored.
template <typename Record>
Result<Record> fromJson(std::string_view json);

/// An object with the fields that keep one message, for records that another JSON library writes.
std::string messageToJson(const char *name, const Message &message);
Message messageFromJson(const char *name, std::string_view json);

} // namespace sortie::protocol
