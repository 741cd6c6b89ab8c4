#include "cli/help.h"

#include "cli/output.h"
#include "support/text.h"

namespace sortie::cli {

QList<Option> optionsOf(const Command &command)
{
    return command.options +
           QList<Option>{{"json", {}, Tr::tr("Print the result as JSON")},
                         {"yes", {}, Tr::tr("Agree without being asked")},
                         {"verbose", {}, Tr::tr("Log in detail, and also to standard error")},
                         {"help", {}, Tr::tr("Show this help")}};
}

QString usageOf(const Command &command)
{
    return QString(Tr::tr("Usage: sortie %1 [OPTIONS] %2").arg(command.name, command.arguments)).trimmed() +
           (command.takesCommand ? " [-- COMMAND]" : "");
}

void printHelp(const Command &command)
{
    printLine(usageOf(command) + "\n\n" + Tr::tr("%1.").arg(command.summary) + '\n');
    QList<QStringList> rows;
    for (const Option &option : optionsOf(command))
        rows.append({"  --" + option.name + ' ' + option.valueName, option.help});
    printTable({}, rows);
}

void printOverview(const QList<Command> &commands)
{
    printLine(Tr::tr("Usage: sortie COMMAND [OPTIONS]. With no command, it opens the desktop app.") + '\n');
    QList<QStringList> rows;
    for (const Command &command : commands)
        rows.append({"  " + command.name, command.summary});
    printTable({}, rows);
    printLine('\n' + Tr::tr("\"sortie COMMAND --help\" lists a command's options."));
}

} // namespace sortie::cli
