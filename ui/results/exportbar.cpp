#include "results/exportbar.h"

#include "results/modelsession.h"
#include "support/paths.h"
#include "widgets/banner.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QUrl>

namespace sortie::ui {

ExportBar::ExportBar(ModelSession *session, Banner *banner)
    : ActivityBar("exportProgress"), m_session(session), m_banner(banner)
{
    connect(this, &ActivityBar::clicked, this, &ExportBar::end);
}

void ExportBar::start(const ExportJob &job)
{
    if (isRunning())
        return;
    const auto report = [this, total = job.entries.size()](qsizetype done) {
        showProgress(tr("Exported"), done, total);
    };
    const auto work = [job, report](std::stop_token stop, const Background::Post &post) {
        return job.run(stop, [&](qsizetype done) { post([=] { report(done); }); });
    };
    const models::ExportTargets &targets = job.targets;
    const QString place = std::max({targets.imagesFolder, targets.yoloFolder, targets.cocoFile});
    m_exporting.runReporting(
        work, [this, place, isFile = place == targets.cocoFile](const Result<QStringList> &warnings) {
            end();
            if (!warnings)
                return m_banner->showError(warnings.error());
            const QString done = tr("Exported to %1.").arg(paths::abbreviated(place));
            if (warnings->isEmpty())
                m_banner->showMessage(Banner::Severity::Success, done);
            else
                emit warned(QStringList{done + ' ' + warnings->first()} + warnings->mid(1));
            const QUrl folder = QUrl::fromLocalFile(isFile ? QFileInfo(place).path() : place);
            m_banner->setAction(tr("Show Folder"), [folder] { QDesktopServices::openUrl(folder); });
        });
    report(0);
    m_session->hold(true);
}

void ExportBar::end()
{
    m_exporting.cancel();
    hide();
    m_session->hold(false);
}

} // namespace sortie::ui
