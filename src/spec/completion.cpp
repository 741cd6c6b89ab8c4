#include "spec/completion.h"

#include "spec/gpunames.h"
#include "spec/yaml/lines.h"

namespace sortie::spec {
namespace {

/// The start of a line: "  - name: ".
struct Line {
    qsizetype indent = 0;
    qsizetype keyColumn = 0; ///< After the dash, if there is one.
    QString name;
    qsizetype valueColumn = 0;
    bool blank = false;

    explicit Line(const QString &text)
    {
        static const QRegularExpression form(R"(^( *+)((?:-(?: ++|$))?)(?:([\w.-]++):(?: ++|$))?)");
        // Nothing matches in a text with half of a surrogate pair, and the form has only ASCII.
        const auto match = form.match(QString::fromLatin1(text.toLatin1()));
        indent = match.capturedEnd(1);
        keyColumn = match.capturedEnd(2);
        name = match.captured(3);
        valueColumn = match.capturedEnd();
        blank = indent == text.size() || text[indent] == '#';
    }
    [[nodiscard]] bool hasDash() const { return keyColumn > indent; }
};

const Key *childOf(const Key *key, const QString &name)
{
    return key && key->type != Key::Type::List ? key->child(name) : nullptr;
}

const Key *itemOf(const Key *key)
{
    if (key && key->type == Key::Type::Record && !key->shortFor.isEmpty())
        key = key->child(key->shortFor);
    return key && key->type == Key::Type::List ? &key->item() : nullptr;
}

/// The key whose contents hold the line that starts at `start`.
const Key *enclosingKey(const QString &text, qsizetype start, const Line &current)
{
    QStringList steps; // Innermost first, with "-" for a list's item.
    if (current.hasDash())
        steps.append("-");
    qsizetype column = current.indent;
    bool inItem = current.hasDash(); // A list's dashes may stand in the column of its key.
    for (qsizetype end = start - 1; end >= 0 && (column > 0 || inItem); end = start - 1) {
        start = yaml::lineStart(text, end);
        const Line line(text.mid(start, end - start));
        if (line.blank)
            continue;
        if (line.keyColumn < column || (inItem && line.keyColumn == column)) {
            if (line.name.isEmpty() && !line.hasDash())
                continue;
            if (!line.name.isEmpty())
                steps.append(line.name);
            column = line.keyColumn;
            inItem = false;
        }
        if (line.hasDash() && line.indent < column) {
            steps.append("-");
            column = line.indent;
            inItem = true;
        }
    }
    const Key *key = &rootKey();
    for (auto step = steps.crbegin(); step != steps.crend(); ++step)
        key = *step == u"-" ? itemOf(key) : childOf(key, *step);
    return key;
}

/// The names of the other keys in the line's group.
QStringList siblingNames(const QString &text, qsizetype start, const Line &current)
{
    QStringList names;
    for (qsizetype end = start - 1; end >= 0 && !current.hasDash();) {
        const qsizetype begin = yaml::lineStart(text, end);
        const Line line(text.mid(begin, end - begin));
        if (!line.blank && line.keyColumn == current.keyColumn)
            names.append(line.name);
        if (!line.blank && line.indent < current.keyColumn)
            break;
        end = begin - 1;
    }
    for (qsizetype begin = yaml::lineEnd(text, start) + 1; begin < text.size();) {
        const qsizetype end = yaml::lineEnd(text, begin);
        const Line line(text.mid(begin, end - begin));
        if (!line.blank && line.indent < current.keyColumn)
            break;
        if (!line.blank && line.keyColumn == current.keyColumn)
            names.append(line.name);
        begin = end + 1;
    }
    return names;
}

struct Place {
    const Key *key = nullptr;
    bool wantsName = false; ///< One of `key`'s children is named here, rather than a value given.
    bool inBrackets = false;
};

/// Follows the brackets in `value`, which is the text of `place.key` up to the cursor.
Place followBrackets(Place place, const QString &value)
{
    if (!value.startsWith('{') && !value.startsWith('['))
        return place;
    QList<Place> open;
    QString word;
    for (const QChar c : value) {
        if (c == '{' || c == '[')
            open.append(place =
                            c == '{' ? Place{place.key, true, true} : Place{itemOf(place.key), false, true});
        else if ((c == '}' || c == ']') && !open.isEmpty())
            place = {}, open.removeLast();
        else if (c == ',' && !open.isEmpty())
            place = open.last();
        else if (c == ':' && place.wantsName)
            place = {childOf(place.key, word.trimmed()), false, true};
        word = QStringView(u"{[,:").contains(c) ? QString() : word + c;
    }
    return place;
}

QStringList valuesOf(const Key &key)
{
    if (key.type == Key::Type::Record && !key.shortFor.isEmpty())
        return valuesOf(*key.child(key.shortFor));
    if (key.type == Key::Type::List)
        return valuesOf(key.item());
    if (key.type == Key::Type::Bool)
        return {"true", "false"};
    return key.type == Key::Type::Gpu ? key.choices + gpuNames() : key.choices;
}

Suggestion keySuggestion(const Key &key, const Line &line, bool inBrackets)
{
    const QString below = ":\n" + QString(line.keyColumn + 2, ' ');
    QString suffix = ": ";
    if (!inBrackets && key.type == Key::Type::List &&
        (key.item().type == Key::Type::Command || !key.item().isScalar()))
        suffix = below + "- ";
    else if (!inBrackets && !key.isScalar() && key.type != Key::Type::List)
        suffix = below;
    return {key.name, key.name + suffix, key.help};
}

Place placeAt(const QString &text, qsizetype start, const Line &line, const QString &before)
{
    const Key *group = enclosingKey(text, start, line);
    const QString value = before.mid(line.valueColumn);
    const Place place = line.name.isEmpty()
                            ? Place{group, group && group->type == Key::Type::Record && !value.contains(' ')}
                            : Place{childOf(group, line.name)};
    return followBrackets(place, value);
}

} // namespace

Completion complete(const QString &text, qsizetype cursor, const QStringList &paramNames)
{
    const qsizetype start = yaml::lineStart(text, cursor);
    const QString before = text.mid(start, cursor - start);
    constexpr qsizetype longestLine = 2000;
    if (before.size() > longestLine || before.contains(" #") || before.startsWith('#'))
        return {};

    QList<Suggestion> all;
    static const QRegularExpression mention(R"(\$\{\{ *([\w.-]*)$)");
    static const QRegularExpression word(R"(([\w.-]*)$)");
    auto typed = mention.match(before);
    if (typed.hasMatch()) {
        const bool closed = QStringView(text).mid(cursor, 4).trimmed().startsWith(u"}}");
        for (const QString &name : paramNames)
            all.append({"params." + name, "params." + name + (closed ? "" : " }}"), {}});
    } else {
        typed = word.match(before);
        const Line line(before);
        const Place place = placeAt(text, start, line, before);
        if (!place.key || typed.capturedStart(1) < line.valueColumn || before.endsWith(':'))
            return {};
        if (place.wantsName && place.key->type == Key::Type::Record) {
            const QStringList present = place.inBrackets ? QStringList() : siblingNames(text, start, line);
            for (const QString &name : place.key->childNames()) {
                if (!present.contains(name))
                    all.append(keySuggestion(*place.key->child(name), line, place.inBrackets));
            }
        } else if (!place.wantsName) {
            for (const QString &value : valuesOf(*place.key))
                all.append({value, value, {}});
        }
    }
    all.removeIf(
        [&](const Suggestion &s) { return !s.label.startsWith(typed.captured(1), Qt::CaseInsensitive); });
    return {start + typed.capturedStart(1), all};
}

const Key *keyAt(const QString &text, qsizetype position)
{
    const qsizetype start = yaml::lineStart(text, position);
    const Line line(text.mid(start, yaml::lineEnd(text, position) - start));
    const qsizetype column = position - start;
    if (line.name.isEmpty() || column < line.keyColumn || column > line.keyColumn + line.name.size())
        return nullptr;
    return childOf(enclosingKey(text, start, line), line.name);
}

} // namespace sortie::spec
