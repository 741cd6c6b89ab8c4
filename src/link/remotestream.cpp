#include "link/remotestream.h"

namespace sortie::link {

using namespace protocol;

RemoteStream::~RemoteStream()
{
    m_link->send(CloseStream{m_id});
}

Result<Answer<StreamData>> RemoteStream::read(const std::stop_token &stop)
{
    return m_link->call(ReadStream{m_id}, stop);
}

Result<void> RemoteStream::write(std::string bytes, const std::stop_token &stop)
{
    SORTIE_TRY(m_link->call(WriteStream{m_id}, stop, std::move(bytes)));
    return {};
}

Result<void> RemoteStream::resize(int columns, int rows, const std::stop_token &stop)
{
    SORTIE_TRY(m_link->call(ResizeStream{m_id, columns, rows}, stop));
    return {};
}

void RemoteStream::sendFrom(int input, const std::stop_token &stop)
{
    std::string buffer(256 * kibibyte, '\0');
    for (std::size_t count = 1; count > 0 && waitUntilReadable(input, stop);) {
        count = readAvailable(input, buffer.data(), buffer.size());
        if (!write(buffer.substr(0, count), stop))
            return;
    }
}

Result<int> RemoteStream::bridge(int input, int output, int errors, const std::stop_token &stop)
{
    const std::jthread sender([this, input](const std::stop_token &done) { sendFrom(input, done); });
    for (;;) {
        SORTIE_LET(data, read(stop));
        SORTIE_TRY(writeAll(data.reply.isErrorOutput ? errors : output, data.body, "the output"));
        if (data.reply.ended)
            return data.reply.exitCode;
    }
}

} // namespace sortie::link
