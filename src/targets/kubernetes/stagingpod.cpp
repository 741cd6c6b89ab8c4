#include "targets/kubernetes/stagingpod.h"

#include "base/wait.h"
#include "support/text.h"
#include "targets/kubernetes/errors.h"
#include "targets/kubernetes/manifests.h"
#include "targets/kubernetes/podstate.h"

#include <QElapsedTimer>

namespace sortie::kubernetes {

using core::QueueEntry;

namespace {

/// Enough for a cloud to add a node, or to make a file share.
constexpr qint64 timeoutMilliseconds = 600'000;

class Starter {
public:
    Starter(const store::Store &store, const Kubectl &kubectl, Settings settings)
        : m_store(store), m_kubectl(kubectl), m_settings(std::move(settings))
    {
    }

    Result<void> run(bool isAbsent)
    {
        QElapsedTimer clock;
        clock.start();
        while (!clock.hasExpired(timeoutMilliseconds)) {
            SORTIE_TRY(checkClaim());
            SORTIE_LET(entry, std::exchange(isAbsent, false) ? QueueEntry{QueueEntry::State::Ended} : look());
            const bool isRunning = entry.state == QueueEntry::State::Running;
            if (!isRunning)
                SORTIE_TRY(react(entry));
            if (isRunning || startsPromptly())
                return m_usesSpareImage ? rememberImage() : Result<void>();
            const std::chrono::milliseconds pause(std::clamp<qint64>(clock.elapsed() / 20, 100, 3000));
            if (!sleepFor(pause, m_kubectl.stop()))
                return cancelledError();
            m_last = entry;
        }
        return m_isBound ? giveUp(m_last, ErrorCode::Unreachable) : noVolume({});
    }

private:
    Result<void> checkClaim()
    {
        if (m_isBound)
            return {};
        SORTIE_LET(claim, findClaim(m_kubectl, m_settings));
        const QJsonValue found = claim;
        if (claim.isEmpty() || found["metadata"]["deletionTimestamp"].isString())
            return makeError(
                ErrorCode::Gone,
                Tr::tr(
                    "Sortie has no volume claim in %1, so it keeps nothing there. The next launch makes one.")
                    .arg(m_kubectl.target().text()));
        m_isBound = found["status"]["phase"] == "Bound";
        if (m_isBound || m_starts == 0)
            return {};
        const QString about = "--field-selector=involvedObject.uid=" + found["metadata"]["uid"].toString();
        for (const QJsonObject &event : m_kubectl.get({"events", about}).valueOr({})) {
            if (event["reason"] == "FailedBinding" || event["reason"] == "ProvisioningFailed")
                return noVolume(event["message"].toString());
        }
        return {};
    }

    [[nodiscard]] Error noVolume(const QString &said) const
    {
        return makeError(
            ErrorCode::Gone,
            Tr::tr("The cluster %1 has no volume for the claim %2. Remove Sortie's storage there, and "
                   "choose a storage class in the cluster's settings.")
                .arg(m_kubectl.target().context, m_settings.claimName()),
            said);
    }

    Result<QueueEntry> look()
    {
        SORTIE_LET(objects, m_kubectl.get({"jobs.batch,pods",
                                           "--selector=" + stagingLabel + '=' + Settings::ownName()}));
        Presence staging = Presence::among(objects, stagingLabel, Settings::ownName());
        const QJsonValue job = staging.controllers.value(0);
        // The pod of an earlier Job may still be on its way out.
        staging.pods.removeIf([&](const QJsonObject &pod) {
            return pod["metadata"]["ownerReferences"][0]["uid"] != job["metadata"]["uid"];
        });
        m_exists = !staging.controllers.isEmpty();
        if (staging.needsWarnings())
            staging.warnings = warningsIn(m_kubectl);
        return staging.entryOf(0);
    }

    Result<void> react(const QueueEntry &entry)
    {
        constexpr int mostStarts = 2;
        const bool hasEnded = entry.state == QueueEntry::State::Ended;
        if (hasEnded && m_starts < mostStarts)
            return start();
        if (entry.reason == EndReason::ImagePull && !m_settings.spareImage.isEmpty() &&
            m_settings.spareImage != m_settings.stagingImage) {
            m_settings.stagingImage = m_settings.spareImage;
            m_usesSpareImage = true;
            return start();
        }
        if (hasEnded || entry.reason == EndReason::ImagePull || entry.reason == EndReason::PodRefused)
            return giveUp(entry, ErrorCode::Failed);
        return entry.reason == EndReason::WaitingForQuota ? giveUp(entry, ErrorCode::Unreachable)
                                                          : Result<void>();
    }

    Result<void> start()
    {
        ++m_starts;
        if (m_exists)
            SORTIE_TRY(m_kubectl.remove({stagingReference()}, false));
        const auto made = m_kubectl.create(Objects({stagingManifest(m_kubectl.target().space, m_settings)}));
        m_newUid = made.valueOr({}).value("Job/" + Settings::ownName());
        // Another client may have been quicker.
        return made || made.error().code == ErrorCode::Busy ? Result<void>() : made.error();
    }

    /// Most pods do, and one watch sees that sooner than many questions, each of which starts a kubectl.
    bool startsPromptly()
    {
        const QString uid = std::exchange(m_newUid, {});
        return !uid.isEmpty() && m_kubectl.run({"wait", "--for=condition=Ready", "--timeout=5s", "pods",
                                                "--selector=controller-uid=" + uid});
    }

    [[nodiscard]] Result<void> rememberImage() const
    {
        return Settings::change(m_store, m_kubectl.target(), [this](Settings &settings) {
            settings.stagingImage = m_settings.stagingImage;
        });
    }

    [[nodiscard]] Error giveUp(const QueueEntry &entry, ErrorCode code) const
    {
        logIfFailed(m_kubectl.remove({stagingReference()}, false));
        return makeError(
            code,
            joinMessages({Tr::tr("Sortie's staging pod did not start in %1.").arg(m_kubectl.target().text()),
                          entry.message}));
    }

    const store::Store &m_store;
    const Kubectl &m_kubectl;
    Settings m_settings;
    QueueEntry m_last;
    QString m_newUid; ///< Of a Job that was just made.
    int m_starts = 0;
    bool m_exists = false;
    bool m_isBound = false;
    bool m_usesSpareImage = false;
};

} // namespace

QString stagingReference()
{
    return "job.batch/" + Settings::ownName();
}

Result<void> startStaging(const store::Store &store, const Kubectl &kubectl, bool isAbsent)
{
    SORTIE_LET(settings, Settings::load(store, kubectl.target()));
    return Starter(store, kubectl, settings).run(isAbsent);
}

Result<QJsonObject> findClaim(const Kubectl &kubectl, const Settings &settings)
{
    const Result<Objects> found = kubectl.get({"persistentvolumeclaim/" + settings.claimName()});
    if (!found && !lacksRight(found.error()))
        return found.error();
    return found.valueOr({}).value(0);
}

} // namespace sortie::kubernetes
