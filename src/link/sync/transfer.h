#pragma once

#include "base/result.h"

#include <cstdint>
#include <functional>
#include <stop_token>

namespace sortie::link {

/// How a caller follows and stops an upload or a download.
struct Transfer {
    std::stop_token stop;
    /// Called on the transferring thread, about once a megabyte.
    std::function<void(std::uint64_t done, std::uint64_t total)> progress = [](std::uint64_t, std::uint64_t) {
    };
    /// The connection is down, and is being waited for. Work that comes round again by itself leaves this
    /// empty, and then does not wait.
    std::function<void(const Error &)> onOutage = nullptr;
};

/// How many requests travel before the first answer is awaited.
inline constexpr std::size_t requestsInFlight = 8;

} // namespace sortie::link
