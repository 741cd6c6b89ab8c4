#include "targets/kubernetes/stagingpod.h"

#include "base/wait.h"
#include "support/text.h"
#include "targets/kubernetes/errors.h"
#include "targets/kubernetes/kueue.h"
#include "targets/kubernetes/manifests.h"
#include "targets/kubernetes/podstate.h"

#include <QElapsedTimer>

#include <future>

namespace sortie::kubernetes {

using core::QueueEntry;

namespace {

/// Enough for a cloud to add a node, or to make a file share.
constexpr qint64 timeoutMilliseconds = 600'000;

class Starter {
public:
    Starter(const store::Store &store, const Kubectl &kubectl, StagingPod staging, Settings settings)
        : m_store(store), m_kubectl(kubectl), m_staging(std::move(staging)), m_settings(std::move(settings))
    {
    }

    Result<void> run(bool isAbsent)
    {
        QElapsedTimer clock;
        clock.start();
        if (isAbsent) {
            auto clearing = std::async(std::launch::async, [this] { return removeIfEnded(); });
            SORTIE_TRY(checkClaim());
            SORTIE_TRY(clearing.get());
        }
        while (!clock.hasExpired(timeoutMilliseconds)) {
            if (!isAbsent)
                SORTIE_TRY(checkClaim());
            SORTIE_LET(entry, std::exchange(isAbsent, false) ? QueueEntry{QueueEntry::State::Ended} : look());
            const bool isRunning = entry.state == QueueEntry::State::Running;
            if (!isRunning)
                SORTIE_TRY(react(entry));
            if (isRunning || startsPromptly())
                return m_hasLearnt ? remember() : Result<void>();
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
        const bool isShared = m_staging.name == Settings::ownName();
        const Result<Objects> claims = m_kubectl.get({"persistentvolumeclaim/" + m_staging.claim});
        // A job's own claim is given up once it counts as gone, so only the cluster's word will do for that.
        if (!claims && (!isShared || !lacksRight(claims.error())))
            return claims.error();
        const QJsonObject found = claims.valueOr({}).value(0);
        if (found.isEmpty() || found["metadata"]["deletionTimestamp"].isString())
            return makeError(
                ErrorCode::Gone,
                !isShared
                    ? Tr::tr("The job's volume claim %1 was deleted from %2.")
                          .arg(m_staging.claim, m_kubectl.target().text())
                    : Tr::tr(
                          "Sortie has no volume claim in %1, so it keeps nothing there. The next launch makes one.")
                          .arg(m_kubectl.target().text()));
        m_isBound = found["status"]["phase"] == "Bound";
        if (m_isBound || (m_starts == 0 && m_pod.isEmpty()))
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
                .arg(m_kubectl.target().context, m_staging.claim),
            said);
    }

    Result<QueueEntry> look()
    {
        SORTIE_LET(pods, m_kubectl.get({m_staging.reference()}));
        m_pod = pods.value(0);
        if (pods.isEmpty())
            return QueueEntry{QueueEntry::State::Ended};
        if (m_pod.value("metadata")["deletionTimestamp"].isString())
            return QueueEntry{.reason = EndReason::Starting}; // Its name will be free in a moment.
        Presence staging{.pods = pods};
        if (staging.needsWarnings())
            staging.warnings = warningsIn(m_kubectl);
        if (isHeldBack(m_pod))
            staging.admissions = admissionsFor(m_kubectl, pods);
        return staging.entryOf(0);
    }

    Result<void> react(const QueueEntry &entry)
    {
        constexpr int mostStarts = 2;
        const bool hasEnded = entry.state == QueueEntry::State::Ended;
        if (hasEnded && m_starts < mostStarts) {
            if (!m_pod.isEmpty())
                SORTIE_TRY(removeIfEnded());
            return start();
        }
        if (entry.reason == EndReason::ImagePull && !m_settings.spareImage.isEmpty() &&
            m_settings.spareImage != m_settings.stagingImage) {
            m_settings.stagingImage = m_settings.spareImage;
            return restart();
        }
        if (entry.reason == EndReason::WaitingInQueue && queueOf(m_pod).isEmpty() && joinQueue())
            return restart();
        return hasEnded || entry.reason == EndReason::ImagePull ? giveUp(entry, ErrorCode::Failed)
                                                                : Result<void>();
    }

