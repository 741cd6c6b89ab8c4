#include "console/forwardrow.h"

#include "jobs/jobwording.h"
#include "jobs/portforward.h"
#include "support/localised.h"

#include <QDesktopServices>
#include <QUrl>

namespace sortie::ui {

ForwardRow::ForwardRow(std::shared_ptr<jobs::Context> context, const TargetId &target, int port)
{
    setObjectName("forward." + QString::number(port));
    m_serving.runReporting(
        [this, context, target, port](std::stop_token stop, const Background::Post &post) -> Result<void> {
            SORTIE_TRY(context->connect(target, jobs::Asking::Allowed, stop));
            SORTIE_LET(forward, jobs::PortForward::listen(target, port));
            const QString url = "http://127.0.0.1:" + QString::number(forward.localPort());
            const auto showState = [this, url, target, port](const QString &problem) {
                const QString route =
                    tr("%1 leads to port %2 on %3.").arg(url, QString::number(port), targetName(target.name));
                showMessage(problem.isEmpty() ? Severity::Success : Severity::Warning,
                            (route + ' ' + problem).trimmed());
                setAction(tr("Open in Browser"), [url] { QDesktopServices::openUrl(QUrl(url)); });
            };
            post([showState] { showState({}); });
            forward.serve(*context, stop, [&](const Error &error) {
                post([showState, error] { showState(localised(error)); });
            });
            return {};
        },
        [this](const Result<void> &served) {
            if (!served)
                showError(served.error());
        });
}

void ForwardRow::hideEvent(QHideEvent * /*event*/)
{
    if (isHidden()) // Itself, not its page.
        deleteLater();
}

} // namespace sortie::ui
