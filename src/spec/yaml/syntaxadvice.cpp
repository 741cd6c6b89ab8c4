#include "spec/yaml/syntaxadvice.h"

#include "spec/yaml/lines.h"
#include "support/text.h"

#include <QRegularExpression>

namespace sortie::spec::yaml {

SyntaxError adviseOn(const QString &text, const Complaint &complaint)
{
    const auto &[problem, position, context, opened] = complaint;
    const qsizetype start = lineStart(text, position);
    const QString line = text.mid(start, lineEnd(text, position) - start);
    const QString before = line.left(position - start).trimmed();

    static const QRegularExpression conflict("^(<{7} |={7}$|>{7} )", QRegularExpression::MultilineOption);
    if (const auto marker = conflict.match(text); marker.hasMatch())
        return {marker.capturedStart(), Tr::tr("This is a merge conflict marker. Resolve the conflict.")};
    if (problem.contains("control characters") || problem.contains("UTF-8") || problem.contains("Unicode"))
        return {position, Tr::tr("There is a control character here. Remove it, or check that this is a "
                                 "text file.")};
    if (problem.contains("escape") || problem.contains("hexdecimal"))
        return {position, Tr::tr("In double quotes a backslash starts an escape, and this is not one. Use "
                                 "single quotes, or double the backslash.")};
    if (context.contains("quoted scalar"))
        return {opened, Tr::tr("This quote is never closed. Add the closing quote.")};
    if (context.contains("flow") && before.endsWith('$'))
        return {position - 1, Tr::tr("Inside [ ] or { }, a value with ${...} needs quotes around it.")};
    if (context.contains("flow sequence") || context.contains("flow mapping"))
        return {opened,
                Tr::tr("This bracket is not closed, or a comma is missing inside it. If it is part of "
                       "a command, put the command in quotes.")};
    if (context.contains("simple key"))
        return {opened, Tr::tr("A key is expected here. Put a colon and a space after its name, or \"- \" "
                               "before a list entry.")};
    static const QRegularExpression bareKey("^[\\w-]+$");
    if (problem.contains("mapping values") && bareKey.match(before).hasMatch())
        return {start + line.indexOf(before),
                Tr::tr("This key reads as part of the value above it. Line it up with the keys beside it, "
                       "and check that the line above has its colon.")};
    if (problem.contains("mapping values"))
        return {position, Tr::tr("This colon would start a new key. Put the whole value in quotes.")};
    if (problem.contains("cannot start any token") || context.contains("alias") || context.contains("anchor"))
        return {position, Tr::tr("A value cannot start with this character. Put the value in quotes.")};
    if (before.isEmpty())
        return {position, Tr::tr("This line does not fit where it stands. Indent it like the others of its "
                                 "group, and check the lines above for an open bracket or a missing dash.")};
    return {position, Tr::tr("This is not valid YAML (%1). If the value has quotes, brackets or colons in "
                             "it, put all of it in single quotes.")
                          .arg(problem)};
}

} // namespace sortie::spec::yaml
