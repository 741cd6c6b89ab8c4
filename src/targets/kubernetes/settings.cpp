#include "targets/kubernetes/settings.h"

#include <QJsonArray>

#include <pwd.h>
#include <unistd.h>

namespace sortie::kubernetes {

namespace {

const QString recordKind = QStringLiteral("kubernetes-settings");

Settings fromJson(const QJsonObject &json)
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
            json["grows"].toBool()};
}

QJsonObject toJson(const Settings &settings)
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
            {"grows", settings.grows}};
}

} // namespace

QString Settings::ownName()
{
    passwd entry{};
    passwd *found = nullptr;
    std::array<char, 4096> buffer{};
    ::getpwuid_r(::getuid(), &entry, buffer.data(), buffer.size(), &found);
    return distinctName("sortie-" + (found ? QString(entry.pw_name) : QString::number(::getuid())), 40);
}

Settings Settings::load(const store::Store &store, const Target &target)
{
    return fromJson(store.record(recordKind, target.cluster().text()).valueOr({}));
}

Result<void> Settings::change(const store::Store &store, const Target &target,
                              const std::function<void(Settings &)> &edit)
{
    return store.changeRecord(recordKind, target.cluster().text(), [&](QJsonObject &record) {
        Settings settings = fromJson(record);
        edit(settings);
        record = toJson(settings);
        // Only what differs is kept, so that a later Sortie's defaults apply.
        const QJsonObject usual = toJson({});
        for (const QString &key : usual.keys()) {
            if (record.value(key) == usual[key])
                record.remove(key);
        }
        record.insert("context", target.context);
        record.insert("namespace", target.space);
    });
}

Result<void> Settings::forget(const store::Store &store, const Target &target)
{
    return store.changeRecord(recordKind, target.cluster().text(), [](QJsonObject &record) { record = {}; });
}

QList<Target> usedTargets(const store::Store &store)
{
    QList<Target> targets;
    for (const QJsonObject &record : store.records(recordKind).valueOr({}))
        targets.append({record["context"].toString(), record["namespace"].toString()});
    return targets;
}

} // namespace sortie::kubernetes
