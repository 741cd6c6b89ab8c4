#pragma once

#include "base/result.h"

#include <exception>
#include <set>
#include <string_view>

namespace sortie::vision {

/// Why a file cannot be used. LibTorch reports by exception, so the engine does too, and the worker turns
/// both kinds into an Error.
class Refusal : public std::exception {
public:
    Refusal(ErrorCode code, Message message)
        : m_error{code, std::move(message)}, m_english(m_error.message.english())
    {
    }

    [[nodiscard]] const Error &error() const { return m_error; }
    [[nodiscard]] const char *what() const noexcept override { return m_english.c_str(); }

private:
    Error m_error;
    std::string m_english;
};

/// `finding` completes "The checkpoint is damaged: ".
[[noreturn]] void refuseDamaged(const Message &finding);
[[noreturn]] void refuseCutOff();
[[noreturn]] void refuseUnsupported(Message message);

/// A name from a file, made short and plain enough to stand in a message.
std::string printable(std::string_view name);

/// The first dozen, with commas between them.
Message listOf(const std::set<std::string> &names);

template <typename T>
T valueOrRefuse(Result<T> result)
{
    if (!result)
        throw Refusal(result.error().code, result.error().message);
    return *std::move(result);
}

} // namespace sortie::vision
