#include "targets/kubernetes/yaml.h"

#include <QJsonArray>
#include <QRegularExpression>

#include <yaml-cpp/emitter.h>

namespace sortie::kubernetes {

namespace {

/// The emitter would leave "no" and "0755" bare, and U+2028 as it is, all of which YAML 1.1 reads otherwise.
void writeText(YAML::Emitter &out, const QString &text)
{
    static const QRegularExpression plain(
        R"(^(?!(y|n|yes|no|on|off|true|false|null)\z)[a-z/]([-\w./:]*\w)?\z)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression unprintable(R"([\x7f\p{Zl}\p{Zp}\p{Cf}])");
    if (!text.contains(plain))
        out << YAML::DoubleQuoted;
    if (text.contains(unprintable))
        out << YAML::EscapeNonAscii;
    out << text.toStdString();
}

void write(YAML::Emitter &out, const QJsonValue &value)
{
    if (value.isObject()) {
        const QJsonObject object = value.toObject();
        QStringList keys = object.keys();
        std::ranges::stable_partition(keys, [](const QString &key) { return key == "name"; });
        if (object.contains("apiVersion"))
            std::ranges::stable_partition(keys, [](const QString &key) {
                return key == "apiVersion" || key == "kind" || key == "metadata";
            });
        out << (keys.isEmpty() ? YAML::Flow : YAML::Block) << YAML::BeginMap;
        for (const QString &key : keys) {
            writeText(out, key);
            write(out, object[key]);
        }
        out << YAML::EndMap;
    } else if (value.isArray()) {
        out << (value.toArray().isEmpty() ? YAML::Flow : YAML::Block) << YAML::BeginSeq;
        for (const QJsonValue item : value.toArray())
            write(out, item);
        out << YAML::EndSeq;
    } else if (value.isString()) {
        writeText(out, value.toString());
    } else if (value.isDouble()) {
        out << QString::number(value.toDouble(), 'g', 16).toStdString();
    } else if (value.isBool()) {
        out << value.toBool();
    } else {
        out << YAML::LowerNull << YAML::Null;
    }
}

} // namespace

QString toYaml(const QJsonObject &object)
{
    YAML::Emitter out;
    write(out, object);
    return QString::fromUtf8(out.c_str()) + '\n';
}

} // namespace sortie::kubernetes
