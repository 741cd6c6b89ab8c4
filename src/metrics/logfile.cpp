#include "metrics/logfile.h"

#include "base/phrase.h"
#include "platform/filestatus.h"

namespace sortie::metrics {
namespace {

constexpr std::uint64_t pieceBytes = std::uint64_t{128} << 10;
constexpr std::uint64_t sampleBytes = 1024;

std::size_t fingerprintOf(int fd, std::uint64_t end)
{
    const std::uint64_t size = std::min(end, sampleBytes);
    return TextHash()(readAt(fd, 0, size).valueOr({}) + readAt(fd, end - size, size).valueOr({}));
}

} // namespace

LogFile::LogFile(Options options, Log &log) : m_options(std::move(options)), m_log(log)
{
    const auto version = currentVersion();
    if (!version || version->modified >= m_options.since)
        return;
    m_seen = *version;
    if (const auto file = open()) {
        m_earlierBytes = version->size;
        m_fingerprint = fingerprintOf(file->get(), m_earlierBytes);
    }
}

Result<Fd> LogFile::open() const
{
    return openFile(m_options.path, OpenMode::Read, 0,
                    m_options.isCertain ? LinkPolicy::Follow : LinkPolicy::Refuse);
}

std::optional<LogFile::Version> LogFile::currentVersion() const
{
    const FileStatus status = m_options.isCertain ? fileStatus(m_options.path) : linkStatus(m_options.path);
    if (!status.isFile())
        return std::nullopt;
    // An uploaded file keeps the date that another computer's clock gave it, which may lie ahead.
    return Version{status.inode, status.size,
                   std::min(status.modified.inNanoseconds(), status.changed.inNanoseconds())};
}

void LogFile::start(int fd, const Version &version)
{
    const bool continuesEarlierRun = !m_reader && version.inode == m_seen.inode &&
                                     version.size > m_earlierBytes &&
                                     fingerprintOf(fd, m_earlierBytes) == m_fingerprint;
    if (!continuesEarlierRun)
        m_earlierBytes = 0;
    // Each event file goes on where the last one stopped, but each trainer state holds the whole history.
    if (m_reader || m_options.format != Format::Events)
        m_log.rewind();
    m_reader = makeReader(m_options.format, m_log, m_options.isCertain);
    m_offset = 0;
}

std::size_t LogFile::readSome()
{
    const auto version = currentVersion();
    if (!version || version->modified < m_options.since || (m_reader && m_reader->gaveUp()) ||
        (*version == m_seen && m_offset >= version->size))
        return 0;
    m_log.setFile(m_options.shownPath);
    m_log.setMuted(false);
    const auto file = open();
    if (!file) {
        m_log.warn(phrase("it cannot be opened; check its permissions"));
        return 0;
    }
    const int fd = file->get();
    const bool wasFinished = std::exchange(m_isFinished, false);
    if (!m_reader || version->size < m_offset || (wasFinished && m_options.format != Format::Events) ||
        (*version != m_seen && fingerprintOf(fd, m_offset) != m_fingerprint))
        start(fd, *version);
    m_seen = *version;

    const bool isEarlier = m_offset < m_earlierBytes;
    const std::uint64_t end = isEarlier ? m_earlierBytes : version->size;
    const std::string bytes = readAt(fd, m_offset, std::min(pieceBytes, end - m_offset)).valueOr({});
    const std::size_t fingerprint = fingerprintOf(fd, m_offset + bytes.size());
    // Bytes that were read while the file was being rewritten may belong to either version.
    if (m_offset > 0 && currentVersion() != version && fingerprintOf(fd, m_offset) != m_fingerprint)
        return 0;
    m_offset += bytes.size();
    m_fingerprint = fingerprint;
    m_log.setMuted(isEarlier);
    m_reader->feed(bytes);
    return bytes.size();
}

void LogFile::finish()
{
    if (!m_reader || std::exchange(m_isFinished, true))
        return;
    m_log.setFile(m_options.shownPath);
    m_reader->finish();
}

double LogFile::secondsStill() const
{
    return double(fileClock() - m_seen.modified) / 1e9;
}

} // namespace sortie::metrics
