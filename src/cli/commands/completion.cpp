#include "cli/help.h"
#include "cli/output.h"
#include "support/text.h"

namespace sortie::cli {
namespace {

/// What may follow the words that have been typed: "" gives "job", "job" gives "list", "job list" its
/// options.
QMap<QString, QStringList> continuations()
{
    QMap<QString, QStringList> next{{"", {"--help", "--verbose", "--version"}}};
    for (const Command &command : allCommands()) {
        const QStringList words = command.name.split(' ');
        next[""].append(words.first());
        if (words.size() > 1)
            next[words.first()].append(words.last());
        for (const Option &option : optionsOf(command))
            next[command.name].append("--" + option.name);
    }
    for (QStringList &words : next)
        words.removeDuplicates();
    return next;
}

/// One `case` branch each, the longest first. `pattern` takes the typed words and what may follow them.
QString branches(const QString &pattern)
{
    const QMap<QString, QStringList> next = continuations();
    QString text;
    for (auto entry = next.cend(); entry-- != next.cbegin();)
        text += pattern.arg(entry.key().isEmpty() ? QString() : entry.key() + ' ', entry->join(' '));
    return text;
}

QString forBash()
{
    return "_sortie() {\n    local words\n    case \"${COMP_WORDS[*]:1:COMP_CWORD-1} \" in\n" +
           branches("    '%1'*) words='%2' ;;\n") +
           "    esac\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n"
           "    # Options wait for their dash, so that files are offered.\n"
           "    [[ $2 == -* ]] || mapfile -t COMPREPLY < <(printf '%s\\n' \"${COMPREPLY[@]}\" | grep '^[^-]')\n"
           "}\ncomplete -o default -F _sortie sortie";
}

QString forZsh()
{
    return "#compdef sortie\nlocal -a next\ncase \"${words[2,CURRENT-1]} \" in\n" +
           branches("'%1'*) next=(%2) ;;\n") +
           "esac\n[[ $PREFIX == -* ]] || next=(${next:#-*})\ncompadd -a next || _files";
}

QString forFish()
{
    return "function __sortie_next\n    switch (string join ' ' -- (commandline -opc)[2..] '')\n" +
           branches("    case '%1*'\n        printf '%s\\n' %2\n") +
           "    end\nend\ncomplete -c sortie -a '(__sortie_next)'";
}

Result<void> printCompletion(const Arguments &arguments)
{
    const QMap<QString, QString (*)()> shells{{"bash", forBash}, {"fish", forFish}, {"zsh", forZsh}};
    const QString shell = arguments.positional.first();
    if (!shells.contains(shell))
        return makeError(ErrorCode::BadInput,
                         Tr::tr("There is no completion for \"%1\". Choose bash, fish or zsh.").arg(shell));
    printLine(shells[shell]());
    return {};
}

const Registration registration{
    {"completion", "SHELL", Tr::tr("Print the completion script for bash, fish or zsh"), {}, printCompletion},
};

} // namespace
} // namespace sortie::cli
