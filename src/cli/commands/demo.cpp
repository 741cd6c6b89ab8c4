#include "cli/attach.h"
#include "cli/consent.h"
#include "cli/output.h"
#include "cli/terminalprompter.h"
#include "jobs/highlights.h"
#include "models/batch.h"
#include "spec/params.h"
#include "store/localfiles.h"
#include "support/text.h"
#include "workflows/launch/example.h"

#include <QFileInfo>

namespace sortie::cli {
namespace {

Result<void> demo(const Arguments &arguments)
{
    SORTIE_LET(folder, core::unpackExample());
    printNote(
        Tr::tr("Training a YOLO detector from scratch on drawn shapes. The project is in %1").arg(folder));
    SORTIE_LET(loaded, spec::loadValidFile(folder));
    SORTIE_LET(params, spec::resolveParams(loaded.spec.params, arguments.values("param")));
    SORTIE_LET(plan, core::makePlan(loaded, params, {}));
    SORTIE_LET(context, openContext(arguments));
    SORTIE_LET(job,
               launchPlan(*context, std::move(plan), arguments.value("on", jobs::localTarget), arguments));

    const QString saved = arguments.value("save", jobs::jobFolder(job.id) + "/annotated");
    SORTIE_LET(batch, models::annotateImages(jobs::bestWeights(job.id), jobs::sampleImages(job.id), saved));
    const auto say = arguments.json() ? printNote : printLine;
    say('\n' + Tr::tr("In images that it was not trained on, the model finds:"));
    for (const models::ImageResult &image : batch.images)
        say("  " + QFileInfo(image.path).fileName() + ": " +
            models::summaryOf(image.detections, batch.model));
    say(Tr::tr("The annotated images are in %1").arg(saved));
    return {};
}

const Registration registration{
    {"demo",
     {},
     Tr::tr("Train the example model and try it on new images"),
     withConsentOptions({{"on", "TARGET", Tr::tr("Where; this computer by default")},
                         {"param", "K=V", Tr::tr("Set a parameter, such as epochs=5")},
                         {"save", "DIR", Tr::tr("Save the annotated images here")}}),
     demo},
};

} // namespace
} // namespace sortie::cli
