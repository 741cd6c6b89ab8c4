#include "net/upload.h"

namespace sortie::net {

using namespace protocol;

namespace {

/// After a lost answer, the store has forgotten an upload that it did complete.
bool wasCompleted(StorageClient &client, const Upload &upload, const std::string &versionBefore)
{
    const Result<WebResponse> first = client.get(upload.object.url(), "0-0");
    return first && first->header(jobHeader) == upload.job && first->header("etag") != versionBefore &&
           first->header("content-range").ends_with("/" + std::to_string(upload.size));
}

Result<void> complete(TransferPool &pool, const Upload &upload, const std::string &id,
                      const std::vector<std::string> &tags)
{
    StorageClient &client = pool.client();
    const Result<WebResponse> before = client.get(upload.object.url(), "0-0");
    const std::string versionBefore = before ? before->header("etag") : "";
    Result<void> completed =
        withRetries(pool.settings(), [&] { return client.completeUpload(upload.object, id, tags); });
    if (!completed && completed.error().detail.starts_with("NoSuchUpload") &&
        wasCompleted(client, upload, versionBefore))
        return {};
    return completed;
}

Result<void> sendParts(TransferPool &pool, const Upload &upload, const std::string &id,
                       const std::function<Result<void>()> &confirm)
{
    const std::uint64_t partSize = TransferPool::pieceSize(upload.size);
    std::vector<std::string> tags((upload.size - 1) / partSize + 1);
    SORTIE_TRY(pool.run(tags.size(), [&](StorageClient &client, std::size_t index) -> Result<void> {
        const std::uint64_t offset = index * partSize;
        const WebBody part{{}, upload.file, offset, std::min(partSize, upload.size - offset)};
        SORTIE_LET(tag, withRetries(pool.settings(),
                                    [&] { return client.putPart(upload.object, id, index + 1, part); }));
        tags[index] = tag;
        pool.settings().onProgress(std::int64_t(part.size));
        return {};
    }));
    SORTIE_TRY(confirm());
    return complete(pool, upload, id, tags);
}

} // namespace

Result<void> uploadWhole(const TransferSettings &settings, StorageClient &client, const Upload &upload)
{
    SORTIE_TRY(withRetries(
        settings, [&] { return client.put(upload.object, {{}, upload.file, 0, upload.size}, upload.job); }));
    settings.onProgress(std::int64_t(upload.size));
    return {};
}

Result<void> uploadInParts(TransferPool &pool, const Upload &upload,
                           const std::function<Result<void>()> &confirm)
{
    SORTIE_LET(id, withRetries(pool.settings(),
                               [&] { return pool.client().beginUpload(upload.object, upload.job); }));
    Result<void> sent = sendParts(pool, upload, id, confirm);
    if (!sent) // On a connection of its own, since the pool's may have been stopped.
        logIfFailed(StorageClient(pool.settings().access, {}).abortUpload(upload.object, id));
    return sent;
}

Result<void> checkWritable(TransferPool &pool, const BucketAddress &prefix)
{
    const std::string name = "sortie-check";
    const BucketAddress probe{prefix.bucket, prefix.prefix() + name};
    Result<std::string> id =
        withRetries(pool.settings(), [&] { return pool.client().beginUpload(probe, name); });
    if (id) {
        logIfFailed(pool.client().abortUpload(probe, *id));
        return {};
    }
    const auto withoutProbe = [&name](std::string_view text) {
        return std::string(text.ends_with("/" + name) ? text.substr(0, text.size() - name.size()) : text);
    };
    return Error{id.error().code, id.error().message.withText(withoutProbe), id.error().detail};
}

} // namespace sortie::net
