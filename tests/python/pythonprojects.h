#pragma once

#include "jobtestsupport.h"

namespace sortie::test {

/// Gives jobs on this computer Debian's Python and no other tool, and a folder of wheels as pip's only index.
/// That has "tiny" 1 and 2 and "other" 1, each a module with a VERSION.
void useBareMachine(const Scratch &scratch);

/// Lets micromamba install from the packages that packaging/setup.sh has cached.
void useCachedCondaPackages();

/// Writes the package "moth" in `folder`, whose program of that name prints "moth WORD".
void writePackage(const Project &project, const QString &folder, const QByteArray &dependencies = {});
/// It keeps the file's size and time.
void setWord(const Project &project, const QString &folder, const QByteArray &word);

/// A line of shell that prints "MODULE VERSION", or "MODULE missing".
QString versionOf(const QString &module);

/// The last line that the job printed; all its output if it failed.
QByteArray lastLineOf(const Outcome &outcome);
bool skippedEnvironment();

} // namespace sortie::test
