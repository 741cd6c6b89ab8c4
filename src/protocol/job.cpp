#include "protocol/job.h"

namespace sortie::protocol {

const char *nameOf(JobState state)
{
    static constexpr std::array names{"uploading", "queued", "running", "succeeded", "failed", "cancelled"};
    return names.at(std::size_t(state));
}

bool isFinal(JobState state)
{
    return state >= JobState::Succeeded;
}

bool canChange(JobState from, JobState to)
{
    // A job builds its environment before it waits for a GPU, so it may go from running to queued.
    return from == to || (!isFinal(from) && to != JobState::Uploading);
}

} // namespace sortie::protocol
