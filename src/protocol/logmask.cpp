#include "protocol/logmask.h"

#include "base/textutil.h"
#include "platform/process.h"
#include "protocol/masker.h"
#include "protocol/messages.h"

#include <algorithm>
#include <mutex>
#include <set>

namespace sortie::protocol {

namespace {

constexpr std::size_t none = std::string::npos;
constexpr std::string_view mask = "***";
/// Masking "1" or "no" would leave no line readable.
constexpr std::size_t shortestSecret = 4;

struct Hidden {
    std::mutex mutex;
    std::set<std::string> values;
    std::optional<Masker> masker; ///< Empty once it is out of date.
};

/// Never destroyed, since threads may log while the program ends.
Hidden &hidden()
{
    static auto *const made = new Hidden;
    return *made;
}

/// For a secret that is too short for a Masker, and so may well be part of an ordinary word.
void maskWholeWord(std::string &text, const std::string &word)
{
    const auto isInWord = [&](std::size_t at) {
        return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
    };
    for (std::size_t at = text.find(word); at != none; at = text.find(word, at + 1)) {
        if (!isInWord(at - 1) && !isInWord(at + word.size()))
            text.replace(at, word.size(), mask);
    }
}

std::string withoutHiddenValues(std::string_view text)
{
    auto &[mutex, values, masker] = hidden();
    const std::scoped_lock lock(mutex);
    if (!masker)
        masker.emplace(std::vector(values.begin(), values.end()));
    std::string masked(masker->add(text));
    // Whoever quoted a server may have cut its words short, in the middle of a secret.
    const std::string_view end = masker->finish();
    masked += end.size() < Masker::shortest ? end : mask;
    masker->add(std::string(1, '\0')); // No secret goes on over this, so the next text starts afresh.
    for (const std::string &value : values) {
        if (value.size() < Masker::shortest)
            maskWholeWord(masked, value);
    }
    return masked;
}

/// The word need not be a well-formed address: an error often quotes one because it is not.
std::string withoutAddressSecrets(std::string word)
{
    const std::size_t scheme = word.find("://");
    const std::size_t host = scheme == none ? none : scheme + 3;
    const std::size_t query = word.find('?');
    const std::size_t at = word.rfind('@');
    if (host != none && at != none && at > host) {
        if (query < at) // There is no telling the password from the query.
            return word.replace(host, none, mask);
        word.replace(host, at - host, mask);
    }
    if (const std::size_t mark = word.find('?'); mark != none && (host != none || contains(word, "=")))
        word.replace(mark + 1, none, mask);
    // A spec that fails to load may be quoted before its webhook is known.
    if (const std::size_t path = word.find('/', host); path != none && contains(word, "hook"))
        word.replace(path + 1, none, mask);
    return word;
}

} // namespace

void hideFromLog(std::string_view secret)
{
    auto &[mutex, values, masker] = hidden();
    const std::scoped_lock lock(mutex);
    if (trimmed(secret).size() >= shortestSecret && values.emplace(trimmed(secret)).second)
        masker.reset();
}

void hideWebhookFromLog(std::string_view address)
{
    hideFromLog(address);
    if (const Result<WebAddress> parts = WebAddress::parse(address)) {
        hideFromLog(std::string_view(parts->path).substr(1));
        hideFromLog(parts->account);
    }
}

void hideFromLog(const StartJob &start)
{
    for (const std::string &secret : secretsOf(start, currentVariables()))
        hideFromLog(secret);
    hideFromLog(start.delivery.mail.user);
    hideWebhookFromLog(start.job.notices.webhook);
}

void hideVariablesFromLog()
{
    static constexpr std::array<std::string_view, 5> signs{"KEY", "TOKEN", "SECRET", "PASSWORD",
                                                           "PASSPHRASE"};
    for (const auto &[name, value] : currentVariables()) {
        const std::vector<std::string_view> words = split(name, '_');
        if (std::ranges::find_first_of(words, signs) != words.end())
            hideFromLog(value);
    }
}

std::string maskedForLog(std::string_view text)
{
    const std::string known = withoutHiddenValues(text);
    std::string masked;
    for (std::size_t begin = 0, end = 0; begin < known.size(); begin = end + 1) {
        end = std::min(known.find_first_of(" \t\r\n\"", begin), known.size());
        masked += withoutAddressSecrets(known.substr(begin, end - begin)) + known.substr(end, 1);
    }
    return masked;
}

} // namespace sortie::protocol
