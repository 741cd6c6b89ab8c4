#include "support/phrasebook.h"

#include <QRegularExpression>

namespace sortie {

namespace {

/// The work grows with the cube of the number of sentences, and no message of ours is near these.
constexpr qsizetype longestLine = 2000;
constexpr qsizetype mostBreaks = 16;

const QRegularExpression &placeholder()
{
    static const QRegularExpression expression("%L?[1-9n]");
    return expression;
}

/// Where one message may end and the next begin: after a full stop, or the colon that follows a name.
QList<qsizetype> breaksIn(const QString &text)
{
    static const QRegularExpression mark(R"([.:] |[。：] ?)");
    QList<qsizetype> breaks;
    for (const QRegularExpressionMatch &match : mark.globalMatch(text)) {
        if (match.capturedEnd() < text.size())
            breaks.append(match.capturedEnd());
    }
    return breaks.mid(0, mostBreaks);
}

/// Chinese sets no space after its full stop, and English needs one.
QString spaceAfter(const QString &sentence)
{
    return sentence.endsWith(u'。') || sentence.endsWith(u'：') ? "" : " ";
}

} // namespace

bool endsSentence(const QString &text)
{
    return text.endsWith('.') || text.endsWith(u'。');
}

void Phrasebook::add(const QString &from, const QString &to, Use use)
{
    Pattern pattern{.pieces = from.split(placeholder()), .to = to, .use = use};
    for (const QRegularExpressionMatch &place : placeholder().globalMatch(from))
        pattern.places.append(place.captured());
    m_patterns.append(pattern);
}

QString Phrasebook::translate(const QString &message) const
{
    Parses known;
    QStringList lines = message.split('\n');
    for (QString &line : lines) {
        if (!line.isEmpty() && line.size() <= longestLine)
            line = read(line, Position::Line, known).text;
    }
    return lines.join('\n');
}

std::optional<QStringList> Phrasebook::valuesIn(const QString &text, const Pattern &pattern)
{
    const QStringList &pieces = pattern.pieces;
    if (pieces.size() == 1)
        return text == pieces.first() ? std::optional(QStringList()) : std::nullopt;
    if (!text.startsWith(pieces.first()) || !text.endsWith(pieces.last()))
        return std::nullopt;
    QStringList values;
    qsizetype start = pieces.first().size();
    for (qsizetype i = 1; i < pieces.size(); ++i) {
        const qsizetype end =
            i + 1 == pieces.size() ? text.size() - pieces[i].size() : text.indexOf(pieces[i], start);
        if (end < start || end - start == text.size())
            return std::nullopt;
        values.append(text.mid(start, end - start));
        start = end + pieces[i].size();
    }
    return values;
}

Phrasebook::Parse Phrasebook::read(const QString &text, Position position, Parses &known) const
{
    const std::pair key(text, int(position));
    if (const auto found = known.constFind(key); found != known.cend())
        return *found;
    Parse best = readWhole(text, position, known);
    for (const qsizetype at : breaksIn(text)) {
        const QString start = text.left(text[at - 1] == ' ' ? at - 1 : at);
        const Parse first = readWhole(start, Position::Sentences, known);
        const Parse rest =
            read(text.mid(at), position == Position::Phrase ? position : Position::Sentences, known);
        if (first.recognised + rest.recognised > best.recognised)
            best = {first.text + spaceAfter(first.text) + rest.text, first.recognised + rest.recognised};
    }
    known.insert(key, best);
    return best;
}

Phrasebook::Parse Phrasebook::readWhole(const QString &text, Position position, Parses &known) const
{
    Parse best{text};
    for (const Pattern &pattern : m_patterns) {
        const bool suits = pattern.use == Use::Sentence ||
                           (position == Position::Line && pattern.use != Use::Fragment) ||
                           (position == Position::Phrase && pattern.use != Use::Caption);
        const std::optional<QStringList> values = suits ? valuesIn(text, pattern) : std::nullopt;
        if (!values)
            continue;
        if (Parse parse = fill(pattern, *values, known); parse.recognised > best.recognised)
            best = std::move(parse);
    }
    return best;
}

Phrasebook::Parse Phrasebook::fill(const Pattern &pattern, const QStringList &values, Parses &known) const
{
    static const QRegularExpression count("^[0-9][0-9,.]*$");
    const QString words = pattern.pieces.join(QString());
    Parse filled{.recognised = words.size()};
    QHash<QChar, QString> byPlace;
    for (qsizetype i = 0; i < values.size(); ++i) {
        const QString &value = values[i];
        const QString &place = pattern.places[i];
        if (place.endsWith('n') && !count.match(value).hasMatch())
            return {};
        const Parse inner = place.contains('L')   ? read(value, Position::Phrase, known)
                            : endsSentence(value) ? read(value, Position::Sentences, known)
                                                  : Parse{value};
        byPlace.insert(place.back(), inner.text);
        filled.recognised += inner.recognised;
    }
    if (filled.recognised == words.size() &&
        std::ranges::none_of(words, [](QChar c) { return c.isLetter(); }))
        return {}; // Punctuation alone is no sign that the words are ours.
    QString to = pattern.to;
    const bool isOne = byPlace.value('n') == "1";
    to.replace("(s)", isOne ? "" : "s").replace("(es)", isOne ? "" : "es");
    qsizetype done = 0;
    for (const QRegularExpressionMatch &place : placeholder().globalMatch(to)) {
        filled.text += to.mid(done, place.capturedStart() - done) + byPlace.value(place.captured().back());
        done = place.capturedEnd();
    }
    filled.text += to.mid(done);
    return filled;
}

} // namespace sortie
