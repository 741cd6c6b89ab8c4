#include "base/message.h"

#include "base/bytes.h"

#include <array>
#include <charconv>
#include <utility>

namespace sortie {

namespace {

void replaceEvery(std::string &text, std::string_view from, std::string_view to)
{
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
}

std::string fillPlaces(std::string_view pattern, std::vector<std::string> values)
{
    // A long value is written only once, or a few nested patterns from a damaged file could fill the memory.
    constexpr std::size_t longestWithRepeats = 16'384;
    std::string filled;
    while (!pattern.empty()) {
        const std::size_t digit = pattern.starts_with("%L") ? 2 : 1;
        const bool mayBePlace = pattern.front() == '%' && digit < pattern.size();
        const std::size_t index = mayBePlace ? std::size_t(pattern[digit] - '1') : values.size();
        if (index < values.size()) {
            filled += values[index];
            if (filled.size() > longestWithRepeats)
                values[index].clear();
            pattern.remove_prefix(digit + 1);
        } else {
            filled += pattern.front();
            pattern.remove_prefix(1);
        }
    }
    return filled;
}

} // namespace

Message::Message(double number)
{
    std::array<char, 32> digits{};
    text.assign(digits.data(),
                std::to_chars(digits.begin(), digits.end(), number, std::chars_format::general, 6).ptr);
}

Message Message::fromPattern(std::string_view pattern, int count)
{
    Message message(pattern);
    message.kind = Kind::Pattern;
    message.count = count;
    return message;
}

std::string Message::english() const
{
    return filled([](const Message &message) {
        if (message.count < 0)
            return message.text;
        std::string pattern = englishPlural(message.text, message.count);
        for (const char *place : {"%n", "%Ln"})
            replaceEvery(pattern, place, std::to_string(message.count));
        return pattern;
    });
}

std::string Message::filled(const std::function<std::string(const Message &)> &wording) const
{
    if (kind == Kind::Text)
        return text;
    std::vector<std::string> parts;
    parts.reserve(values.size());
    for (const Message &value : values)
        parts.push_back(value.filled(wording));
    if (kind == Kind::Pattern)
        return fillPlaces(wording(*this), std::move(parts));
    std::string whole;
    for (const std::string &part : parts) {
        if (part != " " || !whole.ends_with("。")) // Chinese sets no space after its full stop.
            whole += part;
    }
    return whole;
}

Message Message::withText(const std::function<std::string(std::string_view)> &change) const
{
    Message changed(change(text));
    changed.kind = kind;
    changed.count = count;
    for (const Message &value : values)
        changed.values.push_back(value.withText(change));
    return changed;
}

void Message::append(Message more)
{
    if (more.empty())
        return;
    if (empty()) {
        *this = std::move(more);
    } else if (kind == Kind::Text && more.kind == Kind::Text) {
        text += more.text;
    } else {
        if (kind != Kind::Joined) {
            Message first = std::exchange(*this, {});
            kind = Kind::Joined;
            values.push_back(std::move(first));
        }
        if (more.kind == Kind::Joined)
            values.insert(values.end(), more.values.begin(), more.values.end());
        else
            values.push_back(std::move(more));
    }
}

std::string englishPlural(std::string pattern, int count)
{
    replaceEvery(pattern, "(s)", count == 1 ? "" : "s");
    replaceEvery(pattern, "(es)", count == 1 ? "" : "es");
    return pattern;
}

void appendMessage(std::string &bytes, const Message &message)
{
    appendFixed(bytes, message.kind);
    appendText(bytes, message.text);
    appendFixed(bytes, message.count);
    appendVarint(bytes, message.values.size());
    for (const Message &value : message.values)
        appendMessage(bytes, value);
}

Message readMessage(ByteReader &reader, int depth)
{
    Message message;
    message.kind = reader.fixed<Message::Kind>();
    message.text = reader.text();
    message.count = reader.fixed<int>();
    if (message.kind > Message::Kind::Joined || depth > Message::deepest)
        reader.fail();
    for (std::uint64_t left = reader.varint(); left > 0 && !reader.failed(); --left)
        message.values.push_back(readMessage(reader, depth + 1));
    return message;
}

} // namespace sortie
