#pragma once

namespace sortie::protocol {

/// Among a job's variables: the absolute paths at which its buckets appear, sorted, each on a line.
inline constexpr const char *mountsVariable = "SORTIE_MOUNTS";

} // namespace sortie::protocol
