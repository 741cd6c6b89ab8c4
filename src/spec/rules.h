#pragma once

#include "spec/jobspec.h"
#include "spec/report.h"
#include "spec/value.h"

namespace sortie::spec {

/// Works out what one key implies for another, such as the count in "T4:2" and the type of an untyped
/// parameter.
void inferValues(Value &root, Report &report);

/// Moves Wisp's keys to ours and fills in the defaults that depend on other things.
Value withDefaults(Value root, const QString &projectName);

/// Checks the rules that involve more than one key.
void checkRules(const Value &root, const JobSpec &spec, Report &report);

JobSpec toJobSpec(const Value &root);
Param toParam(const Value &value);

/// Where to point at a value: at its key where the value is empty or below it.
yaml::Span placeOf(const Value &value);

} // namespace sortie::spec
