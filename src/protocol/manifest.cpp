#include "protocol/manifest.h"

#include "base/bytes.h"
#include "base/phrase.h"
#include "base/textutil.h"
#include "platform/files.h"

#include <unordered_set>

namespace sortie::protocol {

static constexpr std::string_view magic = "sortie-manifest 1\n";

std::string encodeManifest(const Manifest &manifest)
{
    std::string bytes(magic);
    bytes.reserve(manifest.size() * 80);
    for (const Entry &entry : manifest) {
        appendText(bytes, entry.path);
        appendFixed(bytes, entry.kind);
        appendFixed(bytes, entry.mode);
        appendFixed(bytes, entry.modified);
        appendFixed(bytes, entry.size);
        appendFixed(bytes, entry.digest);
        appendText(bytes, entry.target);
    }
    return bytes;
}

static Error unsafePath(const std::string &path)
{
    return {ErrorCode::Denied,
            phrase("The file name \"%1\" leads outside its folder, so it was refused.", plainText(path))};
}

static Result<void> checkPaths(const Manifest &manifest)
{
    std::unordered_set<std::string_view> links;
    for (const Entry &entry : manifest) {
        if (entry.kind == Entry::Kind::Link)
            links.insert(entry.path);
    }
    for (const Entry &entry : manifest) {
        const std::string_view path = entry.path;
        if (!isSafeRelativePath(path) ||
            (entry.kind != Entry::Kind::Link && !links.empty() && links.contains(path)))
            return unsafePath(entry.path);
        for (std::size_t slash = path.find('/'); slash != std::string_view::npos && !links.empty();
             slash = path.find('/', slash + 1)) {
            if (links.contains(path.substr(0, slash)))
                return unsafePath(entry.path);
        }
    }
    return {};
}

Result<Manifest> decodeManifest(std::string_view bytes)
{
    ByteReader reader(bytes);
    if (reader.take(magic.size()) != magic)
        return Error{ErrorCode::Unsupported,
                     phrase("A list of files is damaged, or from a newer version of Sortie.")};
    Manifest manifest;
    constexpr std::size_t smallestEntry = 46;
    manifest.reserve(bytes.size() / smallestEntry);
    while (!reader.atEnd()) {
        // Braces evaluate their parts in order.
        Entry entry{
            std::string(reader.text()),   reader.fixed<Entry::Kind>(),   reader.fixed<std::uint32_t>() & 0777,
            reader.fixed<std::int64_t>(), reader.fixed<std::uint64_t>(), reader.fixed<Digest>(),
            std::string(reader.text())};
        if (reader.failed() || entry.kind > Entry::Kind::Folder)
            return Error{ErrorCode::Failed, phrase("A list of files is damaged.")};
        manifest.push_back(std::move(entry));
    }
    SORTIE_TRY(checkPaths(manifest));
    return manifest;
}

std::uint64_t totalSize(const Manifest &manifest)
{
    std::uint64_t size = 0;
    for (const Entry &entry : manifest)
        size += entry.size;
    return size;
}

} // namespace sortie::protocol
