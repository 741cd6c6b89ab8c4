#pragma once

#include "base/result.h"

#include <QHash>
#include <QStringList>

#include <functional>

namespace sortie::cli {

struct Option {
    QString name;      ///< Without the dashes.
    QString valueName; ///< Empty for a flag.
    Message help;
};

/// What the user typed after a command's name.
struct Arguments {
    QStringList positional;
    QStringList command; ///< What followed "--", for a command that takes one.
    QHash<QString, QStringList> options;

    [[nodiscard]] bool has(const QString &option) const { return options.contains(option); }
    [[nodiscard]] QStringList values(const QString &option) const { return options.value(option); }
    /// The last one given.
    [[nodiscard]] QString value(const QString &option, const QString &fallback = {}) const;
    /// `fallback` need not be in the range.
    [[nodiscard]] Result<double> number(const QString &option, double fallback, double min, double max) const;
    [[nodiscard]] Result<int> integer(const QString &option, int fallback, int min, int max) const;

    /// Every command takes --json and --yes.
    [[nodiscard]] bool json() const { return has("json"); }
    [[nodiscard]] bool yes() const { return has("yes"); }
};

struct Command {
    QString name; ///< One word, or two as in "job list".
    /// The positional arguments, which also sets how many there may be: "WEIGHTS IMAGE...", "[SPEC]".
    QString arguments;
    Message summary;
    QList<Option> options;
    /// The caller prints an error, unless its message is empty, and turns it into the exit status.
    std::function<Result<void>(const Arguments &)> run;
    bool takesCommand = false;
};

/// Adds commands to the program. Each file in commands/ has one at file scope.
struct Registration {
    Registration(std::initializer_list<Command> commands);
};

/// Sorted by name.
QList<Command> allCommands();

/// Runs the command that `words` name and returns the exit status: 0 done, 1 failed, 2 wrong usage or bad
/// input.
int dispatch(const QStringList &words);

} // namespace sortie::cli
