#include "shell/helpmenu.h"

#include "manual/manualwindow.h"
#include "shell/helptopics.h"
#include "support/localised.h"
#include "support/logging.h"
#include "support/text.h"
#include "theme/icons.h"
#include "widgets/reportdialog.h"
#include "workflows/diagnostics.h"

#include <QApplication>
#include <QDesktopServices>
#include <QKeyEvent>
#include <QMenu>
#include <QUrl>
#include <QWindow>

namespace sortie::ui {

namespace {

/// F1 in a dialog, which blocks the window's shortcuts. It acts once the key has come up to the dialog
/// itself.
class DialogHelpKey : public QObject {
public:
    explicit DialogHelpKey(QObject *parent) : QObject(parent)
    {
        connect(qApp, &QGuiApplication::focusWindowChanged, this, [this] {
            if (QWidget *dialog = QApplication::activeModalWidget())
                dialog->installEventFilter(this);
        });
    }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override
    {
        if (event->type() != QEvent::KeyPress || static_cast<QKeyEvent *>(event)->key() != Qt::Key_F1)
            return false;
        auto *dialog = static_cast<QWidget *>(watched);
        ManualWindow::showFor(dialog, helpTopicFor(dialog));
        return true;
    }
};

} // namespace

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
    QAction *help = menu->addAction(Tr::tr("Help for This Page"), QKeySequence(Qt::Key_F1), window,
                                    [window] { ManualWindow::showFor(window, helpTopicFor(window)); });
    help->setObjectName("helpForPage");
    window->addAction(help);
    new DialogHelpKey(menu);
    menu->addAction(Tr::tr("Manual"), window, [window] { ManualWindow::showFor(window, "tour.md"); })
        ->setObjectName("openManual");
    menu->addAction(Tr::tr("Troubleshooting"), window,
                    [window] { ManualWindow::showFor(window, "troubleshooting.md"); })
        ->setObjectName("troubleshooting");
    menu->addSeparator();
    menu->addAction(Tr::tr("Open Log Folder"), window,
                    [] { QDesktopServices::openUrl(QUrl::fromLocalFile(makeLogFolder())); })
        ->setObjectName("openLogFolder");
    menu->addAction(Tr::tr("About Sortie"), window, [window] { showAbout(window); })->setObjectName("about");
    return menu;
}

} // namespace sortie::ui
