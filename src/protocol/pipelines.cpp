#include "protocol/pipelines.h"

#include "base/textutil.h"

#include <algorithm>
#include <utility>

namespace sortie::protocol {

namespace {

// Standard error is closed around each call, which keeps it out of the output of `set -x`.
constexpr const char *beforeRelayedWriter = " { { sortie_writer relayed && :; } 2>/dev/null; ";
// Not cat: busybox's dies of SIGPIPE even with nothing to write.
constexpr const char *relay = " { PATH=$PATH:/bin command dd bs=65536; } 2>/dev/null; } |";
constexpr const char *beforeWriter = " { { sortie_writer direct && :; } 2>/dev/null; ";
constexpr const char *afterWriter = " ; } ";
constexpr const char *beforeSource = " { { sortie_before_source && :; } 2>/dev/null; ";
constexpr const char *afterSource = " ; { sortie_after_source; } 2>/dev/null; } ";
constexpr const char *beforeOptOut = "${sortie_without_pipefail-} ";

constexpr std::string_view separators = " \t\n;&|()<>";
constexpr int deepestNesting = 200;

struct Insertion {
    std::size_t offset;
    const char *text;
};

bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::count(words, word) > 0;
}

/// Follows the grammar of sh and bash just far enough to know where each command begins and ends.
class Scanner {
public:
    Scanner(std::string_view text, std::size_t start) : m_text(text), m_at(start) {}

    std::vector<Insertion> scan()
    {
        list();
        return m_isLost || !atEnd() ? std::vector<Insertion>() : m_insertions;
    }

private:
    struct HereDocument {
        std::string delimiter;
        bool stripsTabs;
    };

    [[nodiscard]] bool atEnd() const { return m_isLost || m_at >= m_text.size(); }
    [[nodiscard]] std::string_view rest() const { return atEnd() ? "" : m_text.substr(m_at); }
    [[nodiscard]] bool sees(std::string_view start) const { return rest().starts_with(start); }
    [[nodiscard]] bool seesAny(std::string_view letters) const
    {
        return !atEnd() && letters.find(m_text[m_at]) != std::string_view::npos;
    }
    [[nodiscard]] std::string_view nextWord() const
    {
        return rest().substr(0, rest().find_first_of(separators));
    }

    bool take(std::string_view start)
    {
        const bool isThere = sees(start);
        m_at += isThere ? start.size() : 0;
        return isThere;
    }

    bool takeWord(std::string_view word) { return nextWord() == word && take(word); }
    void expect(std::string_view start) { m_isLost |= !take(start); }

    template <typename Part>
    void nested(Part part)
    {
        m_isLost |= ++m_depth > deepestNesting;
        if (!m_isLost)
            part();
        --m_depth;
    }

    void skipBlanks()
    {
        while (take(" ") || take("\t") || take("\\\n")) {
        }
        if (sees("#"))
            m_at = std::min(m_text.find('\n', m_at), m_text.size());
    }

    void skipBlankLines()
    {
        for (skipBlanks(); take("\n"); skipBlanks()) {
            for (const HereDocument &document : std::exchange(m_documents, {}))
                skipBody(document);
        }
    }

    void skipBody(const HereDocument &document)
    {
        while (!atEnd()) {
            std::string_view line = rest().substr(0, rest().find('\n'));
            m_at += line.size() + 1;
            if (document.stripsTabs)
                line.remove_prefix(std::min(line.find_first_not_of('\t'), line.size()));
            if (line == document.delimiter)
                return;
        }
    }

    void skipQuoted(char end, bool hasEscapes)
    {
        while (!atEnd() && m_text[m_at] != end)
            m_at += hasEscapes && sees("\\") ? 2 : 1;
        expect({&end, 1});
    }

