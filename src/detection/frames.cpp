#include "base/phrase.h"
#include "base/units.h"
#include "detection/messages.h"
#include "platform/fd.h"

namespace sortie::detection {
namespace {

constexpr std::size_t frameLimit = 16 * mebibyte;
/// Room for the pixels of the largest image, or for its file.
constexpr std::size_t messageLimit = gibibyte;

Error tooLarge()
{
    return {ErrorCode::TooLarge,
            phrase("A message to or from the model worker is over the limit of 1 GB, or has a frame "
                   "over the limit of 16 MB.")};
}

/// A frame is its length and its bytes. One that is not full ends the message.
Result<void> sendFrames(int fd, std::string_view message)
{
    if (message.size() > messageLimit)
        return tooLarge();
    for (bool more = true; more;) {
        const std::string_view frame = message.substr(0, frameLimit);
        const auto length = std::uint32_t(frame.size());
        for (const auto part :
             {std::string_view(reinterpret_cast<const char *>(&length), sizeof length), frame}) {
            if (const auto written = writeAll(fd, part, "the model worker's pipe"); !written)
                return Error{ErrorCode::Disconnected, written.error().message};
        }
        message.remove_prefix(length);
        more = length == frameLimit;
    }
    return {};
}

Result<void> readExactly(int fd, char *buffer, std::size_t size)
{
    if (readFully(fd, buffer, size).valueOr(0) < size)
        return Error{ErrorCode::Disconnected, phrase("The model worker's pipe was closed.")};
    return {};
}

Result<std::string> receiveFrames(int fd)
{
    std::string message;
    for (std::uint32_t length = frameLimit; length == frameLimit;) {
        SORTIE_TRY(readExactly(fd, reinterpret_cast<char *>(&length), sizeof length));
        const std::size_t start = message.size();
        if (length > frameLimit || start + length > messageLimit)
            return tooLarge();
        message.resize(start + length);
        SORTIE_TRY(readExactly(fd, message.data() + start, length));
    }
    return message;
}

} // namespace

Result<void> sendRequest(int fd, const Request &request)
{
    return sendFrames(fd, encode(request));
}

Result<void> sendReply(int fd, const Reply &reply)
{
    return sendFrames(fd, encode(reply));
}

Result<Request> receiveRequest(int fd)
{
    SORTIE_LET(bytes, receiveFrames(fd));
    return decodeRequest(bytes);
}

Result<Reply> receiveReply(int fd)
{
    SORTIE_LET(bytes, receiveFrames(fd));
    return decodeReply(bytes);
}

} // namespace sortie::detection
