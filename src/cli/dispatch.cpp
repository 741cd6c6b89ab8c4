#include "cli/command.h"
#include "cli/help.h"
#include "cli/output.h"
#include "support/logging.h"
#include "support/text.h"

#include <QCommandLineParser>

namespace sortie::cli {

namespace {

constexpr int usageStatus = 2;

Result<void> checkArgumentCount(const Command &command, const QStringList &given)
{
    const QStringList names = command.arguments.split(' ', Qt::SkipEmptyParts);
    const auto required =
        std::ranges::count_if(names, [](const QString &name) { return name.back() != ']'; });
    if (given.size() < required)
        return makeError(ErrorCode::BadInput, Tr::tr("%1 is missing.").arg(names.at(given.size())));
    if (given.size() > names.size() && !command.arguments.contains("..."))
        return makeError(ErrorCode::BadInput,
                         Tr::tr("Unexpected argument \"%1\".").arg(given.at(names.size())));
    return {};
}

Result<Arguments> parse(const Command &command, const QStringList &words)
{
    QCommandLineParser parser;
    const QList<Option> options = optionsOf(command);
    for (const Option &option : options) {
        const bool hasLetter = option.name == "help" || option.name == "yes";
        parser.addOption(
            {hasLetter ? QStringList{option.name.left(1), option.name} : QStringList{option.name},
             option.help, option.valueName});
    }
    const qsizetype dashes =
        command.takesCommand && words.contains("--") ? words.indexOf("--") : words.size();
    if (!parser.parse(QStringList{"sortie"} + words.first(dashes)))
        return makeError(ErrorCode::BadInput, Message(parser.errorText()));

    Arguments arguments{parser.positionalArguments(), words.mid(dashes + 1)};
    for (const Option &option : options) {
        if (parser.isSet(option.name))
            arguments.options.insert(option.name,
                                     option.valueName.isEmpty() ? QStringList() : parser.values(option.name));
    }
    if (!arguments.has("help"))
        SORTIE_TRY(checkArgumentCount(command, arguments.positional));
    return arguments;
}

int exitStatusOf(ErrorCode code)
{
    const bool isBadInput = code == ErrorCode::BadInput || code == ErrorCode::Unsupported ||
                            code == ErrorCode::TooLarge || code == ErrorCode::NotFound;
    return isBadInput ? usageStatus : 1;
}

int runCommand(const Command &command, const QStringList &words, bool isVerbose)
{
    const Result<Arguments> arguments = parse(command, words);
    if (!arguments) {
        printError(arguments.error());
        printNote(usageOf(command));
        return usageStatus;
    }
    if (arguments->has("help")) {
        printHelp(command);
        return 0;
    }
    // Wrong usage is not logged: the word that is too many may be a password.
    startLogging("sortie/" + QString(command.name).replace(' ', '-'), isVerbose || arguments->has("verbose"));
    qCDebug(appLog, "The log is %s.", qUtf8Printable(logFile()));
    const Result<void> result = command.run(*arguments);
    if (result)
        return 0;
    logShownError(result.error().message);
    printError(result.error());
    return exitStatusOf(result.error().code);
}

} // namespace

int dispatch(const QStringList &typed)
{
    const bool isVerbose = typed.value(0) == "--verbose";
    const QStringList words = typed.mid(isVerbose ? 1 : 0);
    const QList<Command> commands = allCommands();
    const QString first = words.value(0);
    if (first == "--version") {
        printLine("sortie " + QCoreApplication::applicationVersion());
        return 0;
    }
    if (first == "--help" || first == "-h" || first == "help") {
        printOverview(commands);
        return 0;
    }

    QList<Command> family;
    for (const Command &command : commands) {
        const QStringList name = command.name.split(' ');
        const bool yields = name.size() == 1 &&
                            std::ranges::count(commands, first + ' ' + words.value(1), &Command::name) > 0;
        if (words.mid(0, name.size()) == name && !yields)
            return runCommand(command, words.mid(name.size()), isVerbose);
        if (name.first() == first)
            family.append(command);
    }
    if (!family.isEmpty() && (words.contains("--help") || words.contains("-h"))) {
        printOverview(family);
        return 0;
    }
    QStringList names;
    for (const Command &command : family)
        names.append(command.name);
    printError(makeError(ErrorCode::BadInput,
                         family.isEmpty()
                             ? Tr::tr("There is no command \"%1\". \"sortie --help\" lists them.").arg(first)
                             : Tr::tr("Choose one of: %1.").arg(names.join(", "))));
    return usageStatus;
}

} // namespace sortie::cli
