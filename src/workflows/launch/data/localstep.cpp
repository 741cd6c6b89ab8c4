#include "workflows/launch/data/localstep.h"

#include "base/textutil.h"
#include "base/wait.h"
#include "link/localagent.h"
#include "protocol/masker.h"
#include "protocol/pipelines.h"
#include "stepscripts.h"
#include "support/text.h"

#include <array>
#include <thread>

namespace sortie::core {

/// Descriptor 3 ends when this process does, however that comes about, and descriptor 4 when the step has.
static constexpr const char *watchedShell = R"(
(trap '' TERM; read -r _ <&3; kill -TERM 0; sleep 5; kill -KILL 0) >/dev/null 2>&1 4>&- &
"$@" 3<&- 4>&-
exit $?
)";

static std::string scriptOf(const LocalStep &step)
{
    return "cd " + shellQuoted(step.folder) + " || exit\n" + stepPrelude + protocol::stepScript(step.lines);
}

static ProcessSpec commandOf(const LocalStep &step)
{
    ProcessSpec process;
    for (const auto &[name, value] : step.variables)
        process.variables[name] = value;
    process.variables.emplace("PYTHONUNBUFFERED", "1");
    process.variables["SORTIE_CONDA"] =
        valueOf(process.variables, "CONDA_EXE", findProgram("conda", process.variables));
    const bool hasBash = !findProgram("bash", process.variables).empty();
    const bool needsLogin = link::localAgentSetup().useLoginShell;
    process.arguments = {"/bin/sh",
                         "-c",
                         watchedShell,
                         "sortie",
                         hasBash ? "bash" : "/bin/sh",
                         needsLogin ? "-lc" : "-c",
                         scriptOf(step),
                         "prepare"};
    return process;
}

static void passOutput(const Fd &pipe, const LocalStep &step, const std::stop_token &stop)
{
    protocol::Masker masker(step.secrets);
    const auto pass = [&step](std::string_view bytes) {
        if (!bytes.empty())
            step.onOutput(bytes);
    };
    std::array<char, 65536> buffer{};
    for (std::size_t count = 0; waitUntilReadable(pipe.get(), stop) &&
                                (count = readAvailable(pipe.get(), buffer.data(), buffer.size())) > 0;) {
        pass(masker.add({buffer.data(), count}));
        if (!waitUntilReadable(pipe.get(), std::chrono::milliseconds(200)))
            pass(masker.pause());
    }
    pass(masker.finish());
}

Result<int> runLocalStep(const LocalStep &step, const std::stop_token &stop)
{
    SORTIE_LET(output, makePipe());
    SORTIE_LET(lifeline, makePipe());
    SORTIE_LET(ended, makePipe());
    ProcessSpec process = commandOf(step);
    process.descriptors = {-1, output.write.get(), output.write.get(), lifeline.read.get(),
                           ended.write.get()};
    SORTIE_LET(shell, spawn(process));
    output.write.close();
    ended.write.close();

    // What the step left running would hold its output open for ever.
    std::stop_source gaveUp;
    const std::jthread watcher([&] {
        waitUntilReadable(ended.read.get(), stop);
        lifeline.write.close();
        sleepFor(std::chrono::seconds(6), gaveUp.get_token());
        gaveUp.request_stop();
    });
    passOutput(output.read, step, gaveUp.get_token());
    const int exitCode = waitForExit(shell);
    gaveUp.request_stop();
    return stop.stop_requested() ? Result<int>(cancelledError()) : exitCode;
}

} // namespace sortie::core
