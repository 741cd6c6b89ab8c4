#pragma once

#include <QHash>
#include <QStringList>
#include <optional>

namespace sortie {

/// Translates messages that are already filled in, by recognising the patterns that they were made from.
/// What it does not recognise, such as a file's name or another program's words, stays as it is.
class Phrasebook {
public:
    /// Where a pattern may be recognised. The shorter it is, the likelier it matches by chance.
    enum class Use {
        Sentence, ///< Anywhere among other sentences.
        Caption,  ///< As a whole line.
        Clause,   ///< As a whole line, or in a %L place.
        Fragment, ///< In a %L place.
    };

    void add(const QString &from, const QString &to, Use use);
    [[nodiscard]] QString translate(const QString &message) const;

private:
    struct Pattern {
        QStringList pieces; ///< The text around the places.
        QStringList places; ///< "%1", "%L2", "%n"
        QString to;
        Use use = Use::Sentence;
    };
    struct Parse {
        QString text;
        qsizetype recognised = 0; ///< Characters that patterns account for. The parse with the most wins.
    };
    enum class Position { Line, Sentences, Phrase };
    using Parses = QHash<std::pair<QString, int>, Parse>;

    static std::optional<QStringList> valuesIn(const QString &text, const Pattern &pattern);
    Parse read(const QString &text, Position position, Parses &known) const;
    Parse readWhole(const QString &text, Position position, Parses &known) const;
    Parse fill(const Pattern &pattern, const QStringList &values, Parses &known) const;

    QList<Pattern> m_patterns;
};

bool endsSentence(const QString &text);

} // namespace sortie
