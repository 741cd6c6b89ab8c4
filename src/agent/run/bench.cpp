#include "agent/run/bench.h"

#include "base/log.h"

namespace sortie::agent {

using namespace protocol;

static JobFolder emptied(const JobFolder &folder, const JobFolder &job)
{
    removeTree(folder.path());
    logIfFailed(makeFolders(parentOf(folder.path())));
    logIfFailed(makeLink(folder.path(journalFiles[OutputFile]), job.path(journalFiles[OutputFile])));
    return folder;
}

Bench::Bench(const Home &home, const JobFolder &ownFolder, const JobFolder &job, const StartJob &start)
    : folder(emptied(ownFolder, job)), journal(folder), notifier(unnotified, {}),
      monitor(journal, notifier, home.root, start.job), processMonitor(monitor, job.path("cancel")),
      steps(journal, processMonitor)
{
    monitor.mask(secretsOf(start, currentVariables()));
    journal.status().state = JobState::Queued;
}

Bench::~Bench()
{
    processMonitor.endProcesses(1);
    journal.sync();
}

} // namespace sortie::agent
