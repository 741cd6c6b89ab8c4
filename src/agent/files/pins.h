#pragma once

#include "base/hash.h"
#include "platform/fd.h"

#include <cstdint>
#include <mutex>
#include <set>
#include <vector>

/// A pin is a file in a store that keeps a manifest and its blobs from the start of an upload to the start of
/// its job. It is locked for as long as the upload's connection lasts. After that it is a leftover, whose
/// upload a later launch may resume.
namespace sortie::agent {

/// Those of one connection. Thread-safe.
class Pins {
public:
    /// A launch asks before it has sent the manifest, with `isSent` false, and again after.
    Result<void> add(const std::string &storeFolder, const Digest &manifest, bool isSent);
    /// Each launch has a pin of its own, so this takes away only one.
    void remove(const std::string &storeFolder, const Digest &manifest);
    /// Makes leftovers of the pins with numbers up to this. Returns that of the last one that stays, or 0.
    std::uint64_t release(std::uint64_t upTo);

private:
    struct Pin {
        std::string path;
        Fd lock;
        bool isSent = false;
        std::uint64_t number = 0;
    };

    std::mutex m_mutex;
    std::vector<Pin> m_pins;
    std::uint64_t m_count = 0;
};

/// The manifests of launches that are under way.
std::set<Digest> pinnedIn(const std::string &storeFolder);
/// Deletes the leftovers that are at least this old, and returns the manifests of the pins that stay.
std::set<Digest> prunePins(const std::string &storeFolder, double seconds);
/// No pin is added to the store while the result is open.
Fd holdPins(const std::string &storeFolder);

} // namespace sortie::agent
