#include "secrets/keychain.h"

#include "platform/qt/desktop.h"
#include "support/logging.h"
#include "support/text.h"

#include <QEventLoop>
#include <QThread>
#include <qt6keychain/keychain.h>

#include <future>

namespace sortie::secrets {

namespace {

constexpr const char *service = "Sortie";

struct Outcome {
    QKeychain::Error error = QKeychain::OtherError;
    QString text; ///< What was read, or the description of the error.
};

/// QtKeychain's jobs share one queue, and are answered through the main thread's event loop.
Outcome runJob(const QString &key, const std::function<QKeychain::Job *()> &makeJob)
{
    const auto promise = std::make_shared<std::promise<Outcome>>();
    std::future<Outcome> outcome = promise->get_future();
    QMetaObject::invokeMethod(QCoreApplication::instance(), [=] {
        QKeychain::Job *job = makeJob();
        job->setKey(key);
        QObject::connect(job, &QKeychain::Job::finished, [promise](QKeychain::Job *finished) {
            const auto *reader = qobject_cast<QKeychain::ReadPasswordJob *>(finished);
            const bool hasText = reader && finished->error() == QKeychain::NoError;
            promise->set_value({finished->error(), hasText ? reader->textData() : finished->errorString()});
        });
        job->start();
    });
    const bool onMainThread = QThread::currentThread() == QCoreApplication::instance()->thread();
    while (onMainThread && outcome.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents | QEventLoop::ExcludeUserInputEvents);
    return outcome.get();
}

Message lockedMessage()
{
    return Tr::tr("The keychain is locked. Unlock it and try again.");
}

Message missingMessage()
{
    return Tr::tr("There is no keychain to save secrets in. Start one, such as GNOME Keyring or KWallet.");
}

Result<void> resultOf(const Outcome &outcome)
{
    if (outcome.error == QKeychain::NoError || outcome.error == QKeychain::EntryNotFound)
        return {};
    const bool locked =
        outcome.error == QKeychain::AccessDenied || outcome.error == QKeychain::AccessDeniedByUser;
    return makeError(ErrorCode::Denied, locked ? lockedMessage() : missingMessage(), outcome.text);
}

} // namespace

std::optional<QString> read(const QString &key)
{
    const Outcome outcome = runJob(key, [] { return new QKeychain::ReadPasswordJob(service); });
    if (outcome.error != QKeychain::NoError && outcome.error != QKeychain::EntryNotFound)
        qCDebug(appLog, "The keychain cannot be read: %s", qUtf8Printable(outcome.text));
    return outcome.error == QKeychain::NoError ? std::optional(hideFromLog(outcome.text)) : std::nullopt;
}

Result<void> write(const QString &key, const QString &secret)
{
    hideFromLog(secret);
    return resultOf(runJob(key, [secret] {
        auto *job = new QKeychain::WritePasswordJob(service);
        job->setTextData(secret);
        return job;
    }));
}

Result<void> remove(const QString &key)
{
    return resultOf(runJob(key, [] { return new QKeychain::DeletePasswordJob(service); }));
}

Result<void> checkKeychain()
{
    if (isKeychainLocked())
        return makeError(ErrorCode::Denied, lockedMessage());
    const Outcome probe = runJob("probe", [] { return new QKeychain::ReadPasswordJob(service); });
    if (probe.error == QKeychain::OtherError || probe.error == QKeychain::NoBackendAvailable)
        return makeError(ErrorCode::NotFound, missingMessage());
    return resultOf(probe);
}

} // namespace sortie::secrets
