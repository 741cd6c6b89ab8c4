#pragma once

#include "spec/load.h"

/// Which parameters are read, by the spec or by the project's code.
namespace sortie::spec {

/// Those of `names` whose variable `code` does not name. Code that puts a variable's name together, as in
/// f"SORTIE_PARAM_{name}", reads all that it could mean.
QStringList paramsNotReadBy(QByteArrayView code, QStringList names);

/// The parameters that no command, variable or path of the spec reads.
QStringList unmentionedParams(const JobSpec &spec);

/// The cause and the remedy, for a parameter that nothing reads.
QString unreadParamWarning(const QString &name);

/// loadText(), with a warning at each of these parameters that the text itself does not read either.
LoadedSpec loadTextWithUnread(const QString &text, const QString &path, const QStringList &unreadByFiles);

} // namespace sortie::spec