    /// Another client may have started a new one since, which stays.
    [[nodiscard]] Result<void> removeIfEnded() const
    {
        return m_kubectl.remove(
            {"pods",
             "--field-selector=status.phase!=Pending,status.phase!=Running,metadata.name=" + m_staging.name},
            false);
    }

    /// Returns whether that is a change.
    bool joinQueue()
    {
        if (m_settings.queue.isEmpty())
            m_settings.queue = LocalQueues::find(m_kubectl).valueOr({}).usual();
        return !m_settings.queue.isEmpty() && !std::exchange(m_settings.queuesStaging, true);
    }

    Result<void> restart()
    {
        m_hasLearnt = true;
        SORTIE_TRY(m_kubectl.remove({m_staging.reference()}, true));
        return start();
    }

    Result<void> start()
    {
        const auto create = [this] {
            return m_kubectl.create(
                Objects({stagingManifest(m_kubectl.target().space, m_staging, m_settings)}));
        };
        auto made = create();
        if (!made && demandsQueue(made.error()) && joinQueue()) {
            m_hasLearnt = true;
            made = create();
        }
        m_isNew = bool(made);
        m_starts += int(m_isNew);
        if (made || made.error().code == ErrorCode::Busy) // Another client may have been quicker.
            return {};
        if (made.error().code != ErrorCode::OverQuota)
            return made.error();
        return giveUp({.message = Tr::tr("It needs room in the namespace's quota %1.")
                                      .arg(describeQuota(toQt(made.error().detail)))},
                      ErrorCode::Unreachable);
    }

    /// Most pods do, and one watch sees that sooner than many questions, each of which starts a kubectl.
    bool startsPromptly()
    {
        return std::exchange(m_isNew, false) &&
               m_kubectl.run({"wait", "--for=condition=Ready", "--timeout=5s", m_staging.reference()});
    }

    [[nodiscard]] Result<void> remember() const
    {
        return Settings::change(m_store, m_kubectl.target(), [this](Settings &settings) {
            settings.stagingImage = m_settings.stagingImage;
            settings.queue = m_settings.queue;
            settings.queuesStaging = m_settings.queuesStaging;
        });
    }

    [[nodiscard]] Error giveUp(const QueueEntry &entry, ErrorCode code) const
    {
        logIfFailed(m_kubectl.remove({m_staging.reference()}, false));
        return makeError(
            code,
            joinMessages({Tr::tr("Sortie's staging pod did not start in %1.").arg(m_kubectl.target().text()),
                          entry.message}));
    }

    const store::Store &m_store;
    const Kubectl &m_kubectl;
    StagingPod m_staging;
    Settings m_settings;
    QueueEntry m_last;
    QJsonObject m_pod; ///< As last seen.
    int m_starts = 0;
    bool m_isNew = false; ///< It was just made.
    bool m_isBound = false;
    bool m_hasLearnt = false; ///< The settings were changed to get it started.
};

} // namespace

Result<void> startStaging(const store::Store &store, const Kubectl &kubectl, const StagingPod &staging,
                          bool isAbsent)
{
    SORTIE_LET(settings, Settings::load(store, kubectl.target()));
    return Starter(store, kubectl, staging, settings).run(isAbsent);
}

Result<QJsonObject> findClaim(const Kubectl &kubectl, const Settings &settings)
{
    const Result<Objects> found = kubectl.get({"persistentvolumeclaim/" + settings.claimName()});
    if (!found && !lacksRight(found.error()))
        return found.error();
    return found.valueOr({}).value(0);
}

} // namespace sortie::kubernetes
