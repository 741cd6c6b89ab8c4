#include "secrets/dotenv.h"

#include "base/units.h"
#include "support/logging.h"
#include "support/usertext.h"

#include <QDir>
#include <QHash>
#include <QRegularExpression>

namespace sortie::secrets {

namespace {

/// A spec is usually committed, so a doubtful value counts as a secret.
bool looksSecret(const QString &name, const QString &value)
{
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression truth("^(true|false|yes|no|on|off|none|[01])$", anyCase);
    static const QRegularExpression secretName(
        "(KEY|TOKEN|SECRETS?|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?)\\d*(_|$)|(^|_)(KEYS|PASS|PW|PAT|SAS|DSN|JWT|"
        "AUTH|AUTHORIZATION|BEARER|COOKIE|CREDS|PRIVATE|SALT|SIGNATURE|WEBHOOK|CONNECTION_STRING)(_|$)|_PWD(_|$)",
        anyCase);
    static const QRegularExpression secretValue(
        R"(\n|://[^/\s]*@|(^|[?&;\s])\w*(sig|token|key|secret|password|pwd)\w*=|^(bearer|basic) |)"
        R"(^(hf_|sk-|gh[a-z]_|github_pat_|glpat-|xox[a-z]-)[\w-]{8}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-)",
        anyCase);
    static const QRegularExpression randomRun(
        R"((?<![A-Za-z0-9])(?=[A-Za-z]*+\d)(?=\d*+[A-Za-z])[A-Za-z0-9]{20}|[A-Za-z0-9]{32}|^(AKIA|ASIA|AIza)\w{12})");
    return !truth.match(value).hasMatch() &&
           (name.contains(secretName) || value.contains(secretValue) || value.contains(randomRun));
}

class Parser {
public:
    explicit Parser(QString text) : m_text(std::move(text)) {}

    Dotenv parse()
    {
        for (int line = 1; m_at < m_text.size(); ++m_at, ++line) {
            const qsizetype begin = m_at;
            if (!isBlank(restOfLine()) && !readEntry()) {
                m_result.badLines.append(line);
                m_at = begin;
            }
            m_at += restOfLine().size();
            line += int(QStringView(m_text).mid(begin, m_at - begin).count('\n'));
        }
        return m_result;
    }

private:
    static constexpr qsizetype longestValue = qsizetype(128) * 1024; ///< Linux starts no program with more.

    static bool isBlank(QStringView text)
    {
        return text.trimmed().isEmpty() || text.trimmed().startsWith('#');
    }

    [[nodiscard]] QStringView restOfLine() const
    {
        const qsizetype end = m_text.indexOf('\n', m_at);
        return QStringView(m_text).mid(m_at, end < 0 ? -1 : end - m_at);
    }

    bool readEntry()
    {
        static const QRegularExpression start(R"(^\h*(?:export\h+)?([A-Za-z_][A-Za-z0-9_]*)\h*=(\h*))");
        static const QRegularExpression comment(R"(\h#.*)");
        const QString line = restOfLine().toString();
        const QRegularExpressionMatch match = start.match(line);
        if (!match.hasMatch())
            return false;
        DotenvEntry entry{match.captured(1)};
        m_at += match.capturedLength();
        const QChar quote = m_at < m_text.size() ? m_text[m_at] : QChar();
        if (quote != '"' && quote != '\'')
            entry.value = line.mid(match.capturedStart(2)).remove(comment).trimmed();
        else if (!readQuoted(quote, entry.value) || !isBlank(restOfLine()))
            return false;
        if (quote != '\'')
            expand(entry);
        if (entry.value.size() > longestValue || entry.value.contains(QChar::Null))
            return false;
        entry.isSecret = entry.isSecret || looksSecret(entry.name, entry.value);
        hideFromLog(entry.value);
        if (const qsizetype earlier = m_places.value(entry.name, -1); earlier >= 0) {
            m_result.entries[earlier] = entry;
        } else {
            m_places.insert(entry.name, m_result.entries.size());
            m_result.entries.append(entry);
        }
        return true;
    }

    bool readQuoted(QChar quote, QString &value)
    {
        const QStringView escapes = quote == '"' ? QStringView(u"\\'\"nrt") : QStringView(u"\\'");
        const QStringView meanings = u"\\'\"\n\r\t";
        for (++m_at; m_at < m_text.size() && m_text[m_at] != quote; ++m_at) {
            const qsizetype escape =
                m_text[m_at] == '\\' && m_at + 1 < m_text.size() ? escapes.indexOf(m_text[m_at + 1]) : -1;
            value += escape < 0 ? m_text[m_at] : meanings[escape];
            m_at += escape < 0 ? 0 : 1;
        }
        return m_at++ < m_text.size();
    }

    /// Only with braces: a bare "$" is common in passwords.
    void expand(DotenvEntry &entry) const
    {
        static const QRegularExpression reference(R"(\$\{([A-Za-z_][A-Za-z0-9_]*)(?::-([^}]*))?\})");
        const QString written = std::exchange(entry.value, {});
        qsizetype done = 0;
        for (const QRegularExpressionMatch &match : reference.globalMatch(written)) {
            const QString name = match.captured(1);
            const qsizetype place = m_places.value(name, -1);
            const QString value =
                place >= 0 ? m_result.entries[place].value : qEnvironmentVariable(qPrintable(name));
            entry.isSecret |= place >= 0 ? m_result.entries[place].isSecret : looksSecret(name, value);
            entry.value += written.mid(done, match.capturedStart() - done);
            entry.value += value.isEmpty() ? match.captured(2) : value;
            done = match.capturedEnd();
            if (entry.value.size() > longestValue)
                return;
        }
        entry.value += written.mid(done);
    }

    QString m_text;
    qsizetype m_at = 0;
    Dotenv m_result;
    QHash<QString, qsizetype> m_places;
};

} // namespace

QString Dotenv::valueOf(const QString &name) const
{
    const auto entry = std::ranges::find(entries, name, &DotenvEntry::name);
    return entry == entries.end() ? QString() : entry->value;
}

Dotenv parseDotenv(QString text)
{
    return Parser(text.replace("\r\n", "\n")).parse();
}

Result<Dotenv> readDotenv(const QString &specPath)
{
    const QFileInfo file(QFileInfo(specPath).dir(), ".env");
    // Some people give that name to a virtual environment.
    if (specPath.isEmpty() || !file.isFile())
        return Dotenv();
    SORTIE_LET(text, readUserText(file.filePath(), mebibyte));
    return parseDotenv(QString::fromStdString(text));
}

} // namespace sortie::secrets
