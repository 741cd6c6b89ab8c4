#pragma once

#include "base/result.h"
#include "spec/value.h"

/// Changes to a spec's text that touch only the lines of the value concerned: comments, order and unknown
/// keys survive. They return the new text, and fail where the old one is not YAML.
namespace sortie::spec {

/// Sets the value at `path`, adding the keys above it as needed. Null removes it, and the position just past
/// the end of a list appends. A list of scalars is changed item by item.
Result<QString> setValue(const QString &text, const Path &path, const QJsonValue &value);

/// Gives an entry of a table, such as a variable, another name.
Result<QString> renameEntry(const QString &text, const Path &path, const QString &name);

} // namespace sortie::spec
