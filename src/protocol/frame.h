#pragma once

#include "base/result.h"
#include "base/units.h"

#include <functional>
#include <string_view>

namespace sortie::protocol {

inline constexpr int protocolVersion = 1;
inline constexpr std::size_t frameLimit = 16 * mebibyte;

/// The agent's first line, followed by its protocol version. Whatever a login script printed comes before it.
inline constexpr std::string_view greeting = "SORTIE-AGENT ";

/// The agent sends a frame at least this often, so that silence means a dead link.
inline constexpr int heartbeatSeconds = 5;

/// A request, or the one answer to it. Answers may come in any order.
struct Frame {
    std::uint32_t id = 0;
    std::string kind;   ///< The request's name, or one of those below.
    std::string header; ///< A message, as JSON.
    std::string body;   ///< Bulk bytes.
};

inline constexpr const char *replyKind = "reply";
inline constexpr const char *failureKind = "failure";
inline constexpr const char *heartbeatKind = "heartbeat";

using FrameSink = std::function<Result<void>(std::string_view bytes)>;
/// Gives fewer bytes than were asked for only at the end of the stream.
using FrameSource = std::function<Result<std::size_t>(char *buffer, std::size_t size)>;

Result<void> writeFrame(const FrameSink &sink, const Frame &frame);
Result<void> writeFrame(int fd, const Frame &frame);
/// Fails with Disconnected at the end of the stream, and with TooLarge, before reading on, past the limit.
Result<Frame> readFrame(const FrameSource &source);
Result<Frame> readFrame(int fd);

std::string compress(std::string_view bytes);
/// Refuses what would unpack to more than a frame.
Result<std::string> decompress(std::string_view bytes);

} // namespace sortie::protocol
