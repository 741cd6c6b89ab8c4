#include "starters/options/option.h"

#include "spec/params.h"

#include <QRegularExpression>

namespace sortie::starters {
namespace {

using enum Option::Form;

QString printing(const QString &word)
{
    static const QRegularExpression optionOfEcho(R"(^-[neE]+( |$))");
    return (word.contains(optionOfEcho) ? "printf '%s ' " : "echo ") + word;
}

/// In POSIX shell, since a container may have no bash.
QString wordsFor(const Option &option)
{
    const QString mention = "${{ params." + option.param.name + " }}";
    const QString variable = spec::paramVariable(option.param.name);
    const auto ifSet = [&](const QString &words) { return "${" + variable + ":+" + words + '}'; };
    switch (option.form) {
    case Value: {
        const QString words = option.prefix + (option.isQuoted ? "\"'" + mention + "'\"" : mention);
        return option.param.defaultValue == QString() ? ifSet(words) : words;
    }
    case Switch:
        return QString("$(if %1%2; then %3; fi)")
            .arg(option.param.defaultValue == u"true" ? "! " : "", mention, printing(option.prefix));
    case List:
        return ifSet(option.prefix + '$' + variable);
    case Repeated:
        return QString("$(for word in $%1; do %2; done)").arg(variable, printing(option.prefix + "$word"));
    case Count:
        return QString("$(for _ in $(seq %1); do %2; done)").arg(mention, printing(option.prefix));
    case Subcommand:
        break;
    }
    return option.prefix;
}

} // namespace

QStringList commandsFor(const QString &program, const QList<Option> &options)
{
    QStringList words{program};
    bool splitsValues = false;
    for (const Option &option : options) {
        if (!option.isKept)
            continue;
        words.append(wordsFor(option));
        splitsValues = splitsValues || option.form == List || option.form == Repeated;
    }
    const QString line = words.join(' ');
    const QString command = line.size() <= 100 ? line : words.join(" \\\n  ");
    // Or the shell would take a * in a list for a pattern.
    return splitsValues ? QStringList{"set -f", command} : QStringList{command};
}

} // namespace sortie::starters
