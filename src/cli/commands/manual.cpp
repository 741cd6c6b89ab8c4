#include "cli/help.h"
#include "cli/output.h"
#include "support/text.h"

namespace sortie::cli {
namespace {

/// Text for roff, which stays text even if it starts with a dot.
QString line(QString text)
{
    return "\\&" + text.replace('\\', "\\e").replace('-', "\\-") + '\n';
}

QString section(const QString &title, const QString &body)
{
    return ".SH \"" + title + "\"\n" + body;
}

QString item(const QString &term, const QString &meaning)
{
    return ".TP\n.B\n" + line(term.trimmed()) + line(meaning);
}

QString describe(const Command &command)
{
    QString text = item("sortie " + command.name + ' ' + command.arguments, command.summary) + ".RS\n";
    for (const Option &option : command.options)
        text += item("--" + option.name + ' ' + option.valueName, option.help);
    return text + ".RE\n";
}

Result<void> printManual(const Arguments & /*arguments*/)
{
    QString commands;
    for (const Command &command : allCommands())
        commands += describe(command);
    QString options;
    for (const Option &option : optionsOf({}))
        options += item("--" + option.name, option.help);
    printBytes(
        (".TH SORTIE 1 \"\" \"Sortie " + QCoreApplication::applicationVersion() + "\"\n" +
         section("NAME", "sortie \\- " + Tr::tr("train a model on any machine, and see it working") + '\n') +
         section(
             Tr::tr("SYNOPSIS"),
             line(Tr::tr("Usage: sortie COMMAND [OPTIONS]. With no command, it opens the desktop app."))) +
         section(Tr::tr("OPTIONS"), options) + section(Tr::tr("COMMANDS"), commands) +
         section(Tr::tr("EXIT STATUS"),
                 line(Tr::tr("0 when done, 1 on a failure, 2 for wrong usage or bad input."))) +
         section(Tr::tr("SEE ALSO"),
                 line(Tr::tr("The manual, in share/doc/sortie where Sortie is installed."))))
            .toStdString());
    return {};
}

const Registration registration{
    {"manual", {}, Tr::tr("Print the man page; read it with: sortie manual | man -l -"), {}, printManual},
};

} // namespace
} // namespace sortie::cli
