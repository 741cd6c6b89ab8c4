#include "support/json.h"

#include "platform/files.h"

#include <QJsonDocument>

namespace sortie {

QJsonObject jsonObjectIn(std::string_view text)
{
    return QJsonDocument::fromJson(QByteArray(text.data(), qsizetype(text.size()))).object();
}

QJsonObject readJsonObject(const std::string &path)
{
    return jsonObjectIn(readFile(path).valueOr({}));
}

QJsonValue textOrNull(const QString &text)
{
    return text.isEmpty() ? QJsonValue() : QJsonValue(text);
}

} // namespace sortie
