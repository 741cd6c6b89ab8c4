#pragma once

#include "base/result.h"
#include "starters/localdata.h"
#include "starters/options/option.h"

#include <stop_token>

namespace sortie::starters {

/// What a spec for the user's own code is made of. The window lets the user change it before it is written.
struct Inventory {
    QString projectName;
    QStringList scripts; ///< Those to choose from, the likeliest first.
    QString script;      ///< Empty where none looks like a training script.
    QString program;     ///< Such as "python train.py".
    QStringList environments;
    QString environment; ///< Empty for the machine's own Python.
    QList<Option> options;
    QList<LocalData> data;
    QStringList warnings;
    bool usesDeepLearning = false; ///< So it can use a GPU.
};

/// Reads the folder, and runs nothing in it. `script` is relative to it; without one, the likeliest is taken.
/// The folder need not exist.
Result<Inventory> scanProject(const QString &folder, const QString &script = {},
                              const std::stop_token &stop = {});

/// The text of a sortie.yml with what is kept, and comments on the keys that most projects want next.
QString specFor(const Inventory &inventory);

} // namespace sortie::starters
