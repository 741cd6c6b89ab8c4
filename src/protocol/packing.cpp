#include "protocol/packing.h"

namespace sortie::protocol {

namespace {

constexpr const char *packedReplyKind = "packed-reply";
constexpr std::size_t sampleSize = 4 * kibibyte;

} // namespace

void packReply(Frame &reply)
{
    if (reply.body.size() < 2 * sampleSize || reply.body.size() > frameLimit)
        return;
    // A sample decides, since trying all of a checkpoint would slow a fast link.
    const std::string_view sample = std::string_view(reply.body).substr(reply.body.size() / 2, sampleSize);
    if (compress(sample).size() > sampleSize * 3 / 4)
        return;
    reply.kind = packedReplyKind;
    reply.body = compress(reply.body);
}

Result<void> unpackReply(Frame &frame)
{
    if (frame.kind != packedReplyKind)
        return {};
    SORTIE_LET(body, decompress(frame.body));
    frame.kind = replyKind;
    frame.body = std::move(body);
    return {};
}

} // namespace sortie::protocol
