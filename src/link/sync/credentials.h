#pragma once

#include "platform/filestatus.h"

#include <cstdint>
#include <string>
#include <vector>

namespace sortie::link {

/// Tells the credential files below one folder from the others. It remembers which files held no key, so that
/// a large tree is not read again at every launch.
class CredentialFinder {
public:
    explicit CredentialFinder(std::string root);

    /// `path` is relative to the root.
    bool isCredential(const std::string &path, const FileStatus &status);
    /// Keeps what this walk learnt for the next. Call it only after a whole walk.
    void remember();

private:
    bool wasClean(std::uint64_t stamp);

    std::string m_root;
    std::string m_cacheFile;
    double m_now;
    std::vector<std::uint64_t> m_cleanBefore; ///< Stamps, in the order of their walk.
    std::vector<std::uint64_t> m_sorted;
    std::size_t m_next = 0;
    std::vector<std::uint64_t> m_cleanNow;
    int m_opened = 0;
};

} // namespace sortie::link
