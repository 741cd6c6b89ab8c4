#include "results/resultsmessages.h"

#include "models/batch.h"
#include "results/modelsession.h"
#include "support/filenames.h"
#include "support/text.h"
#include "widgets/banner.h"

namespace sortie::ui {

using Severity = Banner::Severity;

ResultsMessages::ResultsMessages(ModelSession *session, Banner *banner)
    : QObject(banner), m_session(session), m_banner(banner)
{
    connect(m_session, &ModelSession::loadFailed, this, &ResultsMessages::showLoadFailure);
    connect(m_session, &ModelSession::workerDied, this, [this](const Error &error) {
        m_banner->showMessage(Severity::Warning, tr("%1 Sortie has started it again.").arg(error.message),
                              toQt(error.detail));
    });
    connect(m_session, &ModelSession::modelLoaded, this, [this](int lane) {
        const detection::ModelInfo &info = m_session->model(lane)->info;
        QStringList warnings;
        for (const Message &warning : info.warnings)
            warnings.append(warning);
        if (info.namesAreGuessed && warnings.isEmpty())
            m_banner->showMessage(Severity::Info,
                                  tr("%1 holds no class names. You can give them in the model's settings.")
                                      .arg(m_session->model(lane)->name()));
        showWarnings(warnings);
    });
}

void ResultsMessages::showCutWarning(const QString &warning)
{
    replaceWarnings(m_cutWarning, warning.isEmpty() ? QStringList() : QStringList{warning});
}

void ResultsMessages::showListingWarnings(const QStringList &warnings)
{
    replaceWarnings(m_listingWarning, warnings);
}

void ResultsMessages::showListingFailure(const Error &error)
{
    m_banner->showError(error);
    m_listingWarning = m_banner->text();
}

void ResultsMessages::showWarnings(const QStringList &warnings)
{
    constexpr qsizetype mostShown = 3;
    if (warnings.isEmpty())
        return;
    QStringList lines = warnings.first(std::min(mostShown, warnings.size()));
    if (warnings.size() > mostShown)
        lines.append(tr("And %1 more.").arg(warnings.size() - mostShown));
    m_banner->showMessage(Severity::Warning, lines.join('\n'));
}

void ResultsMessages::replaceWarnings(QString &shown, const QStringList &warnings)
{
    if (!shown.isEmpty() && m_banner->text() == shown)
        m_banner->hide();
    showWarnings(warnings);
    shown = warnings.isEmpty() ? QString() : m_banner->text();
}

void ResultsMessages::showLoadFailure(int lane, detection::LoadRequest request, const Error &error)
{
    const QString path = pathFromBytes(request.path);
    if (error.code != ErrorCode::NeedsConsent)
        return m_banner->showMessage(Severity::Error, models::describeFailure(path, error),
                                     toQt(error.detail));
    m_banner->showMessage(Severity::Warning,
                          tr("%1 is TorchScript: a program, which can do all that you can on this computer. "
                             "Open it only if you trust where it came from.")
                              .arg(path.section('/', -1)));
    request.allowPrograms = true;
    m_banner->setAction(tr("Trust and Open"), [this, lane, request] {
        m_banner->hide();
        m_session->load(lane, request);
    });
}

} // namespace sortie::ui
