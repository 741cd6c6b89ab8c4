#include "machines/windowprompter.h"
#include "settings/appearance.h"
#include "shell/mainwindow.h"
#include "support/application.h"
#include "support/logging.h"
#include "support/text.h"
#include "targets/targets.h"
#include "widgets/banner.h"
#include "widgets/dialog.h"

#include <QApplication>
#include <QPushButton>

using namespace sortie;

static int reportFailedStart(const Error &error)
{
    ui::Dialog dialog(Tr::tr("Sortie cannot start"), Tr::tr("Quit"), nullptr);
    dialog.cancelButton()->hide();
    dialog.banner()->showError(error);
    dialog.exec();
    return 1;
}

static int showWindow(const std::shared_ptr<jobs::Context> &context)
{
    ui::MainWindow window(context);
    window.allowPriceRefresh();
    window.show();
    QStringList paths = QApplication::arguments().mid(1);
    paths.removeAll("--verbose");
    if (!paths.isEmpty())
        window.openPaths(paths);
    else
        window.returnToLastPlace();
    return QApplication::exec();
}

int main(int argc, char **argv)
{
    // First, so that it has Qt's reason when there is no display.
    startLogging("sortie-desktop", std::count(argv + 1, argv + argc, std::string_view("--verbose")) > 0);
    const QApplication application(argc, argv);
    setUpApplication();
    QApplication::setWindowIcon(QIcon(":/icons/sortie.svg"));
    QApplication::setDesktopFileName("app.sortie.Sortie");
    ui::applySavedTheme();
    qCInfo(appLog, "The window opens on %s.", qUtf8Printable(QApplication::platformName()));

    const auto context = targets::openContext(std::make_shared<ui::WindowPrompter>());
    const int status = context ? showWindow(*context) : reportFailedStart(context.error());
    // Work that is stuck on a dead network must not keep the process, nor outlive the objects that it uses.
    if (!Background::waitForAll(2000))
        std::_Exit(status);
    return status;
}
