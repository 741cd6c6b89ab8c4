#pragma once

#include <QString>

namespace sortie::spec::yaml {

inline qsizetype lineStart(const QString &text, qsizetype position)
{
    return position <= 0 ? 0 : text.lastIndexOf('\n', position - 1) + 1;
}

/// The position of the line's "\n", or the end of the text.
inline qsizetype lineEnd(const QString &text, qsizetype position)
{
    const qsizetype found = text.indexOf('\n', position);
    return found < 0 ? text.size() : found;
}

inline qsizetype columnOf(const QString &text, qsizetype position)
{
    return position - lineStart(text, position);
}

} // namespace sortie::spec::yaml
