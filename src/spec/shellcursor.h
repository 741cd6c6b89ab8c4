#pragma once

#include <QRegularExpression>

namespace sortie::spec {

/// A position in a shell script, and the shell's notion of a word.
class ShellCursor {
protected:
    explicit ShellCursor(const QString &script) : m_text(script), m_end(script.size()) {}

    [[nodiscard]] bool atEnd() const { return m_at >= m_end; }
    [[nodiscard]] bool sees(QStringView text) const
    {
        return !atEnd() && QStringView(m_text).mid(m_at, m_end - m_at).startsWith(text);
    }
    bool take(QStringView text)
    {
        const bool seen = sees(text);
        m_at += seen ? text.size() : 0;
        return seen;
    }
    static bool endsWord(QChar c) { return c.isSpace() || QStringView(u";&|()<>`").contains(c); }
    [[nodiscard]] bool atWordStart() const { return m_at == 0 || endsWord(m_text[m_at - 1]); }
    bool takeWord(QStringView word)
    {
        const qsizetype after = m_at + word.size();
        return atWordStart() && (after >= m_end || endsWord(m_text[after])) && take(word);
    }
    [[nodiscard]] qsizetype lineEnd(qsizetype from) const
    {
        const qsizetype end = m_text.indexOf('\n', from);
        return end < 0 ? m_end : std::min(end, m_end);
    }

    [[nodiscard]] bool startsComment() const
    {
        const bool escapedSpace = m_at >= 2 && m_text[m_at - 2] == '\\' && m_text[m_at - 1] == ' ';
        return atWordStart() && !escapedSpace &&
               (m_at == 0 || !QStringView(u")`").contains(m_text[m_at - 1]));
    }

    [[nodiscard]] bool startsCommand() const
    {
        static const QRegularExpression opening(R"((^|[;&|(){`\n]|\b(then|do|else|if|while))[ \t]*$)");
        const qsizetype from = std::max<qsizetype>(0, m_at - 100);
        return opening.match(m_text.mid(from, m_at - from)).hasMatch();
    }

    /// At the bracket of `name[...]=value`.
    [[nodiscard]] bool startsSubscript() const
    {
        static const QRegularExpression subscript(R"(^\w\[[^\]\n]*\]\+?=)");
        return m_at > 0 && subscript.match(m_text.mid(m_at - 1, 200)).hasMatch();
    }

    const QString &m_text;
    qsizetype m_at = 0;
    qsizetype m_end; ///< Of the script, or of the here-document that is being read.
};

} // namespace sortie::spec