    /// One character, or all of the quotation or expansion that it opens.
    void piece(bool isInDoubleQuotes)
    {
        const auto piecesUntil = [this](std::string_view end, bool isQuoted) {
            nested([&] {
                while (!atEnd() && !sees(end))
                    piece(isQuoted);
            });
            expect(end);
        };
        if (sees("\\") || sees("$$")) {
            m_at += 2;
        } else if (take("`")) {
            const std::size_t start = m_at;
            skipQuoted('`', true);
            if (const std::string_view upToEnd = m_text.substr(0, m_at - 1);
                !m_isLost && !contains(upToEnd.substr(start), "\\\""))
                std::ranges::copy(Scanner(upToEnd, start).scan(), std::back_inserter(m_insertions));
        } else if (sees("$((")) {
            m_at += 2;
            skipParentheses();
        } else if (take("$(")) {
            subshell();
        } else if (take("${")) {
            piecesUntil("}", false);
        } else if (!isInDoubleQuotes && take("\"")) {
            piecesUntil("\"", true);
        } else if (!isInDoubleQuotes && take("$'")) {
            skipQuoted('\'', true);
        } else if (!isInDoubleQuotes && take("'")) {
            skipQuoted('\'', false);
        } else {
            ++m_at;
        }
    }

    void word()
    {
        const std::size_t start = m_at;
        while (!atEnd()) {
            if (take("<(") || take(">("))
                subshell();
            else if (m_at > start && contains("=@?*+!", m_text.substr(m_at - 1, 1)) && take("("))
                skipParentheses(); // An array or a pattern.
            else if (seesAny(separators))
                break;
            else
                piece(false);
        }
        m_isLost |= m_at == start;
    }

    /// Up to the matching parenthesis, where operators do not separate commands.
    void skipParentheses()
    {
        nested([this] {
            for (skipBlanks(); !atEnd() && !sees(")"); skipBlanks()) {
                if (take("("))
                    skipParentheses();
                else if (seesAny(separators))
                    ++m_at;
                else
                    word();
            }
        });
        expect(")");
    }

    void subshell()
    {
        list();
        expect(")");
    }

    bool redirection()
    {
        const std::size_t start = m_at;
        while (seesAny("0123456789"))
            ++m_at;
        if (!(seesAny("<>") || sees("&>")) || sees("<(") || sees(">(")) {
            m_at = start;
            return false;
        }
        const bool isDocument = sees("<<") && !sees("<<<");
        const bool stripsTabs = sees("<<-");
        for (const char *sign : {"<<<", "<<-", "<<", "&>>", "&>", ">>", ">|", ">&", "<&", "<>", ">", "<"}) {
            if (take(sign))
                break;
        }
        skipBlanks();
        const std::size_t target = m_at;
        word();
        if (isDocument && !m_isLost) {
            std::string delimiter(m_text.substr(target, m_at - target));
            std::erase_if(delimiter, [](char c) { return c == '\'' || c == '"' || c == '\\'; });
            m_documents.push_back({delimiter, stripsTabs});
        }
        return true;
    }

    /// Stops right behind the last of them.
    void arguments(bool onlyRedirections)
    {
        for (std::size_t end = m_at;; end = m_at) {
            skipBlanks();
            if (redirection())
                continue;
            if (onlyRedirections || atEnd() || seesAny("\n;&|()")) {
                m_at = end;
                return;
            }
            word();
        }
    }

    void body()
    {
        do {
            list();
        } while (takeWord("then") || takeWord("do") || takeWord("else") || takeWord("elif"));
        m_isLost |= !takeWord("fi") && !takeWord("done") && !takeWord("}");
    }

    void loopHead()
    {
        skipBlanks();
        take("(") ? skipParentheses() : word();
        skipBlankLines();
        if (takeWord("in"))
            arguments(false);
    }

    void cases()
    {
        skipBlanks();
        word();
        skipBlankLines();
        expect("in");
        for (skipBlankLines(); !m_isLost && !takeWord("esac"); skipBlankLines()) {
            take("(");
            do {
                skipBlanks();
                word();
                skipBlanks();
            } while (take("|"));
            expect(")");
            list();
            if (!take(";;&") && !take(";;"))
                take(";&");
        }
    }

    void condition()
    {
        for (skipBlankLines(); !m_isLost && !takeWord("]]"); skipBlankLines())
            seesAny(separators) ? void(++m_at) : word();
    }

