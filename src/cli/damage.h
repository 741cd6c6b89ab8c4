#pragma once

#include "cli/output.h"
#include "store/read.h"
#include "support/text.h"

namespace sortie::cli {

/// For a list that goes on without the records that cannot be parsed.
inline void warnOf(const store::Damage &damage)
{
    for (const Error &error : damage)
        printWarning(error.message);
}

} // namespace sortie::cli
