#pragma once

#include <QJsonObject>

namespace sortie::spec {

/// A JSON Schema (draft 7) of the spec, for other editors.
QJsonObject jsonSchema();

} // namespace sortie::spec
