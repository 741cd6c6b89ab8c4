#pragma once

#include <QJsonObject>

namespace sortie::kubernetes {

/// One document in block style. Text is quoted wherever a reader could take it for anything else.
QString toYaml(const QJsonObject &object);

} // namespace sortie::kubernetes
