#include "targets/kubernetes/settings.h"

#include "platform/user.h"

#include <QJsonArray>

namespace sortie::kubernetes {

Settings Settings::fromJson(const QJsonObject &json)
{
    const Settings usual;
    return {json["image"].toString(usual.image),
            json["stagingImage"].toString(usual.stagingImage),
            json["spareImage"].toString(),
            json["pullSecrets"].toVariant().toStringList(),
            json["idleSeconds"].toInt(usual.idleSeconds),
            json["claim"].toString(),
            json["storageClass"].toString(),
            json["storageGb"].toInt(usual.storageGb),
            json["usesStorage"].toBool(true),
            json["storageFailedAt"].toDouble(),
            json["user"].toInt(),
            json["grows"].toBool(),
            json["queue"].toString(),
            json["queuesStaging"].toBool(),
            {json["context"].toString(), json["namespace"].toString()}};
}

static QJsonObject allFieldsOf(const Settings &settings)
{
    return {{"image", settings.image},
            {"stagingImage", settings.stagingImage},
            {"spareImage", settings.spareImage},
            {"pullSecrets", QJsonArray::fromStringList(settings.pullSecrets)},
            {"idleSeconds", settings.idleSeconds},
            {"claim", settings.claim},
            {"storageClass", settings.storageClass},
            {"storageGb", settings.storageGb},
            {"usesStorage", settings.usesStorage},
            {"storageFailedAt", settings.storageFailedAt},
            {"user", settings.user},
            {"grows", settings.grows},
            {"queue", settings.queue},
            {"queuesStaging", settings.queuesStaging}};
}

QJsonObject Settings::toJson() const
{
    QJsonObject json = allFieldsOf(*this);
    // Only what differs is kept, so that a later Sortie's defaults apply.
    const QJsonObject usual = allFieldsOf({});
    for (const QString &key : usual.keys()) {
        if (json.value(key) == usual[key])
            json.remove(key);
    }
    json.insert("context", target.context);
    json.insert("namespace", target.space);
    return json;
}

QString Settings::ownName()
{
    const QString name = QString::fromStdString(userName());
    return distinctName("sortie-" + (name.isEmpty() ? QString::number(userNumber()) : name), 40);
}

store::Read<Settings> Settings::load(const store::Store &store, const Target &target)
{
    SORTIE_LET(settings, SettingsTable(store).find(target.cluster().text()));
    return settings.value_or(Settings());
}

Result<void> Settings::change(const store::Store &store, const Target &target,
                              const std::function<void(Settings &)> &edit)
{
    const auto editOwn = [&](Settings &settings) {
        edit(settings);
        settings.target = target.cluster();
    };
    SORTIE_TRY(SettingsTable(store).update(target.cluster().text(), editOwn, Settings()));
    return {};
}

Result<void> Settings::forget(const store::Store &store, const Target &target)
{
    return SettingsTable(store).remove(target.cluster().text());
}

} // namespace sortie::kubernetes
