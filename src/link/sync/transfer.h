#pragma once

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
};

/// How many requests travel before the first answer is awaited.
inline constexpr std::size_t requestsInFlight = 8;

} // namespace sortie::link
