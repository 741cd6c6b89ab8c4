#pragma once

#include <QString>

namespace sortie::cloud {

/// Whether the agent, which is built for this computer's kind of processor alone, runs on the type.
bool hasOurProcessor(const QString &provider, const QString &instanceType);

} // namespace sortie::cloud
