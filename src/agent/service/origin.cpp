#include "agent/service/origin.h"

#include "base/textutil.h"
#include "base/unicode.h"
#include "listpackages.h"
#include "protocol/codec.h"

namespace sortie::agent {

using namespace protocol;

static Result<Origin> listWith(const Result<ProcessSpec> &command)
{
    SORTIE_TRY(command);
    SORTIE_LET(output, captureOutput(*command, std::chrono::seconds(60)));
    // An environment's activation scripts may print before it.
    return fromJson<Origin>(
        std::string_view(output).substr(std::min(output.find("{\"python\""), output.size())));
}

Result<void> recordOrigin(const JobFolder &job, const JobRequest &request, const JobShell &shell)
{
    // Asking a shim would make the private Python, which this job evidently did not need.
    const std::string choosePython =
        R"(if [ -n "${SORTIE_PRIVATE_PYTHON:-}" ] && [ ! -e "$SORTIE_PRIVATE_PYTHON/pyvenv.cfg" ]; )"
        R"(then python=$SORTIE_BASE_PYTHON; else python=$(command -v python || command -v python3); fi)";
    // It leaves the workspace, where a json.py of the project's would be imported in place of Python's.
    Origin origin =
        listWith(shell.command("packages", {choosePython, "cd /",
                                            "\"$python\" -c " + shellQuoted(scripts::listPackages)}))
            .valueOr({});
    if (const std::string workspace = job.filesFolder(); !request.gitUrl.empty()) {
        const std::string head = readFile(workspace + "/.git/HEAD", kibibyte).valueOr({});
        origin.commit = head.starts_with("ref:") ? "" : trimmed(head);
        if (!request.environment.file.empty())
            origin.environmentText =
                decodedText(readFile(workspace + "/" + request.environment.file, 128 * kibibyte).valueOr({}));
    }
    return replaceFile(job.path("outputs/") + originFile, toJson(origin), 0600, Durability::Cached);
}

Result<std::vector<Package>> packagesIn(const std::string &environment)
{
    SORTIE_LET(origin,
               listWith(ProcessSpec{{environment + "/bin/python", "-I", "-B", "-c", scripts::listPackages}}));
    return origin.packages;
}

} // namespace sortie::agent
