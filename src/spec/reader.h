#pragma once

#include "spec/report.h"
#include "spec/value.h"

namespace sortie::spec {

/// Reads a node as `key` describes it. The result points into the node. What cannot be read is reported and
/// left unset.
Value readValue(const Key &key, const QString &name, const yaml::Node &node, Report &report);

/// Sets `value.scalar` and `value.given` from `text`, which stands at `where`.
void readScalar(Value &value, const QString &text, yaml::Span where, Report &report);

/// Reads the forms that no Key describes, such as `T4:2`, and says whether `value.node` was one.
bool readIrregularForm(Value &value, Report &report);

/// Reports a key that its Record does not have.
void reportUnknownKey(const Key &record, const yaml::Node &entry, Report &report);

} // namespace sortie::spec
