#include "agent/container/execproxy.h"
#include "agent/guard/guard.h"
#include "agent/machine/loginshell.h"
#include "agent/machine/nvidiasmi.h"
#include "agent/machine/slurm.h"
#include "agent/run/attendant.h"
#include "agent/run/runner.h"
#include "agent/run/worker.h"
#include "agent/serve/requests.h"
#include "base/textutil.h"
#include "net/setup.h"
#include "platform/console.h"
#include "platform/files.h"
#include "platform/lease.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <malloc.h>
#include <nss.h>

using namespace sortie;
using namespace sortie::agent;

/// For the commands whose first word is the agent's folder. A guard is left out: it is its machine's own, and
/// after a restart nothing may pass for one.
static void lockAcrossMachines(const std::vector<std::string> &words)
{
    constexpr std::array commands{"serve", "run", "work", "replica", "attend"};
    if (words.size() < 2 || std::ranges::count(commands, words[0]) == 0)
        return;
    // Only a worker ends with Slurm's job.
    const std::string job = words[0] == "work" ? valueOf(currentVariables(), "SLURM_JOB_ID") : "";
    useLeases(
        {words[1], std::uint64_t(std::max(0.0, leadingNumber(job).value_or(0))), [](std::uint64_t number) {
             const SlurmJob state = askSlurmAbout(number);
             const bool isKnown = state == SlurmJob::There || state == SlurmJob::Ended;
             return isKnown ? std::optional(state == SlurmJob::There) : std::nullopt;
         }});
}

int main(int argc, char **argv)
{
    ignoreWriteSignals();
    ::mallopt(M_ARENA_MAX, 1); // An arena for each thread would keep a few freed megabytes each.

    // Any other way of looking up names is a module of the machine's, which a static program must not load.
    __nss_configure_lookup("hosts", "files dns");
    addDriverToPaths();
    net::ignoreOpenSslSettings();

    const std::vector<std::string> words(argv + 1, argv + argc);
    lockAcrossMachines(words);
    if (words.size() == 3 && words[0] == "serve")
        return serve(Home{words[1]}, words[2] == "login");
    if (words.size() == 3 && words[0] == "run")
        return runDetached(Home{words[1]}, words[2]);
    if ((words.size() == 3 || words.size() == 4) && words[0] == "work")
        return work(Home{words[1]}, words[2], words.size() == 4 ? words[3] : "0");
    if (words.size() == 5 && words[0] == "needs")
        return printNeeds(Home{words[1]}, {words[2], words[3], words[4]});
    if (words.size() == 7 && words[0] == "attend")
        return attend(Home{words[1]}, {words[2], words[3], words[4]}, words[5], !words[6].empty());
    if (words.size() == 3 && words[0] == "replica")
        return runReplica(Home{words[1]}, words[2]);
    if (words.size() == 2 && words[0] == "contain")
        return keepContainer(words[1]);
    if (words.size() >= 3 && words[0] == "enter")
        return enterContainer(words[1], {words.begin() + 2, words.end()});
    if (words.size() == 2 && words[0] == "guard")
        return runGuard(Home{words[1]});
    if (words.size() == 1 && words[0] == "variables")
        return printVariables();
    if (words.size() == 1 && words[0] == "digest")
        return std::puts(digestOfFile(ownProgram()).valueOr({}).hex().c_str()) < 0 ? 1 : 0;
    std::fputs("sortie-agent runs jobs for Sortie, which starts it when it is needed.\n", stderr);
    return 2;
}
