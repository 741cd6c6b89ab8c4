#include "link/sync/download.h"

#include "platform/files.h"
#include "protocol/messages.h"
#include "support/text.h"

#include <deque>

namespace sortie::link {

using namespace protocol;

namespace {

bool holds(const std::string &path, const Entry &entry)
{
    return pathExists(path) && fileSize(path) == entry.size && digestOfFile(path).valueOr({}) == entry.digest;
}

class Downloader {
public:
    Downloader(AgentLink &link, const Download &request, const Transfer &transfer)
        : m_link(link), m_request(request), m_transfer(transfer), m_total(totalSize(request.files))
    {
    }

    Result<void> run()
    {
        for (const Entry &entry : m_request.files) {
            lookAhead();
            const Coming coming = std::move(m_coming.front());
            m_coming.pop_front();
            m_bytesAsked -= coming.start ? std::min(entry.size, chunkSize) : 0;
            SORTIE_TRY(fetch(entry, coming));
        }
        m_transfer.progress(m_total, m_total);
        return {};
    }

private:
    struct Coming {
        bool isHere = false;
        AgentLink::Ticket start; ///< For its first chunk.
    };

    static bool isPlainFile(const Entry &entry)
    {
        return entry.kind == Entry::Kind::File && isSafeRelativePath(entry.path);
    }

    AgentLink::Ticket ask(const Entry &entry, std::uint64_t offset)
    {
        return m_link.send(ReadFile{m_request.jobId, m_request.areOutputs, offset}, entry.path);
    }

    /// Asks for the start of the next files, so that thousands of small ones do not cost a round trip each.
    void lookAhead()
    {
        constexpr std::size_t mostFiles = 512;
        for (; m_next < m_request.files.size() && m_coming.size() < mostFiles &&
               m_bytesAsked < requestsInFlight * chunkSize;
             ++m_next) {
            const Entry &entry = m_request.files[m_next];
            Coming &coming = m_coming.emplace_back();
            coming.isHere = isPlainFile(entry) && holds(m_request.destination + "/" + entry.path, entry);
            if (!isPlainFile(entry) || coming.isHere || entry.size == 0)
                continue;
            coming.start = ask(entry, 0);
            m_bytesAsked += std::min(entry.size, chunkSize);
        }
    }

    Result<void> fetch(const Entry &entry, const Coming &coming)
    {
        if (!isPlainFile(entry))
            return makeError(
                ErrorCode::Denied,
                Tr::tr(
                    "%1 offered \"%2\", which is not a plain file inside the job's folder, so it was refused.")
                    .arg(m_link.machineName(), toQt(entry.path)));
        const std::string path = m_request.destination + "/" + entry.path;
        if (!coming.isHere) {
            SORTIE_TRY(makeFolders(parentOf(path)));
            SORTIE_TRY(fetchWhole(entry, path, coming.start));
        }
        m_done += entry.size;
        return {};
    }

    Result<void> fetchWhole(const Entry &entry, const std::string &path, AgentLink::Ticket start)
    {
        const std::string part = parentOf(path) + "/." + entry.digest.hex() + ".part";
        // A second try starts from nothing, in case the piece left by an earlier download was the bad one.
        for (int attempt = 0; attempt < 2; ++attempt) {
            SORTIE_LET(file, openFile(part, OpenMode::Write, (entry.mode & 0100) != 0 ? 0777 : 0666,
                                      LinkPolicy::Refuse));
            SORTIE_LET(received, fetchRest(entry, file, fileSize(part), path, std::exchange(start, {})));
            const bool isWhole = received == entry.digest ? fileSize(part) == entry.size : holds(part, entry);
            // Another copy of Sortie may have written the same bytes beside us, and moved them into place.
            if (isWhole ? renameFile(part, path) : holds(path, entry))
                return {};
            removeFile(part);
        }
        return makeError(
            ErrorCode::Busy,
            Tr::tr("%1 did not match its checksum: it changed on %2 while it was being fetched. Try again.")
                .arg(toQt(entry.path), m_link.machineName()));
    }

    /// Returns the digest of what came, which spares reading the file again unless it was resumed.
    Result<Digest> fetchRest(const Entry &entry, const Fd &file, std::uint64_t offset,
                             const std::string &path, const AgentLink::Ticket &start)
    {
        seekTo(file.get(), offset);
        Hasher received;
        std::deque<AgentLink::Ticket> inFlight;
        for (std::uint64_t asked = offset; offset < entry.size; inFlight.pop_front()) {
            for (; asked < entry.size && inFlight.size() < requestsInFlight; asked += chunkSize)
                inFlight.push_back(asked == 0 && start ? start : ask(entry, asked));
            SORTIE_LET(answer, m_link.collect<ReadFile>(inFlight.front(), m_transfer.stop));
            const std::uint64_t expected = std::min(chunkSize, entry.size - offset);
            if (answer.body.size() < expected)
                break;
            const std::string_view bytes = std::string_view(answer.body).substr(0, expected);
            received.add(bytes);
            SORTIE_TRY(writeAll(file.get(), bytes, path));
            offset += expected;
            if (m_reported == 0 || m_done + offset >= m_reported + chunkSize)
                m_transfer.progress(m_reported = m_done + offset, m_total);
        }
        return received.digest();
    }

    AgentLink &m_link;
    const Download &m_request;
    const Transfer &m_transfer;
    std::uint64_t m_total;
    std::uint64_t m_done = 0;
    std::uint64_t m_reported = 0;
    std::deque<Coming> m_coming; ///< For the files from the current one up to m_next.
    std::size_t m_next = 0;
    std::uint64_t m_bytesAsked = 0;
};

} // namespace

Result<Manifest> manifestIn(std::string_view body)
{
    SORTIE_LET(bytes, decompress(body));
    return decodeManifest(bytes);
}

Result<void> download(AgentLink &link, const Download &request, const Transfer &transfer)
{
    return Downloader(link, request, transfer).run();
}

} // namespace sortie::link
