#include "history.h"

#include "jobtestsupport.h"
#include "store/localfiles.h"
#include "support/text.h"
#include "workflows/launch/launch.h"

namespace sortie::test {

static store::Job runOneJob(const Scratch &scratch, const store::Store &store)
{
    const Project project(scratch, "shapes");
    project.setScript(
        {"echo yolo train data=data.yaml epochs=${{ params.epochs }} batch=${{ params.batch }} lr0=${{ params.lr }}",
         "for step in $(seq 300); do echo step=$step loss=$((9000 / step)) accuracy=$((step / 3)); done"},
        "params: {epochs: {type: int, default: 100}, batch: {type: int, default: 16}, lr: {type: float, default: 0.01}}\n"
        "env: {WANDB_MODE: offline}\n"
        "setup: {script: [echo pip install -r requirements.txt]}\n"
        "test: {script: [echo pytest tests]}");
    if (const Outcome ran = project.run(); ran.status != 0)
        qFatal("%s", ran.err.constData());
    return store.jobs()->first();
}

void makeHistory(const Scratch &scratch, int jobs)
{
    const store::Store store = *store::Store::open();
    const store::Job model = runOneJob(scratch, store);
    logIfFailed(store.removeJob(model.id));
    for (int age = jobs - 1; age >= 0; --age) {
        store::Job job = model;
        job.id = age == 0 ? model.id : core::newJobId();
        job.createdAt -= 3600.0 * age;
        job.request.id = job.id.toStdString();
        job.request.name = age == 0 ? model.request.name : "project-" + std::to_string(age % 40);
        job.request.params["epochs"] = std::to_string(1 + age % 300);
        if (!store.addJob(job) || !store.markJournalCopied(job.id))
            qFatal("Cannot write the history");
    }
}

} // namespace sortie::test
