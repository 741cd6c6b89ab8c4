#include "link/sync/ignorerules.h"

#include "base/textutil.h"
#include "base/units.h"
#include "platform/files.h"
#include "platform/glob.h"
#include "support/text.h"
#include "support/usertext.h"

#include <ranges>

namespace sortie::link {

static std::string_view withoutTrailingBlanks(std::string_view line)
{
    if (line.ends_with('\r'))
        line.remove_suffix(1);
    while (line.ends_with(' ') && !line.ends_with("\\ "))
        line.remove_suffix(1);
    return line;
}

void IgnoreRules::addFile(const std::string &file, const std::string &folder)
{
    if (!pathExists(file))
        return;
    const std::string bytes = readFile(file, 16 * mebibyte).valueOr({});
    const Result<std::string> text = decodeUserText(bytes, toQt(file));
    if (!text)
        m_warnings.append(
            Tr::tr("%1 Until then, some of its rules may not apply.").arg(text.error().message));
    // Git reads bytes, so a comment in a legacy encoding must not cost the file its rules.
    for (std::string_view line : split(text ? *text : bytes, '\n')) {
        line = withoutTrailingBlanks(line);
        if (line.empty() || line.front() == '#')
            continue;
        Rule rule{folder};
        rule.negated = line.front() == '!';
        line.remove_prefix(rule.negated ? 1 : 0);
        rule.foldersOnly = line.ends_with('/');
        line.remove_suffix(rule.foldersOnly ? 1 : 0);
        rule.anchored = contains(line, "/");
        rule.pattern = line.substr(line.starts_with('/') ? 1 : 0);
        if (!rule.pattern.ends_with('/'))
            m_rules.push_back(std::move(rule));
    }
}

void IgnoreRules::leaveFoldersOutside(std::string_view path)
{
    while (!m_rules.empty() && !path.starts_with(m_rules.back().folder))
        m_rules.pop_back();
}

std::optional<bool> IgnoreRules::verdict(std::string_view path, bool isFolder) const
{
    const std::string name(fileNameOf(path));
    for (const Rule &rule : std::views::reverse(m_rules)) {
        if ((isFolder || !rule.foldersOnly) &&
            (rule.anchored ? matchesGlob(rule.pattern, path.substr(rule.folder.size()))
                           : matchesName(rule.pattern, name)))
            return !rule.negated;
    }
    return std::nullopt;
}

} // namespace sortie::link
