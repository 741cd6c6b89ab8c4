#include "cli/command.h"
#include "cli/output.h"
#include "link/ssh/askpass.h"
#include "platform/childprocess.h"
#include "support/application.h"
#include "support/filenames.h"
#include "support/language.h"
#include "support/paths.h"
#include "support/text.h"

#include <QLocale>

using namespace sortie;

static int openDesktop(bool isVerbose)
{
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        cli::printError(
            makeError(ErrorCode::Failed,
                      Tr::tr("There is no display to open the window on. \"sortie demo\" runs the "
                             "example in this terminal, and \"sortie --help\" lists the commands.")));
        return 2;
    }
    const std::string desktop = paths::program("sortie-desktop").toStdString();
    cli::printError(replaceProcess(desktop, isVerbose ? "--verbose" : nullptr));
    return 1;
}

/// Only the commands that open models can carry a name that is not UTF-8 all the way to its file.
static QStringList wordsOf(int argc, char **argv)
{
    QStringList words = QCoreApplication::arguments().mid(1);
    if (QStringList{"predict", "eval", "explain", "serve"}.contains(
            words.value(words.value(0) == "--verbose" ? 1 : 0))) {
        words.clear();
        std::transform(argv + 1, argv + argc, std::back_inserter(words), pathFromBytes);
    }
    return words;
}

int main(int argc, char **argv)
{
    if (argc == 2 && link::isAskpass(argv[0]))
        return link::runAskpass(argv[0], argv[1]);
    const QCoreApplication application(argc, argv);
    setUpApplication();
    const QStringList words = wordsOf(argc, argv);
    // JSON is for scripts, which must find the same words on every computer.
    if (words.mid(0, words.indexOf("--")).contains("--json")) {
        useLanguage("en");
        QLocale::setDefault(QLocale::c());
    }
    const bool isOnlyVerbose = words == QStringList{"--verbose"};
    return words.isEmpty() || isOnlyVerbose ? openDesktop(isOnlyVerbose) : cli::dispatch(words);
}
