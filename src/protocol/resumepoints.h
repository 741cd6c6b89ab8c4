#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// Which of a job's files let training go on, on its machine or in its bucket.
namespace sortie::protocol {

struct WrittenFile {
    std::string path;
    std::int64_t changedAt = 0; ///< In nanoseconds since 1970.
};

/// One checkpoint, which may be many files.
struct ResumePoint {
    int rank = 0; ///< As rankOfCheckpoint().
    std::int64_t changedAt = 0;
    std::string entry; ///< What the trainer is given: a file, a folder, or the prefix of TensorFlow's files.
    std::vector<WrittenFile> files;

    /// Where the entry or a file goes in a copy, which leaves out the folders above the entry.
    [[nodiscard]] std::string placeOf(const std::string &path) const;
};

/// The finished checkpoints among the files below `folder`, the likeliest first. Only those of the highest
/// rank count: a lesser kind of file is no substitute for a checkpoint that is being written just now.
std::vector<ResumePoint> findResumePoints(const std::string &folder, const std::vector<WrittenFile> &files,
                                          double now);

} // namespace sortie::protocol
