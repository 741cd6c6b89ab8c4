#pragma once

#include "store/targetid.h"

namespace sortie::jobs {

/// For a member of a group, or a login node: either may be this computer.
inline TargetId hostId(const QString &name)
{
    return {name == localTarget ? TargetKind::Local : TargetKind::Host, name};
}

} // namespace sortie::jobs
