#include "support/json.h"

#include "platform/files.h"
#include "protocol/codec.h"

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

QJsonValue textOrNull(const Message &message)
{
    return textOrNull(QString::fromStdString(message.english()));
}

void putMessage(QJsonObject &record, const char *name, const Message &message)
{
    const QJsonObject fields = jsonObjectIn(protocol::messageToJson(name, message));
    for (auto field = fields.begin(); field != fields.end(); ++field)
        record.insert(field.key(), *field);
}

Message messageIn(const QJsonObject &record, const char *name)
{
    QJsonObject fields; // A record can be large.
    for (auto field = record.begin(); field != record.end(); ++field) {
        if (field.key().startsWith(name))
            fields.insert(field.key(), *field);
    }
    return protocol::messageFromJson(name,
                                     QJsonDocument(fields).toJson(QJsonDocument::Compact).toStdString());
}

} // namespace sortie
