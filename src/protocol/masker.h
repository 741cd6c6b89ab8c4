#pragma once

#include <bitset>
#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace sortie::protocol {

struct StartJob;

/// The values that must not show in a job's output: its secrets, and the keys and logins that are used for
/// it. `variables` are those that its steps inherit.
std::vector<std::string> secretsOf(const StartJob &start,
                                   const std::map<std::string, std::string> &variables);

/// Replaces secrets with "***" in a stream of output, however that is cut into pieces. It also knows each
/// line of a secret, and the forms that shells, JSON, Python and web addresses quote it in.
///
/// Each call returns what may be shown now, which is valid until the next call.
class Masker {
public:
    /// Masking anything shorter would garble ordinary words and numbers.
    static constexpr std::size_t shortest = 8;

    Masker() = default;
    explicit Masker(const std::vector<std::string> &secrets);

    /// An end that may be the start of a secret is held back.
    std::string_view add(std::string_view bytes);
    /// The writer has paused. A few held characters are more likely the end of a prompt, and are let go. If a
    /// secret follows from them after all, the rest of it is masked.
    std::string_view pause();
    /// Lets go of all that is held.
    std::string_view finish();

private:
    struct Span {
        std::size_t begin;
        std::size_t end;
    };
    struct Sample {
        std::size_t pattern;
        std::size_t offset;
    };

    [[nodiscard]] std::vector<Span> findSecrets(std::string_view text) const;
    /// Where the longest end of the text begins that a secret could go on from.
    [[nodiscard]] std::size_t findOpenEnd(std::string_view text) const;

    std::vector<std::string> m_patterns; ///< Sorted.
    std::size_t m_longest = 0;
    /// Only every so many bytes are looked at: each pattern has a sample at one of those places.
    std::size_t m_stride = 0;
    std::bitset<1 << 16> m_mayBeSample;
    std::unordered_multimap<std::uint32_t, Sample> m_samples;
    std::string m_openEnd;
    std::size_t m_shown = 0; ///< How much of the open end has been passed on or masked.
    bool m_endsInMask = false;
    std::string m_joined;
    std::string m_result;
};

} // namespace sortie::protocol
