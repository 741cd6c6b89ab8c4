#pragma once

#include "base/message.h"

#include <optional>
#include <source_location>
#include <string>
#include <utility>
#include <variant>

namespace sortie {

/// What kind of failure it is, for callers that react to it. The numbers cross the pipe to agents: only
/// append.
enum class ErrorCode {
    Failed,
    BadInput,    ///< The user's file or argument is wrong; the command line exits with 2.
    Unsupported, ///< Sound input of a kind or version that this build cannot use.
    TooLarge,    ///< Past a documented limit.
    NotFound,
    DiskFull,
    Cancelled,
    NeedsConsent,
    Unreachable,
    Disconnected,
    Denied,
    HostKeyChanged,
    Busy,
    NoCapacity, ///< The provider has no such machine just now.
    OverQuota,
    NoFunds,
    Gone,        ///< The machine is known to be stopped or terminated, so waiting for it cannot help.
    StoreFailed, ///< The client's store is locked, damaged or out of reach.
};

struct Error {
    ErrorCode code = ErrorCode::Failed;
    Message message;    ///< In whole sentences: the cause, then the remedy.
    std::string detail; ///< Last lines of output, where there are any.
};

/// A value, or why there is none.
template <typename T>
class [[nodiscard]] Result {
public:
    Result(T value) : m_state(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : m_state(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return m_state.index() == 0; }
    T &operator*() & { return std::get<0>(m_state); }
    const T &operator*() const & { return std::get<0>(m_state); }
    T operator*() && { return std::get<0>(std::move(m_state)); }
    T *operator->() { return &std::get<0>(m_state); }
    const T *operator->() const { return &std::get<0>(m_state); }
    [[nodiscard]] const Error &error() const { return std::get<1>(m_state); }
    [[nodiscard]] T valueOr(T fallback) const { return *this ? **this : std::move(fallback); }

private:
    std::variant<T, Error> m_state;
};

template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : m_error(std::move(error)) {}

    explicit operator bool() const { return !m_error; }
    [[nodiscard]] const Error &error() const { return m_error.value(); }

private:
    std::optional<Error> m_error;
};

/// Writes the error, and the place that met it, to this program's log.
void logFailure(const Error &error, std::source_location place = std::source_location::current());

/// For a result whose failure the caller can do nothing about.
template <typename T>
void logIfFailed(const Result<T> &result, std::source_location place = std::source_location::current())
{
    if (!result)
        logFailure(result.error(), place);
}

} // namespace sortie

/// Returns the error of a failed Result from the enclosing function.
#define SORTIE_TRY(...)                                                                                      \
    do {                                                                                                     \
        if (const auto &sortieTried = (__VA_ARGS__); !sortieTried)                                           \
            return sortieTried.error();                                                                      \
    } while (false)

/// Declares `name` as the value of a Result, or returns its error from the enclosing function.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define SORTIE_LET(name, ...)                                                                                \
    auto name##Result = (__VA_ARGS__);                                                                       \
    if (!name##Result)                                                                                       \
        return name##Result.error();                                                                         \
    auto &name = *name##Result
// NOLINTEND(bugprone-macro-parentheses)
