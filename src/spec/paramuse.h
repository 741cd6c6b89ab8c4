#pragma once

#include "base/message.h"
#include "spec/jobspec.h"

/// Which parameters are read, by the spec or by the project's code.
namespace sortie::spec {

/// Those of `names` whose variable `code` does not name. Code that puts a variable's name together, as in
/// f"SORTIE_PARAM_{name}", reads all that it could mean.
QStringList paramsNotReadBy(QByteArrayView code, QStringList names);

/// The parameters that no command, variable or path of the spec reads.
QStringList unmentionedParams(const JobSpec &spec);

/// The cause and the remedy, for a parameter that nothing reads.
Message unreadParamWarning(const QString &name);

} // namespace sortie::spec
