#pragma once

#include "base/message.h"

#include <QJsonObject>

#include <string_view>

namespace sortie {

/// Empty for text that is not a JSON object.
QJsonObject jsonObjectIn(std::string_view text);
/// The same for a file, which may be missing.
QJsonObject readJsonObject(const std::string &path);

QJsonValue textOrNull(const QString &text);
/// In English.
QJsonValue textOrNull(const Message &message);

/// A stored record has a message in English under `name`, and what translates it in a field beside that.
void putMessage(QJsonObject &record, const char *name, const Message &message);
Message messageIn(const QJsonObject &record, const char *name);

} // namespace sortie
