#include "protocol/masker.h"

#include "base/textutil.h"
#include "platform/process.h"
#include "protocol/containers.h"
#include "protocol/ranks.h"
#include "protocol/storage.h"

#include <algorithm>
#include <cstring>
#include <set>

namespace sortie::protocol {

namespace {

constexpr std::size_t sampleSize = sizeof(std::uint32_t);
constexpr std::size_t longestStride = 32;
constexpr std::size_t longestPromptEnd = 3;

std::uint32_t sampleAt(std::string_view text, std::size_t offset)
{
    std::uint32_t sample = 0;
    std::memcpy(&sample, text.data() + offset, sampleSize);
    return sample;
}

std::size_t slotOf(std::uint32_t sample)
{
    return (sample * 2654435761U) >> 16;
}

template <typename Escape>
std::string escaped(std::string_view text, const Escape &escape)
{
    std::string result;
    for (const char c : text) {
        const std::string replacement = escape(static_cast<unsigned char>(c));
        result += replacement.empty() ? std::string(1, c) : replacement;
    }
    return result;
}

std::string inDigits(const char *format, unsigned char c)
{
    std::array<char, 8> digits{};
    std::snprintf(digits.data(), digits.size(), format, unsigned(c));
    return digits.data();
}

bool isAmong(unsigned char c, std::string_view letters)
{
    return letters.find(char(c)) != std::string_view::npos;
}

/// As in JSON, Python's repr() and bash's $'…', which differ in their quote and in what they take for text.
std::string withBackslashes(std::string_view text, char quote, bool isAscii)
{
    return escaped(text, [=](unsigned char c) -> std::string {
        if (const std::size_t control = std::string_view("\n\r\t").find(char(c));
            control != std::string::npos)
            return {'\\', "nrt"[control]};
        if (c == '\\' || char(c) == quote)
            return {'\\', char(c)};
        return c < ' ' || (isAscii && c > '~') ? inDigits("\\%03o", c) : "";
    });
}

void addForms(std::string_view value, std::set<std::string> &forms)
{
    if (value.size() < Masker::shortest)
        return;
    forms.emplace(value);
    for (const char *quote : {R"('\'')", R"('"'"')"}) // From `set -x` in bash and in ash.
        forms.insert(escaped(value, [=](unsigned char c) { return c == '\'' ? quote : ""; }));
    for (const char *special : {"\"$`\\", " !\"$&'()*,;<>?[\\]^`{|}"}) // From `export -p` and `printf %q`.
        forms.insert(escaped(
            value, [=](unsigned char c) { return isAmong(c, special) ? std::string{'\\', char(c)} : ""; }));
    forms.insert(withBackslashes(value, '"', false));
    forms.insert(withBackslashes(value, '\'', false));
    forms.insert(withBackslashes(value, '\'', true));
    for (const char *plain : {"-._~", "-._~/"})
        forms.insert(escaped(value, [=](unsigned char c) {
            return (c < 128 && std::isalnum(c) != 0) || isAmong(c, plain) ? "" : inDigits("%%%02X", c);
        }));
}

} // namespace

std::vector<std::string> secretsOf(const StartJob &start, const Variables &variables)
{
    const StorageAccess storage = StorageAccess::in(start.credentials);
    std::vector<std::string> secrets{storage.keyId, storage.secret, storage.token,
                                     start.delivery.mail.password};
    for (const char *key : {gitPasswordKey, nodeTokenKey})
        secrets.push_back(valueOf(start.credentials, key));
    const std::string registry = valueOf(start.credentials, registryAuthKey);
    if (const std::vector<std::string_view> parts = split(registry, '"'); parts.size() > 1)
        secrets.emplace_back(parts[parts.size() - 2]); // The login is the last string in that file.
    for (const auto &[name, value] : start.secrets)
        secrets.push_back(value);
    // A pod has its secrets only as variables.
    for (const std::string &name : start.job.secretNames)
        secrets.push_back(valueOf(variables, name));
    for (const char *name : {"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"})
        secrets.push_back(valueOf(variables, name));
    return secrets;
}

Masker::Masker(const std::vector<std::string> &secrets)
{
    std::set<std::string> forms;
    for (const std::string &secret : secrets) {
        addForms(trimmed(secret).size() < shortest ? std::string_view(secret) : trimmed(secret), forms);
        for (const std::string_view line : split(secret, '\n'))
            addForms(trimmed(line), forms);
    }
    m_patterns.assign(forms.begin(), forms.end());
    m_stride = longestStride;
    for (const std::string &pattern : m_patterns) {
        m_longest = std::max(m_longest, pattern.size());
        m_stride = std::min(m_stride, pattern.size() - sampleSize + 1);
    }
    for (std::size_t pattern = 0; pattern < m_patterns.size(); ++pattern) {
        for (std::size_t offset = 0; offset < m_stride; ++offset) {
            const std::uint32_t sample = sampleAt(m_patterns[pattern], offset);
            m_mayBeSample.set(slotOf(sample));
            m_samples.emplace(sample, Sample{pattern, offset});
        }
    }
}

std::vector<Masker::Span> Masker::findSecrets(std::string_view text) const
{
    std::vector<Span> spans;
    for (std::size_t at = 0; at + sampleSize <= text.size(); at += m_stride) {
        const std::uint32_t sample = sampleAt(text, at);
        if (!m_mayBeSample[slotOf(sample)])
            continue;
        for (auto [entry, end] = m_samples.equal_range(sample); entry != end; ++entry) {
            const auto [index, offset] = entry->second;
            if (offset <= at && text.substr(at - offset).starts_with(m_patterns[index]))
                spans.push_back({at - offset, at - offset + m_patterns[index].size()});
        }
    }
    std::ranges::sort(spans, {}, &Span::begin);
    return spans;
}

std::size_t Masker::findOpenEnd(std::string_view text) const
{
    for (std::size_t at = text.size() - std::min(text.size(), m_longest - 1); at < text.size(); ++at) {
        if (at + sampleSize <= text.size() && !m_mayBeSample[slotOf(sampleAt(text, at))])
            continue;
        const auto longer = std::upper_bound(m_patterns.begin(), m_patterns.end(), text.substr(at));
        if (longer != m_patterns.end() && longer->starts_with(text.substr(at)))
            return at;
    }
    return text.size();
}

std::string_view Masker::add(std::string_view bytes)
{
    if (m_patterns.empty())
        return bytes;
    const std::string_view text =
        m_openEnd.empty() ? bytes : std::string_view(m_joined.assign(m_openEnd).append(bytes));
    const std::size_t openEnd = findOpenEnd(text);
    std::size_t shown = m_shown;
    const auto plainUpTo = [&](std::size_t end) {
        const std::string_view plain = text.substr(shown, std::max(shown, end) - shown);
        shown += plain.size();
        m_endsInMask &= plain.empty();
        return plain;
    };
    m_result.clear();
    for (const Span &span : findSecrets(text)) {
        if (span.end <= shown)
            continue;
        // Text before this secret that may itself be the start of a longer one is masked with it.
        m_result += plainUpTo(std::min(span.begin, openEnd));
        m_result += std::exchange(m_endsInMask, true) ? "" : "***";
        shown = span.end;
    }
    std::string_view result = plainUpTo(openEnd);
    if (!m_result.empty())
        result = m_result += result;
    m_openEnd = text.substr(openEnd);
    m_shown = shown - openEnd;
    return result;
}

std::string_view Masker::pause()
{
    return m_openEnd.size() <= longestPromptEnd ? finish() : "";
}

std::string_view Masker::finish()
{
    m_result = m_openEnd.substr(std::exchange(m_shown, m_openEnd.size()));
    m_endsInMask &= m_result.empty();
    return m_result;
}

} // namespace sortie::protocol