    /// What follows the name of a function, if it is one.
    void definition(bool isCertain)
    {
        const std::size_t end = m_at;
        skipBlanks();
        if (take("(")) {
            skipBlanks();
            expect(")");
        } else if (!isCertain) {
            m_at = end;
            return;
        }
        skipBlankLines();
        nested([this] { command(); });
    }

    void command()
    {
        if (takeWord("time")) {
            skipBlanks();
            takeWord("-p");
            skipBlanks();
        }
        if (sees("((")) {
            ++m_at;
            skipParentheses();
        } else if (take("(")) {
            subshell();
        } else if (takeWord("{") || takeWord("if") || takeWord("while") || takeWord("until")) {
            body();
        } else if (takeWord("for") || takeWord("select")) {
            loopHead();
            body();
        } else if (takeWord("case")) {
            cases();
        } else if (takeWord("[[")) {
            condition();
        } else {
            const bool isFunction = takeWord("function");
            m_isLost |= nextWord() == "coproc";
            arguments(isFunction);
            if (isFunction) {
                skipBlanks();
                word();
            }
            definition(isFunction);
        }
        arguments(true);
    }

    void list()
    {
        nested([this] {
            for (skipBlankLines();
                 !atEnd() && !sees(")") && !sees(";;") && !sees(";&") &&
                 !isAnyOf(nextWord(), {"then", "do", "else", "elif", "fi", "done", "esac", "}"});
                 skipBlankLines()) {
                if (take("&&") || take("||") || take(";") || takeWord("!"))
                    continue;
                if (!sees("&>") && take("&"))
                    ++m_backgroundCommands;
                else
                    watchCommand();
            }
        });
    }

    void watchCommand()
    {
        const std::size_t start = m_at;
        const std::size_t earlier = m_insertions.size();
        const int backgroundBefore = m_backgroundCommands;
        const std::string_view name = nextWord();
        command();
        m_isLost |= m_at == start;
        if (m_isLost)
            return;
        const std::size_t end = m_at;
        const std::string_view text = m_text.substr(start, end - start);
        const auto surround = [&](const char *before, std::size_t offset, const char *after) {
            m_insertions.insert(m_insertions.begin() + std::ptrdiff_t(earlier), {start, before});
            m_insertions.push_back({offset, after});
        };
        skipBlanks();
        if (sees("||") || !(take("|&") || take("|"))) {
            if (name == "source" || name == ".")
                surround(beforeSource, end, afterSource);
            else if (text == "set +o pipefail")
                surround(beforeOptOut, end, "");
        } else if (isAnyOf(name, {"jobs", "trap"}) || contains(text, "PIPESTATUS")) {
            // These tell of the shell's own state, which a further subshell would hide.
        } else if (contains(text, "tail ") || m_backgroundCommands > backgroundBefore) {
            // A relay would wait for their next write, which may never come.
            surround(beforeWriter, end, afterWriter);
        } else {
            surround(beforeRelayedWriter, m_at, relay);
        }
    }

    std::string_view m_text;
    std::size_t m_at;
    bool m_isLost = false;
    int m_depth = 0;
    int m_backgroundCommands = 0;
    std::vector<HereDocument> m_documents; ///< Whose bodies begin on the next line.
    std::vector<Insertion> m_insertions;   ///< In the order of the text.
};

} // namespace

std::vector<std::string> withWatchedPipelines(std::vector<std::string> lines)
{
    std::string script;
    for (const std::string &line : lines)
        script += line + '\n';
    const std::vector<Insertion> insertions = Scanner(script, 0).scan();
    auto next = insertions.begin();
    std::size_t copied = 0;
    for (std::string &line : lines) {
        const std::size_t end = copied + line.size();
        line.clear();
        for (; next != insertions.end() && next->offset <= end; ++next) {
            line.append(script, copied, next->offset - copied).append(next->text);
            copied = next->offset;
        }
        line.append(script, copied, end - copied);
        copied = end + 1;
    }
    return lines;
}

std::string stepScript(const std::vector<std::string> &lines)
{
    std::string script;
    for (const std::string &line : withWatchedPipelines(lines))
        script += "sortie_line " + shellQuoted(line) + "; eval \"$sortie_command\"\n";
    return script + "sortie_rest; eval \"$sortie_command\"\n";
}

} // namespace sortie::protocol
