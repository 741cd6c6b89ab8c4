#pragma once

#include "base/hash.h"
#include "protocol/codec.h"
#include "protocol/endreason.h"

// For the files that list the fields of messages.

#include <nlohmann/json.hpp>

using Json = nlohmann::json;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WRITE_FIELD(name) writeField(json, #name, value.name);
#define READ_FIELD(name) readField(json, #name, value.name);
#define FIELDS(Type, ...)                                                                                    \
    static void to_json(Json &json, const Type &value)                                                       \
    {                                                                                                        \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(WRITE_FIELD, __VA_ARGS__))                                  \
    }                                                                                                        \
    static void from_json(const Json &json, Type &value)                                                     \
    {                                                                                                        \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(READ_FIELD, __VA_ARGS__))                                   \
    }
#define INSTANTIATE(Type)                                                                                    \
    template std::string toJson(const Type &);                                                               \
    template Result<Type> fromJson(std::string_view);
#define MESSAGE(Type, ...) FIELDS(Type, __VA_ARGS__) INSTANTIATE(Type)
#define EMPTY_MESSAGE(Type)                                                                                  \
    static void to_json(Json &json, const Type &)                                                            \
    {                                                                                                        \
        json = Json::object();                                                                               \
    }                                                                                                        \
    static void from_json(const Json &, Type &) {}                                                           \
    INSTANTIATE(Type)
// NOLINTEND(bugprone-macro-parentheses)

namespace sortie {

template <typename T>
void writeField(Json &json, const char *name, const T &value)
{
    json[name] = value;
}

template <typename T>
void readField(const Json &json, const char *name, T &value)
{
    if (const auto field = json.find(name); field != json.end())
        field->get_to(value);
}

// A message is its English under NAME, and its patterns and values under NAME + "Parts". Without the second,
// as in what format 1 stored, it is plain text.
void writeField(Json &json, const char *name, const Message &message);
void writeField(Json &json, const char *name, const std::vector<Message> &messages);
void readField(const Json &json, const char *name, Message &message);
void readField(const Json &json, const char *name, std::vector<Message> &messages);

inline void to_json(Json &json, const Reason &reason)
{
    json = reason.name();
}

inline void from_json(const Json &json, Reason &reason)
{
    reason = Reason(json.get<std::string>());
}

inline void to_json(Json &json, const Digest &digest)
{
    json = digest.hex();
}

inline void from_json(const Json &json, Digest &digest)
{
    digest = Digest::fromHex(json.get_ref<const std::string &>());
}

} // namespace sortie

namespace sortie::protocol {

template <typename Record>
std::string toJson(const Record &record)
{
    // A job's output need not be valid UTF-8, and its last lines go into messages.
    return Json(record).dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <typename Record>
Result<Record> fromJson(std::string_view json)
{
    try {
        const Json parsed = Json::parse(json);
        if (!parsed.is_object())
            return Error{ErrorCode::Failed, "A message of Sortie's own is damaged."};
        return parsed.get<Record>();
    } catch (const Json::exception &failure) {
        return Error{ErrorCode::Failed, "A message of Sortie's own is damaged.", failure.what()};
    }
}

} // namespace sortie::protocol
