#include "agent/machine/loginshell.h"

#include "agent/job/home.h"
#include "base/log.h"
#include "base/textutil.h"
#include "platform/filestatus.h"

#include <unistd.h>

namespace sortie::agent {

namespace {

constexpr std::string_view marker = "SORTIE-VARIABLES\n";

std::string stampOfStartupFiles()
{
    const std::string home = valueOf(currentVariables(), "HOME");
    std::string stamp = "files";
    for (const char *name : {".profile", ".bash_profile", ".bashrc", ".zshenv", ".zprofile", ".zshrc",
                             ".login", ".cshrc", ".tcshrc", ".config/fish/config.fish"}) {
        const FileTime time = fileStatus(home + "/" + name).modified;
        stamp += " " + std::to_string(time.seconds) + "." + std::to_string(time.nanoseconds);
    }
    return stamp;
}

using Words = std::vector<std::string>;

/// From the way that reads the most start-up files to the one that is surest to work.
std::vector<Words> waysToAsk(const std::string &shell)
{
    const std::string script = "exec \"$SORTIE_AGENT\" variables";
    // csh and tcsh take -l only as their one argument, so the script goes to their input.
    if (shell.ends_with("csh"))
        return {{"/bin/sh", "-c", R"(echo "$1" | "$0" -l)", shell, script}, {shell, "-c", script}};
    // Interactive first, since conda and pyenv install themselves where a stock .bashrc has already returned
    // for other shells. That fails where the start-up files run tmux or another shell.
    return {{shell, "-l", "-i", "-c", script}, {shell, "-l", "-c", script}, {shell, "-c", script}};
}

std::optional<Variables> askShell(Words command)
{
    ProcessSpec shell{std::move(command)};
    shell.variables["SORTIE_AGENT"] = ownProgram();
    const std::string output = captureOutput(shell, std::chrono::seconds(20)).valueOr({});
    const std::size_t start = output.find(marker);
    if (start == std::string::npos)
        return std::nullopt;
    Variables variables;
    for (const std::string_view entry : split(std::string_view(output).substr(start + marker.size()), '\0')) {
        if (const std::size_t equals = entry.find('='); equals != std::string_view::npos)
            variables.emplace(entry.substr(0, equals), entry.substr(equals + 1));
    }
    for (const char *name : {"SORTIE_AGENT", "SHLVL", "PS1", "OLDPWD"})
        variables.erase(name);
    return variables;
}

Variables readLoginVariables()
{
    const std::string shell = valueOf(currentVariables(), "SHELL", "/bin/sh");
    for (const Words &command : waysToAsk(shell)) {
        if (const auto variables = askShell(command))
            return *variables;
    }
    writeLog(LogLevel::Warning,
             "The login shell " + shell + " did not give its variables, so jobs go without them.");
    return currentVariables();
}

} // namespace

Variables LoginVariables::get()
{
    if (!m_useLoginShell)
        return currentVariables();
    const std::scoped_lock lock(m_mutex);
    if (const std::string stamp = stampOfStartupFiles(); stamp != m_stamp) {
        m_variables = readLoginVariables();
        m_stamp = stamp;
    }
    return m_variables;
}

int printVariables()
{
    std::string text(marker);
    for (const auto &[name, value] : currentVariables())
        text += name + "=" + value + '\0';
    return writeAll(STDOUT_FILENO, text, "the variables") ? 0 : 1;
}

} // namespace sortie::agent
