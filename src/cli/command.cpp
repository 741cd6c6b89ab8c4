#include "cli/command.h"

#include "support/text.h"

#include <cmath>

namespace sortie::cli {

QString Arguments::value(const QString &option, const QString &fallback) const
{
    const QStringList given = values(option);
    return given.isEmpty() ? fallback : given.last();
}

Result<double> Arguments::number(const QString &option, double fallback, double min, double max) const
{
    if (!has(option))
        return fallback;
    bool isNumber = false;
    const double given = value(option).toDouble(&isNumber);
    if (isNumber && given >= min && given <= max)
        return given;
    return makeError(ErrorCode::BadInput, Tr::tr("Set --%1 to a number from %2 to %3, not \"%4\".")
                                              .arg(option, QString::number(min, 'g', 12),
                                                   QString::number(max, 'g', 12), value(option)));
}

Result<int> Arguments::integer(const QString &option, int fallback, int min, int max) const
{
    SORTIE_LET(given, number(option, fallback, min, max));
    if (given != std::floor(given))
        return makeError(ErrorCode::BadInput,
                         Tr::tr("Set --%1 to a whole number, not \"%2\".").arg(option, value(option)));
    return int(given);
}

static QList<Command> &registered()
{
    static QList<Command> commands;
    return commands;
}

Registration::Registration(std::initializer_list<Command> commands)
{
    registered() += QList<Command>(commands);
}

QList<Command> allCommands()
{
    QList<Command> commands = registered();
    std::ranges::sort(commands, {}, [](const Command &command) { return command.name.toStdString(); });
    return commands;
}

} // namespace sortie::cli
