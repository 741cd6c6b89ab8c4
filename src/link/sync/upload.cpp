#include "link/sync/upload.h"

#include "base/bytes.h"
#include "protocol/messages.h"
#include "support/localised.h"
#include "support/text.h"

#include <deque>

namespace sortie::link {

using namespace protocol;

namespace {

class Uploader {
public:
    Uploader(AgentLink &link, std::string store, const Transfer &transfer)
        : m_link(link), m_store(std::move(store)), m_transfer(transfer)
    {
    }

    Result<Answer<Missing>> findMissing(const Digest &manifest)
    {
        return m_link.call(FindMissing{m_store, manifest}, m_transfer.stop);
    }

    Result<void> sendManifest(std::string_view bytes, const Digest &digest)
    {
        for (std::uint64_t offset = 0; offset < bytes.size(); offset += chunkSize)
            SORTIE_TRY(
                send(PutChunk{m_store, digest, offset, bytes.size()}, bytes.substr(offset, chunkSize)));
        return waitUntilInFlight(0);
    }

    Result<void> sendFiles(const Scan &scan, const Answer<Missing> &missing)
    {
        const auto alreadyThere = [&](const Entry &entry) {
            const auto begun = missing.reply.begun.find(entry.digest.hex());
            return begun != missing.reply.begun.end() && begun->second < entry.size ? begun->second : 0;
        };
        std::vector<const Entry *> needed;
        for (std::size_t index = 0; index < std::min(missing.body.size(), scan.manifest.size()); ++index) {
            if (const Entry &entry = scan.manifest[index];
                missing.body[index] != 0 && entry.kind == Entry::Kind::File) {
                needed.push_back(&entry);
                m_total += entry.size - alreadyThere(entry);
            }
        }
        if (m_total > missing.reply.freeDiskBytes)
            return makeError(
                ErrorCode::DiskFull,
                Tr::tr(
                    "The disk of %1 is too full: the upload needs %2, and %3 would be free even without "
                    "Sortie's caches. \"sortie storage TARGET\" shows what else Sortie holds there. Free some space, "
                    "or leave files out with .sortieignore.")
                    .arg(m_link.machineName(), localBytes(m_total), localBytes(missing.reply.freeDiskBytes)));
        for (const Entry *entry : needed) {
            const std::string path = scan.root + "/" + entry->path;
            SORTIE_LET(file, openFile(path, OpenMode::Read));
            SORTIE_TRY(entry->size < chunkSize ? sendSmall(file, path, *entry)
                                               : sendLarge(file, path, *entry, alreadyThere(*entry)));
        }
        SORTIE_TRY(sendPack());
        return waitUntilInFlight(0);
    }

private:
    static Error changed(const std::string &path)
    {
        return makeError(
            ErrorCode::Busy,
            Tr::tr(
                "%1 changed while it was being uploaded. Launch again, or leave it out with .sortieignore.")
                .arg(toQt(path)));
    }

    Result<void> sendSmall(const Fd &file, const std::string &path, const Entry &entry)
    {
        SORTIE_LET(bytes, readAt(file.get(), 0, entry.size));
        if (digestOf(bytes) != entry.digest)
            return changed(path);
        appendText(m_pack, bytes);
        m_done += entry.size;
        return m_pack.size() >= chunkSize ? sendPack() : Result<void>();
    }

    Result<void> sendPack()
    {
        const std::string pack = std::exchange(m_pack, {});
        return pack.empty() ? Result<void>() : send(PutPack{m_store}, pack);
    }

    Result<void> sendLarge(const Fd &file, const std::string &path, const Entry &entry, std::uint64_t offset)
    {
        for (; offset < entry.size; offset += chunkSize) {
            const std::uint64_t size = std::min(chunkSize, entry.size - offset);
            SORTIE_LET(bytes, readAt(file.get(), offset, size));
            if (bytes.size() != size)
                return changed(path);
            m_done += size;
            SORTIE_TRY(send(PutChunk{m_store, entry.digest, offset, entry.size}, bytes));
        }
        return {};
    }

    template <typename Request>
    Result<void> send(const Request &request, std::string_view bytes)
    {
        m_inFlight.push_back(m_link.send(request, compress(bytes)));
        if (m_total > 0)
            m_transfer.progress(m_done, m_total);
        return waitUntilInFlight(requestsInFlight);
    }

    Result<void> waitUntilInFlight(std::size_t most)
    {
        for (; m_inFlight.size() > most; m_inFlight.pop_front())
            SORTIE_TRY(m_link.collect<PutChunk>(m_inFlight.front(), m_transfer.stop));
        return {};
    }

    AgentLink &m_link;
    std::string m_store;
    const Transfer &m_transfer;
    std::deque<AgentLink::Ticket> m_inFlight;
    std::string m_pack;
    std::uint64_t m_done = 0;
    std::uint64_t m_total = 0;
};

} // namespace

static Result<Digest> uploadOnce(AgentLink &link, const std::string &store, const Scan &scan,
                                 const Transfer &transfer)
{
    const std::string manifest = encodeManifest(scan.manifest);
    const Digest digest = digestOf(manifest);
    Uploader uploader(link, store, transfer);
    Result<Answer<Missing>> missing = uploader.findMissing(digest);
    if (missing && missing->reply.manifest) {
        SORTIE_TRY(uploader.sendManifest(manifest, digest));
        missing = uploader.findMissing(digest);
    }
    SORTIE_TRY(missing);
    SORTIE_TRY(uploader.sendFiles(scan, *missing));
    return digest;
}

Result<Digest> upload(AgentLink &link, const std::string &store, const Scan &scan, const Transfer &transfer)
{
    // A launch beside this one may finish the same file first, and unpack it from under us. Then it is not
    // missing.
    constexpr int attemptLimit = 3;
    for (int attempt = 1;; ++attempt) {
        Result<Digest> digest = uploadOnce(link, store, scan, transfer);
        if (digest || digest.error().code != ErrorCode::Busy || attempt == attemptLimit)
            return digest;
    }
}

} // namespace sortie::link
