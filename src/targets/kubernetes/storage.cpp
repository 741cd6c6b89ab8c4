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

struct StorageClass {
    QString name;
    QString provisioner; ///< Empty where the user may not see it. The name is then all there is to go by.

    [[nodiscard]] bool is(const QRegularExpression &kind) const
    {
        return (provisioner.isEmpty() ? name : provisioner).contains(kind);
    }

    /// A claim in it rents a cloud's file server, often by the terabyte.
    [[nodiscard]] bool isBilled() const
    {
        static const QRegularExpression kind(
            R"(filestore|\befs\b|file\.csi|azure-?file|fsx|azurelustre|lustre\.csi\.storage|parallelstore|fss\.csi|)"
            R"(nasplugin|alicloud-nas|^(standard|premium|enterprise(-multishare)?|zonal|regional)-rwx$)");
        return is(kind);
    }

    [[nodiscard]] bool isFileSystem() const
    {
        static const QRegularExpression kind("nfs|cephfs|longhorn|juicefs|gluster");
        return is(kind) && !isBilled();
    }

    /// Asking it for a shared volume would only cost time.
    [[nodiscard]] bool isDisk() const
    {
        static const QRegularExpression kind(
            R"(\b(pd|ebs|disk|rbd|cinder|block|dobs|hetzner|rwo|gp[23]|managed-csi|local-path|topolvm)\b|)"
            "blockvolume|blockstorage|diskplugin");
        return is(kind);
    }

    /// Its one server of metadata is brought down by many small files, so sites forbid pip and conda there.
    [[nodiscard]] bool suitsEnvironments() const
    {
        static const QRegularExpression kind(
            "cephfs|ceph-filesystem|gluster|juicefs|lustre|beegfs|seaweedfs");
        return !name.contains(kind) && !provisioner.contains(kind);
    }
};

StorageClass classOf(const QJsonObject &claim)
{
    return {claim["spec"]["storageClassName"].toString(),
            claim["metadata"]["annotations"]["volume.kubernetes.io/storage-provisioner"].toString()};
}

/// The usual one first.
QList<StorageClass> classesOf(const StorageOffer &offer)
{
    QList<StorageClass> classes;
    for (const QJsonObject &one : offer.classes)
        classes.append({one["metadata"]["name"].toString(), one["provisioner"].toString()});
    if (!offer.usualClass.isEmpty() &&
        std::ranges::count(classes, offer.usualClass, &StorageClass::name) == 0)
        classes.append({offer.usualClass, {}});
    std::ranges::stable_partition(classes,
                                  [&](const StorageClass &one) { return one.name == offer.usualClass; });
    return classes;
}

/// Where volumes of no class stand ready for all of the pods.
std::optional<ClaimRequest> spareVolumeForEach(Objects volumes, int pods)
{
    volumes.removeIf([](const QJsonObject &volume) {
        const QJsonValue spec = volume["spec"];
        return volume["status"]["phase"] != "Available" || spec["claimRef"].isObject() ||
               !spec["storageClassName"].toString().isEmpty() ||
               !spec["accessModes"].toArray().contains("ReadWriteOnce");
    });
    if (volumes.size() < pods)
        return std::nullopt;
    const auto sizeOf = [](const QJsonObject &volume) {
        return volume["spec"]["capacity"]["storage"].toString();
    };
    std::ranges::sort(volumes, std::greater(),
                      [&](const QJsonObject &volume) { return amountOf(sizeOf(volume)); });
    return ClaimRequest{QString(""), false, sizeOf(volumes[pods - 1])};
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

Result<StorageOffer> askForOffer(const Kubectl &kubectl, ClaimRequest sample)
{
    const auto listing = [&](const char *kind) {
        return std::async(std::launch::async, [&kubectl, kind] { return kubectl.get({kind}); });
    };
    auto classListing = listing("storageclasses");
    auto volumeListing = listing("persistentvolumes");
    sample.isShared = false;
    // This names the default class even to those who may not list classes.
    QJsonObject claim = claimManifest(kubectl.target().space, sample);
    claim["metadata"] = QJsonObject{{"generateName", Settings::ownName() + '-'}};
    const Result<Objects> admitted = kubectl.rehearse(Objects({claim}), false);
    const Result<Objects> classes = classListing.get();
    const Result<Objects> volumes = volumeListing.get();
    StorageOffer offer{classes.valueOr({}), volumes.valueOr({}), classes && volumes};
    if (admitted) {
        offer.usualClass = classOf(admitted->value(0)).name;
        return offer;
    }
    const Error &refusal = admitted.error();
    offer.admitsClaim = false;
    const bool isRefused =
        lacksRight(refusal) || refusal.code == ErrorCode::OverQuota || refusal.code == ErrorCode::BadInput;
    return isRefused ? Result<StorageOffer>(offer) : refusal;
}

} // namespace

