#include "targets/kubernetes/storage.h"

#include "support/text.h"
#include "targets/kubernetes/errors.h"

#include <QRegularExpression>

#include <cmath>
#include <future>

namespace sortie::kubernetes {

namespace {

/// A cluster that gave no volume is not asked again for so long.
constexpr double secondsOfDoubt = 24 * 3600;

bool isDefault(const QJsonObject &storageClass)
{
    return storageClass["metadata"]["annotations"]["storageclass.kubernetes.io/is-default-class"] == "true";
}

bool isFileSystem(const QJsonObject &storageClass)
{
    static const QRegularExpression shared(
        R"(nfs|cephfs|\befs\.|filestore|file\.csi|azure-file|longhorn|juicefs|gluster)");
    return storageClass["provisioner"].toString().contains(shared);
}

/// A volume that stands ready for the claim, or for any claim of no class.
std::optional<ClaimRequest> spareVolume(const Objects &volumes, const QString &space, bool hasOneNode)
{
    std::optional<ClaimRequest> best;
    for (const QJsonObject &volume : volumes) {
        const QJsonValue spec = volume["spec"];
        const QString storageClass = spec["storageClassName"].toString();
        const bool isShared = spec["accessModes"].toArray().contains("ReadWriteMany");
        const bool suits =
            isShared || (hasOneNode && spec["accessModes"].toArray().contains("ReadWriteOnce"));
        const bool isOurs =
            spec["claimRef"]["name"] == Settings::ownName() && spec["claimRef"]["namespace"] == space;
        const bool isAnyones = !spec["claimRef"].isObject() && storageClass.isEmpty();
        if (volume["status"]["phase"] == "Available" && suits && (isOurs || (isAnyones && !best)))
            best = ClaimRequest{storageClass, isShared, spec["capacity"]["storage"].toString()};
    }
    return best;
}

} // namespace

ClaimRequest usualClaim(const Settings &settings, double wantedGb)
{
    return {settings.storageClass.isEmpty() ? std::nullopt : std::optional(settings.storageClass), true,
            QString::number(std::max(double(settings.storageGb), std::ceil(wantedGb)), 'f', 0) + "Gi"};
}

Result<StoragePlan> planStorage(const Kubectl &kubectl, const Settings &settings, const QJsonObject &claim,
                                bool hasOneNode, double wantedGb)
{
    if (!settings.usesStorage)
        return StoragePlan();
    if (claim["metadata"]["deletionTimestamp"].isString())
        return makeError(ErrorCode::Busy,
                         Tr::tr("The volume claim %1 is being deleted. Launch again once it is gone.")
                             .arg(settings.claimName()));
    if (!claim.isEmpty())
        return StoragePlan{claim, {}, true};
    if (!settings.claim.isEmpty())
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("The namespace %1 has no volume claim %2. Make it, or change the cluster's settings.")
                .arg(kubectl.target().space, settings.claim));
    if (unixTime() < settings.storageFailedAt + secondsOfDoubt)
        return StoragePlan();

    const QString size = usualClaim(settings, wantedGb).size;
    const auto askingFor = [&](const std::optional<QString> &storageClass) {
        StoragePlan plan{{}, {ClaimRequest{storageClass, true, size}}};
        if (hasOneNode)
            plan.attempts.append({storageClass, false, size});
        return plan;
    };
    if (!settings.storageClass.isEmpty())
        return askingFor(settings.storageClass);

    auto listing = std::async(std::launch::async, [&] { return kubectl.get({"persistentvolumes"}); });
    const Result<Objects> classList = kubectl.get({"storageclasses"});
    const Result<Objects> volumes = listing.get();
    if (const auto spare = spareVolume(volumes.valueOr({}), kubectl.target().space, hasOneNode))
        return StoragePlan{{}, {*spare}, true};
    Objects classes = classList.valueOr({});
    std::ranges::stable_partition(classes, isDefault);
    if (const auto shared = std::ranges::find_if(classes, isFileSystem); shared != classes.end())
        return StoragePlan{
            {}, {ClaimRequest{shared->value("metadata")["name"].toString(), true, size}}, true};
    return classList && volumes && std::ranges::none_of(classes, isDefault) ? StoragePlan()
                                                                            : askingFor(std::nullopt);
}

Result<bool> provideStorage(const store::Store &store, const Kubectl &kubectl, const StoragePlan &plan)
{
    if (!plan.existing.isEmpty()) {
        SORTIE_TRY(startStaging(store, kubectl));
        return true;
    }
    for (const ClaimRequest &request : plan.attempts) {
        const auto made = kubectl.create(Objects({claimManifest(kubectl.target().space, request)}));
        if (!made && (lacksRight(made.error()) || made.error().code == ErrorCode::OverQuota))
            break;
        if (!made && made.error().code != ErrorCode::Busy) // Else another launch has just made it.
            return made.error();
        const Result<void> started = startStaging(store, kubectl);
        if (started)
            return true;
        if (started.error().code != ErrorCode::Gone)
            return started.error();
        SORTIE_TRY(removeStorage(kubectl, {}));
    }
    SORTIE_TRY(Settings::change(store, kubectl.target(),
                                [](Settings &settings) { settings.storageFailedAt = unixTime(); }));
    return false;
}

Result<void> removeStorage(const Kubectl &kubectl, const Settings &settings)
{
    QStringList names{stagingReference()};
    if (settings.claim.isEmpty())
        names.append("persistentvolumeclaim/" + Settings::ownName());
    return kubectl.remove(names, true);
}

} // namespace sortie::kubernetes
