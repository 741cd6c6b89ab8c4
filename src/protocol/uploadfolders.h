#pragma once

#include "protocol/storage.h"

/// The first job to upload to a prefix has that prefix. Any other gets a folder of its own below it.
namespace sortie::protocol {

/// Among a retry's variables: the id of the first attempt.
inline constexpr const char *firstAttemptVariable = "SORTIE_FIRST_JOB_ID";

/// The id that a job's nodes and attempts share a folder under.
std::string folderOwnerOf(const JobRequest &request);

/// Where the upload goes if its prefix is another job's.
Result<UploadPlace> placeApart(const JobRequest &request, UploadRequest upload);

} // namespace sortie::protocol
