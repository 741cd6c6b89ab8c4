#pragma once

#include "spec/params.h"

namespace sortie::spec {

/// A step's entries for bash or sh, one for one. Each `${{ params.x }}` becomes a reference to
/// paramVariable(x), quoted to suit its place, so no value is ever part of the script. The caller exports
/// those variables.
QStringList renderScript(const QStringList &entries);

/// A `${{ ... }}` that the shell would come to: one outside comments, with no backslash before it.
struct ScriptMention {
    qsizetype entry = 0;
    Mention mention;
    /// Bash evaluates text that it finds in arithmetic, so only a number is safe there.
    bool inArithmetic = false;
};
QList<ScriptMention> findScriptMentions(const QStringList &entries);

} // namespace sortie::spec
