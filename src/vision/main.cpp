#include "platform/console.h"
#include "platform/fd.h"
#include "vision/worker/worker.h"

#include <cstdio>
#include <cstdlib>

using namespace sortie;

int main(int argc, char ** /*argv*/)
{
    if (argc > 1 || isTerminal(standardInput)) {
        std::fputs("sortie-infer runs models for Sortie, which starts it. To run one from a terminal, use "
                   "\"sortie predict\".\n",
                   stderr);
        return 2;
    }
    // Libraries and TorchScript programs print, which must not end up among the replies.
    const int replies = duplicateOf(standardOutput).release();
    redirect(standardOutput, standardError);
    ignoreWriteSignals();
    const int status = vision::serve(standardInput, replies);
    // LibTorch takes a tenth of a second to unregister its operators, and nothing here needs saving.
    std::fflush(nullptr);
    std::_Exit(status);
}
