#include "cli/command.h"
#include "cli/output.h"
#include "support/text.h"
#include "workflows/diagnostics.h"

#include <thread>

namespace sortie::cli {
namespace {

/// The main thread serves the keychain, and may be stuck in it, as may the checks that came too late. So the
/// thread that reports also ends the process.
Result<void> doctor(const Arguments &arguments)
{
    const std::jthread reporter([&arguments] {
        const QJsonObject diagnosis = core::diagnose();
        arguments.json() ? printJson(diagnosis)
                         : printBytes(core::describeDiagnosis(diagnosis).toStdString());
        std::_Exit(0);
    });
    QCoreApplication::exec();
    return {};
}

const Registration registration{
    {"doctor", {}, Tr::tr("Check the installation, the store, the keys and the hosts"), {}, doctor},
};

} // namespace
} // namespace sortie::cli
