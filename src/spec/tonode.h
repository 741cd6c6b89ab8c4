#pragma once

#include "spec/value.h"

namespace sortie::spec {

/// How `json` is best written under `key`: keys in the description's order, and lists of words on one line.
yaml::Node toNode(const Key &key, const QJsonValue &json);

/// A value that was written in a short or irregular form, in the long one.
yaml::Node toLongForm(const Value &value);

} // namespace sortie::spec
