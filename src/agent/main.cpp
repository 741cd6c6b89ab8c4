#include "agent/container/execproxy.h"
#include "agent/guard/guard.h"
#include "agent/machine/loginshell.h"
#include "agent/machine/nvidiasmi.h"
#include "agent/run/runner.h"
#include "agent/run/worker.h"
#include "agent/serve/requests.h"
#include "net/setup.h"
#include "platform/console.h"
#include "platform/files.h"

#include <cstdio>
#include <malloc.h>
#include <nss.h>

using namespace sortie;
using namespace sortie::agent;

int main(int argc, char **argv)
{
    ignoreWriteSignals();
    ::mallopt(M_ARENA_MAX, 1); // An arena for each thread would keep a few freed megabytes each.

    // Any other way of looking up names is a module of the machine's, which a static program must not load.
    __nss_configure_lookup("hosts", "files dns");
    addDriverToPaths();
    net::ignoreOpenSslSettings();

    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() == 3 && words[0] == "serve")
        return serve(Home{words[1]}, words[2] == "login");
    if (words.size() == 3 && words[0] == "run")
        return runDetached(Home{words[1]}, words[2]);
    if ((words.size() == 3 || words.size() == 4) && words[0] == "work")
        return work(Home{words[1]}, words[2], words.size() == 4 ? words[3] : "0");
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
