#include "shell/runresults.h"

#include "jobs/highlights.h"
#include "models/rundataset.h"
#include "store/localfiles.h"
#include "support/text.h"

namespace sortie::ui {
namespace {

/// The name of the folder just below `top` that holds the file.
QString folderBelow(const QString &top, const QString &path)
{
    return path.startsWith(top) ? path.mid(top.size()).section('/', 0, 0) : QString();
}

models::RunPlaces placesOf(const store::Job &job, const QString &weights)
{
    models::RunPlaces run{weights, job.specPath.section('/', 0, -2), toQt(job.status.folder)};
    for (const protocol::InputRequest &input : job.request.inputs) {
        if (input.source.starts_with('/') && (!input.store.empty() || job.target == jobs::localTarget))
            run.inputs.append({toQt(input.source), toQt(input.to)});
    }
    for (const auto &[name, value] : job.request.params)
        run.arguments.append(toQt(value));
    for (const protocol::StepRequest &step : job.request.steps) {
        if (step.name == "run")
            std::ranges::transform(step.lines, std::back_inserter(run.arguments), toQt);
    }
    return run;
}

} // namespace

QString runNameOf(core::Tracker &tracker, const QString &weights)
{
    if (const QString id = folderBelow(versions::versionsFolder() + '/', weights); !id.isEmpty()) {
        const versions::Version *version = tracker.findVersion(id);
        return version ? version->name() : QString();
    }
    const store::Job *job = tracker.find(folderBelow(jobs::jobFolder({}), weights));
    // A project's jobs share their name.
    return job ? job->name() + " · " + job->id : QString();
}

std::function<QStringList(std::stop_token)> imageFinderFor(core::Tracker &tracker, const QString &id,
                                                           const QString &weights)
{
    const store::Job *job = tracker.find(id);
    return
        [id, run = job ? placesOf(*job, weights) : models::RunPlaces{weights}](const std::stop_token &stop) {
            const QString dataset = models::findRunDataset(run, stop);
            return dataset.isEmpty() ? jobs::sampleImages(id) : QStringList{dataset};
        };
}

} // namespace sortie::ui
