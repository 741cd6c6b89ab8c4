#include "protocol/uploadfolders.h"

#include "platform/process.h"

namespace sortie::protocol {

std::string folderOwnerOf(const JobRequest &request)
{
    const std::string &id = request.node.lead.empty() ? request.id : request.node.lead;
    return request.attempt.number > 1 ? valueOf(request.variables, firstAttemptVariable, id) : id;
}

Result<UploadPlace> placeApart(const JobRequest &request, UploadRequest upload)
{
    if (request.sweep.empty()) // A trial is apart in any case.
        upload.to += (upload.to.ends_with('/') ? "" : "/") + folderOwnerOf(request) + "/";
    return UploadPlace::of(request, upload);
}

} // namespace sortie::protocol
