#pragma once

#include "cloud/api/caller.h"

namespace sortie::rental {

using cloud::paced;

/// `least` is what the work takes in real time, whatever the pace.
inline double pacedSeconds(std::chrono::milliseconds time, double least = 0)
{
    return std::max(least, std::chrono::duration<double>(paced(time)).count());
}

/// How long a machine may take to let us in.
inline double bootSeconds(const cloud::Traits &traits)
{
    return pacedSeconds(traits.bootTimeout, 25);
}

} // namespace sortie::rental
