#include "agent/run/clone.h"

#include "base/textutil.h"
#include "protocol/containers.h"

namespace sortie::agent {

using namespace protocol;

/// The empty helper drops the machine's own, which would save the password.
static std::string gitWithLogin(const std::string &origin)
{
    const std::string key = "credential." + origin + ".helper=";
    const char *helper =
        R"(!answer() { printf 'username=%s\npassword=%s\n' "$SORTIE_GIT_USER" "$SORTIE_GIT_PASSWORD"; }; answer)";
    return "git() { command git -c " + shellQuoted(key) + " -c " + shellQuoted(key + helper) + " \"$@\"; }";
}

Result<ProcessSpec> cloneCommand(const JobShell &shell, const JobRequest &request,
                                 const Variables &credentials)
{
    const std::string origin = valueOf(credentials, gitOriginKey);
    // Unlike `git clone`, a fetch takes a commit's hash as well as a branch or a tag.
    const std::string ref = request.gitRef.empty() ? "HEAD" : request.gitRef;
    SORTIE_LET(process,
               shell.command(
                   "clone", {"export GIT_TERMINAL_PROMPT=0", origin.empty() ? ":" : gitWithLogin(origin),
                             "git init -q .", "git remote add -- origin " + shellQuoted(request.gitUrl),
                             "git fetch --depth 1 -- origin " + shellQuoted(ref),
                             "git checkout -q -f FETCH_HEAD", "git submodule update -q --init --recursive"}));
    if (!origin.empty()) {
        process.variables["SORTIE_GIT_USER"] = valueOf(credentials, gitUserKey);
        process.variables["SORTIE_GIT_PASSWORD"] = valueOf(credentials, gitPasswordKey);
    }
    return process;
}

Result<ProcessSpec> copyCloneCommand(const JobShell &shell, const std::string &clone)
{
    return shell.command("clone", {"cp -RPf " + shellQuoted(clone + "/.") + " ."});
}

} // namespace sortie::agent
