#include "protocol/frame.h"

#include "base/bytes.h"
#include "base/phrase.h"
#include "platform/fd.h"

#include <zstd.h>

namespace sortie::protocol {

namespace {

struct Prefix {
    std::uint32_t id;
    std::uint32_t kindSize;
    std::uint32_t headerSize;
    std::uint32_t bodySize;
};

Error tooLarge()
{
    return {ErrorCode::TooLarge, phrase("A message to or from the agent is larger than the limit of 16 MB.")};
}

Result<void> readExactly(const FrameSource &source, char *buffer, std::size_t size)
{
    const auto count = source(buffer, size);
    if (!count || *count < size)
        return Error{ErrorCode::Disconnected, phrase("The connection was lost.")};
    return {};
}

} // namespace

Result<void> writeFrame(const FrameSink &sink, const Frame &frame)
{
    if (frame.kind.size() + frame.header.size() + frame.body.size() > frameLimit)
        return tooLarge();
    std::string start;
    appendFixed(start, Prefix{frame.id, std::uint32_t(frame.kind.size()), std::uint32_t(frame.header.size()),
                              std::uint32_t(frame.body.size())});
    SORTIE_TRY(sink(start + frame.kind + frame.header));
    return sink(frame.body);
}

Result<Frame> readFrame(const FrameSource &source)
{
    Prefix prefix{};
    SORTIE_TRY(readExactly(source, reinterpret_cast<char *>(&prefix), sizeof prefix));
    if (std::uint64_t(prefix.kindSize) + prefix.headerSize + prefix.bodySize > frameLimit)
        return tooLarge();
    Frame frame{prefix.id, std::string(prefix.kindSize, '\0'), std::string(prefix.headerSize, '\0'),
                std::string(prefix.bodySize, '\0')};
    for (std::string *part : {&frame.kind, &frame.header, &frame.body})
        SORTIE_TRY(readExactly(source, part->data(), part->size()));
    return frame;
}

Result<void> writeFrame(int fd, const Frame &frame)
{
    return writeFrame([fd](std::string_view bytes) { return writeAll(fd, bytes, "to the connection"); },
                      frame);
}

Result<Frame> readFrame(int fd)
{
    return readFrame([fd](char *buffer, std::size_t size) { return readFully(fd, buffer, size); });
}

std::string compress(std::string_view bytes)
{
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    return packed;
}

Result<std::string> decompress(std::string_view bytes)
{
    const Error damaged{ErrorCode::Failed, phrase("Data was damaged on its way. Try again.")};
    const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (size > frameLimit)
        return damaged;
    std::string plain(size, '\0');
    if (ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size()) != size)
        return damaged;
    return plain;
}

} // namespace sortie::protocol
