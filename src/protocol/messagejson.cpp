#include "protocol/fields.h"

namespace sortie {

namespace {

using Kind = Message::Kind;

/// Text is a string, joined messages are an array, and a pattern is an object.
Json partsOf(const Message &message)
{
    if (message.kind == Kind::Text)
        return message.text;
    Json values = Json::array();
    for (const Message &value : message.values)
        values.push_back(partsOf(value));
    if (message.kind == Kind::Joined)
        return values;
    Json pattern{{"pattern", message.text}, {"values", std::move(values)}};
    if (message.count >= 0)
        pattern["count"] = message.count;
    return pattern;
}

Message fromParts(const Json &parts, int depth)
{
    if (parts.is_string())
        return parts.get<std::string>();
    if (depth > Message::deepest)
        return {};
    Message message;
    message.kind = Kind::Joined;
    if (parts.is_object())
        message = Message::fromPattern(parts.value("pattern", ""), parts.value("count", -1));
    for (const Json &value : parts.is_object() ? parts.at("values") : parts)
        message.values.push_back(fromParts(value, depth + 1));
    return message;
}

/// The English is the truth: parts that are damaged, or say something else, cost only the translation.
Message withParts(const std::string &english, const Json &parts)
{
    try {
        Message message = fromParts(parts, 0);
        return message.english() == english ? message : english;
    } catch (const Json::exception &) {
        return english;
    }
}

std::string partsName(const char *name)
{
    return name + std::string("Parts");
}

} // namespace

void writeField(Json &json, const char *name, const Message &message)
{
    json[name] = message.english();
    if (message.kind != Kind::Text)
        json[partsName(name)] = partsOf(message);
}

void writeField(Json &json, const char *name, const std::vector<Message> &messages)
{
    json[name] = Json::array();
    for (const Message &message : messages) {
        json[name].push_back(message.english());
        json[partsName(name)].push_back(partsOf(message));
    }
}

void readField(const Json &json, const char *name, Message &message)
{
    std::string english;
    readField(json, name, english);
    const auto parts = json.find(partsName(name));
    message = parts == json.end() ? english : withParts(english, *parts);
}

void readField(const Json &json, const char *name, std::vector<Message> &messages)
{
    std::vector<std::string> english;
    readField(json, name, english);
    const auto parts = json.find(partsName(name));
    const bool hasParts = parts != json.end() && parts->is_array() && parts->size() == english.size();
    messages.clear();
    for (std::size_t i = 0; i < english.size(); ++i)
        messages.push_back(hasParts ? withParts(english[i], (*parts)[i]) : english[i]);
}

} // namespace sortie

namespace sortie::protocol {

std::string messageToJson(const char *name, const Message &message)
{
    Json json;
    writeField(json, name, message);
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Message messageFromJson(const char *name, std::string_view json)
{
    Message message;
    if (const Json parsed = Json::parse(json, nullptr, false);
        parsed.contains(name) && parsed[name].is_string())
        readField(parsed, name, message);
    return message;
}

} // namespace sortie::protocol
