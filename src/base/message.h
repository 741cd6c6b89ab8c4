#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

class QString;

namespace sortie {

class ByteReader;

/// Words for a user that are in no language yet. They cross pipes and are stored as a pattern with its
/// values, and are translated where they are shown. phrase() and Tr::tr() make one, and + joins several.
struct Message {
    /// The numbers are stored: only append.
    enum class Kind : std::uint8_t {
        Text,    ///< A name, a number or another program's words, which stay as they are.
        Pattern, ///< English that translations/ lists. The values fill its places, "%1" to "%9".
        Joined,  ///< The values, one after the other.
    };
    /// A message from outside that is nested more deeply than this is damaged.
    static constexpr int deepest = 32;

    Kind kind = Kind::Text;
    std::string text; ///< UTF-8.
    std::vector<Message> values;
    int count = -1; ///< Fills "%n", and chooses the plural.

    Message() = default;
    Message(std::string words) : text(std::move(words)) {}
    Message(std::string_view words) : text(words) {}
    Message(const char *words) : text(words) {}
    explicit Message(char letter) : text(1, letter) {}
    explicit Message(std::integral auto number) : text(std::to_string(number)) {}
    explicit Message(double number);
    static Message fromPattern(std::string_view pattern, int count = -1);

    // These two exist only in programs that have Qt, where support/localised.cpp defines them.
    /// Explicit, since words that were translated already must not be stored.
    explicit Message(const QString &words);
    /// In the user's language. It is only for showing: nothing may be decided by it.
    operator QString() const;

    /// Fills the next places. A value is never searched for places of its own.
    template <typename... Values>
    [[nodiscard]] Message arg(const Values &...more) const
    {
        Message filled = *this;
        (filled.values.emplace_back(more), ...);
        return filled;
    }

    [[nodiscard]] bool empty() const { return text.empty() && values.empty(); }
    /// For JSON, logs and mail.
    [[nodiscard]] std::string english() const;
    /// `wording` gives the pattern of a message in some language, with its count filled in.
    [[nodiscard]] std::string filled(const std::function<std::string(const Message &)> &wording) const;
    /// With a change made to its text and to that of every value, for instance to mask a secret.
    [[nodiscard]] Message withText(const std::function<std::string(std::string_view)> &change) const;

    void append(Message more);
    template <typename More>
    Message &operator+=(const More &more)
    {
        append(Message(more));
        return *this;
    }

    template <typename Start, typename End>
        requires std::same_as<std::remove_cvref_t<Start>, Message> ||
                 std::same_as<std::remove_cvref_t<End>, Message>
    friend Message operator+(Start &&start, End &&end)
    {
        Message joined(std::forward<Start>(start));
        joined.append(Message(std::forward<End>(end)));
        return joined;
    }

    /// By what they say, so that a message equals its English as an older version stored it.
    friend bool operator==(const Message &one, const Message &other)
    {
        return one.english() == other.english();
    }
};

/// Those that are not empty, with the separator between them.
template <typename List = std::vector<Message>>
Message joinMessages(const List &messages, std::string_view separator = " ")
{
    Message whole;
    for (const Message &message : messages)
        whole += whole.empty() || message.empty() ? message : separator + message;
    return whole;
}

/// Turns "job(s)" into "job" or "jobs".
std::string englishPlural(std::string pattern, int count);

void appendMessage(std::string &bytes, const Message &message);
Message readMessage(ByteReader &reader, int depth = 0);

} // namespace sortie