ClaimRequest usualClaim(const Settings &settings, double wantedGb)
{
    return {settings.storageClass.isEmpty() ? std::nullopt : std::optional(settings.storageClass), true,
            QString::number(std::max(double(settings.storageGb), std::ceil(wantedGb)), 'f', 0) + "Gi"};
}

StoragePlan chooseStorage(const StorageOffer &offer, const Settings &settings, const QString &space,
                          const StorageNeed &need)
{
    StoragePlan plan;
    if (!offer.admitsClaim)
        return plan;
    QList<StorageClass> classes = classesOf(offer);
    const bool isChosen = !settings.storageClass.isEmpty();
    if (const auto billed = std::ranges::find_if(classes, &StorageClass::isBilled);
        !isChosen && billed != classes.end())
        plan.billedClass = billed->name;
    classes.removeIf(
        [&](const StorageClass &one) { return isChosen ? one.name != offer.usualClass : one.isBilled(); });
    const auto first = [&](bool (StorageClass::*isOfKind)() const) {
        const auto found = std::ranges::find_if(classes, isOfKind);
        return found == classes.end() ? std::nullopt : std::optional(*found);
    };
    const bool hasUsual = !classes.isEmpty() && classes.first().name == offer.usualClass;
    const std::optional<StorageClass> usual = hasUsual ? classes.first() : first(&StorageClass::isDisk);
    const QString size = usualClaim(settings, need.gigabytes).size;
    plan.forEachPod =
        usual ? ClaimRequest{usual->name, false, size} : spareVolumeForEach(offer.volumes, need.pods);
    if (unixTime() < settings.storageFailedAt + secondsOfDoubt)
        return plan;

    const std::optional<ClaimRequest> spare =
        isChosen ? std::nullopt : spareVolume(offer.volumes, space, need.hasOneNode);
    const std::optional<StorageClass> shared = first(&StorageClass::isFileSystem);
    plan.isCertain = spare || shared;
    if (spare) {
        plan.attempts = {*spare};
        plan.suitsEnvironments =
            StorageClass{spare->storageClass.value_or(QString()), {}}.suitsEnvironments();
    } else if (const std::optional<StorageClass> &found = shared ? shared : usual) {
        const StorageClass &taken = *found;
        if (shared || !taken.isDisk())
            plan.attempts.append({taken.name, true, size});
        if (need.hasOneNode)
            plan.attempts.append({taken.name, false, size});
        plan.suitsEnvironments = taken.suitsEnvironments();
    } else if (!offer.isAllSeen) { // A volume of no class may stand ready.
        plan.attempts.append({QString(""), true, size});
    }
    return plan;
}

Result<StoragePlan> planStorage(const Kubectl &kubectl, const Settings &settings, const QJsonObject &claim,
                                const StorageNeed &need)
{
    if (!settings.usesStorage)
        return StoragePlan();
    if (claim["metadata"]["deletionTimestamp"].isString())
        return makeError(ErrorCode::Busy,
                         Tr::tr("The volume claim %1 is being deleted. Launch again once it is gone.")
                             .arg(settings.claimName()));
    if (!claim.isEmpty())
        return StoragePlan{
            .existing = claim, .isCertain = true, .suitsEnvironments = classOf(claim).suitsEnvironments()};
    if (!settings.claim.isEmpty())
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("The namespace %1 has no volume claim %2. Make it, or change the cluster's settings.")
                .arg(kubectl.target().space, settings.claim));
    SORTIE_LET(offer, askForOffer(kubectl, usualClaim(settings, need.gigabytes)));
    return chooseStorage(offer, settings, kubectl.target().space, need);
}

Result<bool> provideStorage(const store::Store &store, const Kubectl &kubectl, const StoragePlan &plan)
{
    SORTIE_LET(before, Settings::load(store, kubectl.target()));
    const StagingPod staging = StagingPod::of(before);
    if (!plan.existing.isEmpty()) {
        SORTIE_TRY(startStaging(store, kubectl, staging));
        return true;
    }
    for (const ClaimRequest &request : plan.attempts) {
        const auto made = kubectl.create(Objects({claimManifest(kubectl.target().space, request)}));
        if (!made && (lacksRight(made.error()) || made.error().code == ErrorCode::OverQuota))
            break;
        if (!made && made.error().code != ErrorCode::Busy) // Else another launch has just made it.
            return made.error();
        const Result<void> started = startStaging(store, kubectl, staging);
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

QStringList stagingObjects()
{
    return {"pod/" + Settings::ownName(), "job.batch/" + Settings::ownName()};
}

Result<void> removeStorage(const Kubectl &kubectl, const Settings &settings)
{
    QStringList names = stagingObjects();
    if (settings.claim.isEmpty())
        names.append("persistentvolumeclaim/" + Settings::ownName());
    return kubectl.remove(names, true);
}

} // namespace sortie::kubernetes
