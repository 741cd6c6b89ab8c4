#include "cli/planreview.h"

#include "cli/output.h"
#include "plan/changes.h"
#include "plan/dotenvoffer.h"
#include "plan/gpus.h"
#include "plan/summary.h"
#include "support/localised.h"
#include "support/text.h"

#include <QRegularExpression>

#include <cmath>

namespace sortie::cli {

namespace {

void printLeftOut(const link::Scan &workspace)
{
    const std::set<std::string> credentials(workspace.credentials.begin(), workspace.credentials.end());
    QStringList names;
    for (const std::string &path : workspace.leftOut) {
        if (path.find("__pycache__") == std::string::npos && !credentials.contains(path))
            names.append(toQt(path));
    }
    if (!names.isEmpty())
        printNote(Tr::tr("Left out by ignore rules: %1").arg(core::firstOf(names, 6)));
}

void printUpload(const core::Plan &plan)
{
    const core::UploadSize project = plan.workspace ? core::sizeOf(*plan.workspace) : core::UploadSize();
    if (project.files > 0)
        printNote(Tr::tr("Files in the project: %1, %2 in all. Only what the machine lacks is sent.")
                      .arg(QString::number(project.files), localBytes(project.bytes)));
    if (const core::UploadSize total = core::totalUpload(plan); total.files > project.files)
        printNote(Tr::tr("With the inputs from this computer: %1.").arg(total.text()));
    if (plan.workspace)
        printLeftOut(*plan.workspace);
    if (const QString note = core::describeCredentials(core::findCredentials(plan, {})); !note.isEmpty())
        printNote(note);
}

void printOffer(const core::DotenvOffer &offer)
{
    printWarnings(offer.warnings);
    if (!offer.secrets.isEmpty())
        printNote(
            Tr::tr("The job does not get these secrets of .env until the spec lists them: secrets: [%1]")
                .arg(offer.secrets.join(", ")));
    if (!offer.variables.isEmpty())
        printNote(Tr::tr("The job does not get these variables of .env until they are in the spec's env: %1")
                      .arg(offer.variableNames().join(", ")));
}

} // namespace

void printPlan(const core::Plan &plan, bool isFirstTrial)
{
    static const QRegularExpression control(R"([^\P{Cc}\n\t])");
    printUpload(plan);
    printOffer(core::dotenvOfferFor(plan));
    if (QString commands = core::shownCommands(plan); !commands.isEmpty())
        printNote((isFirstTrial ? Tr::tr("The first trial runs:") : Tr::tr("The job runs:")) + "\n  " +
                  commands.replace(control, "?").replace('\n', "\n  "));
    printWarnings(plan.warnings);
}

Option gpusOption()
{
    return {"gpus", "N",
            Tr::tr("Replace the spec's GPU count: 0 is a smoke test on the CPU, and 0.25 a share")};
}

Result<spec::LoadedSpec> loadSpecToLaunch(const Arguments &arguments)
{
    SORTIE_LET(loaded, spec::loadValidFile(arguments.positional.value(0)));
    if (!arguments.has("gpus"))
        return loaded;
    SORTIE_LET(count, arguments.number("gpus", 0, 0, 1024));
    if (std::trunc(count) != count && (count > 1 || count < 0.01))
        return makeError(ErrorCode::BadInput,
                         Tr::tr("Set --gpus to a whole number, or to a share of one GPU from 0.01 to 1."));
    return core::withGpus(loaded, count);
}

void printChanges(const core::Plan &plan)
{
    if (const auto changes = core::changesSinceLastLaunch(plan, {}))
        printNote(core::describeChanges(*changes));
}

} // namespace sortie::cli
