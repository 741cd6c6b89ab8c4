#pragma once

#include "base/message.h"
#include "spec/jobspec.h"
#include "spec/report.h"
#include "spec/value.h"

/// Faults in the files that a spec names, which would otherwise show only on the machine.
namespace sortie::spec {

struct FileProblem {
    Path place; ///< The key that names the file.
    Message message;
};

/// Looks at the environment's file, and at the scripts that the steps start.
QList<FileProblem> checkFiles(const JobSpec &spec, const QString &folder);

/// Adds those as warnings at their keys.
void reportFiles(const Value &root, const JobSpec &spec, const QString &folder, Report &report);

} // namespace sortie::spec
