#include "starters/shellwords.h"

#include "support/text.h"

namespace sortie::starters {

namespace {

class Splitter {
public:
    explicit Splitter(QStringView text) : m_rest(text) {}

    Result<QStringList> words()
    {
        QStringList found;
        while (skipToWord()) {
            SORTIE_LET(next, word());
            found.append(next);
        }
        return found;
    }

private:
    QChar takeChar()
    {
        const QChar c = m_rest.front();
        m_rest = m_rest.mid(1);
        return c;
    }

    bool skipContinuation()
    {
        if (!m_rest.startsWith('\\'))
            return false;
        qsizetype end = 1;
        while (end < m_rest.size() && m_rest[end].isSpace() && m_rest[end] != '\n')
            ++end;
        if (end < m_rest.size() && m_rest[end] != '\n')
            return false;
        m_rest = m_rest.mid(end + 1);
        return true;
    }

    /// False at the end of the command. A line that starts with an option goes on with it, backslash or not.
    bool skipToWord()
    {
        while (!m_rest.isEmpty()) {
            if (m_rest.front() == '\n' && !m_rest.left(80).trimmed().startsWith(u"--"))
                return false;
            if (m_rest.front().isSpace())
                takeChar();
            else if (!skipContinuation())
                return !QStringView(u"#;|&").contains(m_rest.front());
        }
        return false;
    }

    Result<QString> word()
    {
        QString text;
        while (!m_rest.isEmpty() && !m_rest.front().isSpace() && !skipContinuation()) {
            const QChar c = takeChar();
            if (const qsizetype kind = QStringView(u"\"'“‘<").indexOf(c); kind >= 0) {
                SORTIE_LET(inner, enclosed(QStringView(u"\"'”’>")[kind]));
                text += c == '<' ? '<' + inner + '>' : inner;
            } else {
                text += c == '\\' ? takeChar() : c;
            }
        }
        return text;
    }

    Result<QString> enclosed(QChar closer)
    {
        QString text;
        while (!m_rest.isEmpty()) {
            if (closer == '"' && skipContinuation())
                continue;
            const QChar c = takeChar();
            if (c == closer)
                return text;
            const bool escapes =
                closer == '"' && c == '\\' && QStringView(u"\"\\$`").contains(m_rest.front());
            text += escapes ? takeChar() : c;
        }
        return makeError(ErrorCode::BadInput,
                         Tr::tr("The command lacks a closing %1. Was all of it copied?").arg(closer));
    }

    QStringView m_rest;
};

} // namespace

Result<QStringList> splitCommand(QStringView text)
{
    return Splitter(text).words();
}

} // namespace sortie::starters
