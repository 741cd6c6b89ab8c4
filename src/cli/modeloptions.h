#pragma once

#include "cli/command.h"
#include "cli/output.h"
#include "models/batch.h"
#include "support/text.h"

/// What the commands that run a model share.
namespace sortie::cli {

QList<Option> modelOptions();

/// The weights are the first argument. Progress through `imageCount` images is shown at a terminal.
Result<models::BatchOptions> readModelOptions(const Arguments &arguments, qsizetype imageCount);

/// Calls `run(options)`, and again if the weights are a program and the user agrees to run it.
template <typename Run>
auto runWithConsent(models::BatchOptions options, Run run) -> decltype(run(options))
{
    auto result = run(options);
    if (result || result.error().code != ErrorCode::NeedsConsent)
        return result;
    SORTIE_TRY(confirm(Tr::tr("%1 is TorchScript: a program, which can do all that you can. Run it?")
                           .arg(toQt(options.model.path)),
                       false));
    options.model.allowPrograms = true;
    return run(options);
}

} // namespace sortie::cli
