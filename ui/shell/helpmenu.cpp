#include "shell/helpmenu.h"

#include "support/localised.h"
#include "support/logging.h"
#include "support/text.h"
#include "theme/icons.h"
#include "widgets/reportdialog.h"
#include "workflows/diagnostics.h"

#include <QDesktopServices>
#include <QMenu>
#include <QUrl>

namespace sortie::ui {

static Result<QString> gatherDiagnostics(const std::stop_token & /*stop*/)
{
    const QString report = core::describeDiagnosis(core::diagnose());
    return report + '\n' + localised(Tr::tr("The log's last lines")) + '\n' + core::recentLog();
}

static void showAbout(QWidget *window)
{
    const QString explanation =
        Tr::tr("Sortie %1 is free software under the GNU GPL, version 3. Add these diagnostics to a bug "
               "report. They name your hosts and folders, and hold no key or password.")
            .arg(QCoreApplication::applicationVersion());
    (new ReportDialog(Tr::tr("About Sortie"), explanation, Tr::tr("Copy Diagnostics"), gatherDiagnostics,
                      window))
        ->showModally();
}

QMenu *makeHelpMenu(QWidget *window)
{
    auto *menu = new QMenu(Tr::tr("Help"), window);
    menu->setIcon(theme::icon("info", theme::Color::Muted));
    menu->setObjectName("help");
    menu->addAction(Tr::tr("Open Log Folder"), window,
                    [] { QDesktopServices::openUrl(QUrl::fromLocalFile(makeLogFolder())); })
        ->setObjectName("openLogFolder");
    menu->addAction(Tr::tr("About Sortie"), window, [window] { showAbout(window); })->setObjectName("about");
    return menu;
}

} // namespace sortie::ui
