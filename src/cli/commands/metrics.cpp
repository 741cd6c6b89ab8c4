#include "cli/command.h"
#include "cli/metricsreport.h"
#include "metrics/store.h"
#include "support/text.h"

namespace sortie::cli {
namespace {

Result<void> showMetrics(const Arguments &arguments)
{
    SORTIE_LET(store, metrics::load(arguments.positional.first().toStdString()));
    printMetrics(store, arguments.json());
    return {};
}

const Registration registration{
    {"metrics", "FILE_OR_DIR", Tr::tr("Show the curves in a training log or a run folder"), {}, showMetrics},
};

} // namespace
} // namespace sortie::cli
