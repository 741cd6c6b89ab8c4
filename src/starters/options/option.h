#pragma once

#include "spec/jobspec.h"

namespace sortie::starters {

/// One thing that a script takes on its command line, and the parameter that stands for it.
struct Option {
    enum class Form {
        Value,      ///< `prefix`, then the value.
        Switch,     ///< `prefix` alone, where the value is not the default.
        List,       ///< `prefix`, then each word of the value.
        Repeated,   ///< `prefix` and a word of the value, for each word.
        Count,      ///< `prefix` alone, as often as the value says.
        Subcommand, ///< `prefix` alone, always. It has no parameter.
    };

    /// With an empty default, the option is only passed once it is given a value. That is for the defaults
    /// which cannot be spelt on a command line, or are only known when the script runs.
    spec::Param param;
    Form form = Form::Value;
    QString prefix;        ///< Such as "--lr=", "-e " or "--amp". A positional argument has none.
    bool isQuoted = false; ///< The value stands in quotes of the script's own, as Hydra wants for text.
    QString path;          ///< The script's default, where that could name a file.
    bool isKept = true;

    [[nodiscard]] bool isRequired() const { return !param.defaultValue; }
};

/// `program` and the options that are kept, as a step's commands.
QStringList commandsFor(const QString &program, const QList<Option> &options);

} // namespace sortie::starters
