#include "vision/worker/worker.h"

#include <csignal>
#include <cstdio>
#include <unistd.h>

int main(int argc, char ** /*argv*/)
{
    if (argc > 1 || isatty(STDIN_FILENO)) {
        std::fputs("sortie-infer runs models for Sortie, which starts it. To run one from a terminal, use "
                   "\"sortie predict\".\n",
                   stderr);
        return 2;
    }
    // Libraries and TorchScript programs print, which must not end up among the replies.
    const int replies = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::signal(SIGPIPE, SIG_IGN);
    const int status = sortie::vision::serve(STDIN_FILENO, replies);
    // LibTorch takes a tenth of a second to unregister its operators, and nothing here needs saving.
    std::fflush(nullptr);
    _exit(status);
}
