#include "link/sync/download.h"

#include "platform/files.h"
#include "protocol/messages.h"
#include "support/text.h"

#include <deque>
#include <set>

namespace sortie::link {

using namespace protocol;

namespace {

bool holds(const std::string &path, const Entry &entry)
{
    return pathExists(path) && fileSize(path) == entry.size && digestOfFile(path).valueOr({}) == entry.digest;
}

bool isPlainFile(const Entry &entry)
{
    return entry.kind == Entry::Kind::File && isSafeRelativePath(entry.path);
}

/// Keeps requests on their way across the ends of files, so that no file costs a round trip of its own.
class Downloader {
public:
    Downloader(AgentLink &link, const Download &request, const Manifest &files, const Transfer &transfer)
        : m_link(link), m_request(request), m_files(files), m_transfer(transfer),
          m_total(totalSize(request.files)), m_done(m_total - totalSize(files))
    {
    }

    /// Returns the files that did not match their digests.
    Result<Manifest> run()
    {
        Manifest damaged;
        for (const Entry &entry : m_files) {
            if (!isPlainFile(entry))
                return makeError(
                    ErrorCode::Denied,
                    Tr::tr(
                        "%1 offered \"%2\", which is not a plain file inside the job's folder, so it was refused.")
                        .arg(m_link.machineName(), toQt(entry.path)));
        }
        for (askAhead(); !m_coming.empty(); askAhead()) {
            Coming &coming = m_coming.front();
            SORTIE_LET(isWhole, coming.isHere ? Result<bool>(true) : receive(coming));
            if (isWhole)
                m_done += coming.entry->size;
            else
                damaged.push_back(*coming.entry);
            m_coming.pop_front();
        }
        return damaged;
    }

private:
    struct Coming {
        const Entry *entry;
        bool isHere = false;
        std::uint64_t start = 0; ///< An earlier download got this far.
        std::uint64_t asked = 0;
    };

    [[nodiscard]] std::string pathOf(const Entry &entry) const
    {
        return m_request.destination + "/" + entry.path;
    }

    [[nodiscard]] std::string partOf(const Entry &entry) const
    {
        return parentOf(pathOf(entry)) + "/." + entry.digest.hex() + ".part";
    }

    Coming plan(const Entry &entry)
    {
        if (holds(pathOf(entry), entry))
            return {&entry, true, entry.size, entry.size};
        // Files with the same bytes have the same part, and the first of them takes it away.
        const std::uint64_t begun = fileSize(partOf(entry));
        const std::uint64_t start = begun > 0 && m_resumed.insert(partOf(entry)).second ? begun : 0;
        return {&entry, false, start, start};
    }

    void askAhead()
    {
        constexpr std::size_t mostFiles = 4096;
        while (m_bytesAsked < requestsInFlight * chunkSize) {
            if (!m_coming.empty() && m_coming.back().asked < m_coming.back().entry->size) {
                Coming &last = m_coming.back();
                m_tickets.push_back(m_link.send(ReadFile{m_request.jobId, m_request.areOutputs, last.asked},
                                                last.entry->path));
                const std::uint64_t size = std::min(chunkSize, last.entry->size - last.asked);
                last.asked += size;
                m_bytesAsked += size;
            } else if (m_next < m_files.size() && m_coming.size() < mostFiles) {
                m_coming.push_back(plan(m_files[m_next++]));
            } else {
                return;
            }
        }
    }

    /// Returns whether the file is now in its place.
    Result<bool> receive(const Coming &coming)
    {
        const Entry &entry = *coming.entry;
        const std::string path = pathOf(entry);
        const std::string part = partOf(entry);
        SORTIE_TRY(makeFolders(parentOf(path)));
        SORTIE_LET(file, openFile(part, OpenMode::Write, (entry.mode & 0100) != 0 ? 0777 : 0666,
                                  LinkPolicy::Refuse));
        SORTIE_LET(received, receiveRest(entry, file, coming.start));
        const bool isWhole = received == entry.digest ? fileSize(part) == entry.size : holds(part, entry);
        // Another copy of Sortie may have written the same bytes beside us, and moved them into place.
        if (isWhole ? renameFile(part, path) : holds(path, entry))
            return true;
        removeFile(part);
        return false;
    }

    /// Returns the digest of what came, which spares reading the file again unless it was resumed.
    Result<Digest> receiveRest(const Entry &entry, const Fd &file, std::uint64_t offset)
    {
        seekTo(file.get(), offset);
        Hasher received;
        while (offset < entry.size) {
            SORTIE_LET(answer, m_link.collect<ReadFile>(m_tickets.front(), m_transfer.stop));
            const std::uint64_t size = std::min(chunkSize, entry.size - offset);
            m_tickets.pop_front();
            m_bytesAsked -= size;
            const std::string_view bytes = std::string_view(answer.body).substr(0, size);
            received.add(bytes);
            SORTIE_TRY(writeAll(file.get(), bytes, pathOf(entry)));
            offset += size;
            if (m_reported == 0 || m_done + offset >= m_reported + chunkSize)
                m_transfer.progress(m_reported = m_done + offset, m_total);
            askAhead();
        }
        return received.digest();
    }

    AgentLink &m_link;
    const Download &m_request;
    const Manifest &m_files;
    const Transfer &m_transfer;
    std::uint64_t m_total;
    std::uint64_t m_done;
    std::uint64_t m_reported = 0;
    std::deque<Coming> m_coming;             ///< For the files from the current one up to m_next.
    std::deque<AgentLink::Ticket> m_tickets; ///< For their chunks, in order.
    std::set<std::string> m_resumed;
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
    SORTIE_LET(doubtful, Downloader(link, request, request.files, transfer).run());
    // A second try starts from nothing, in case the piece left by an earlier download was the bad one.
    SORTIE_LET(damaged, Downloader(link, request, doubtful, transfer).run());
    if (!damaged.empty())
        return makeError(
            ErrorCode::Busy,
            Tr::tr("%1 did not match its checksum: it changed on %2 while it was being fetched. Try again.")
                .arg(toQt(damaged.front().path), link.machineName()));
    transfer.progress(totalSize(request.files), totalSize(request.files));
    return {};
}

} // namespace sortie::link
