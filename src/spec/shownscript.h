#pragma once

#include "spec/jobspec.h"

/// Scripts for people to read. Jobs never run this text; see renderScript().
namespace sortie::spec {

/// Each `${{ params.x }}` that has a value becomes that value, quoted to suit its place.
QString withValuesShown(const QString &script, const ParamValues &values);

/// The same for a whole step, which also works out the usual ways of passing a switch, an optional value or a
/// list, and joins continued lines.
QString shownScript(const QStringList &entries, const ParamValues &values);

} // namespace sortie::spec
