#include "protocol/environment.h"

#include "base/files.h"
#include "base/textutil.h"
#include "base/units.h"

namespace sortie::protocol {

/// The file that a line such as "-r base.txt" or "  - -c limits.txt" includes.
static std::string_view includedFile(std::string_view line)
{
    line = trimmed(line);
    if (line.starts_with("- "))
        line = trimmed(line.substr(2));
    for (const std::string_view flag : {"-r ", "-c ", "--requirement ", "--constraint "}) {
        if (line.starts_with(flag))
            return trimmed(line.substr(flag.size(), line.find(" #") - flag.size()));
    }
    return {};
}

static Result<void> hashRequirements(const std::string &path, Hasher &hasher, int &filesLeft)
{
    SORTIE_LET(text, readFile(path, 16 * mebibyte));
    hasher.add(text);
    for (const std::string_view line : split(text, '\n')) {
        // A missing one is left for the installer to report.
        if (const std::string_view name = includedFile(line); !name.empty() && --filesLeft > 0)
            bestEffort(hashRequirements(parentOf(path) + "/" + std::string(name), hasher, filesLeft));
    }
    return {};
}

Result<std::string> environmentKey(const EnvironmentRequest &environment, const std::string &workspace)
{
    Hasher hasher;
    int filesLeft = 100; // Ends a cycle of includes.
    SORTIE_TRY(hashRequirements(workspace + "/" + environment.file, hasher, filesLeft));
    return environment.kind + "-" + hasher.digest().hex().substr(0, 12);
}

} // namespace sortie::protocol
