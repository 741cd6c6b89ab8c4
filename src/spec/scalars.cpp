#include "spec/scalars.h"

#include <QHash>
#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace sortie::spec {
namespace {

std::optional<double> factorOf(const QString &suffix, Unit unit)
{
    if (suffix.isEmpty())
        return 1;
    static const QRegularExpression size("^([kmgt])i?b?$");
    static const QHash<QString, double> seconds = {
        {"s", 1},        {"sec", 1},      {"seconds", 1}, {"m", 60},      {"min", 60},   {"mins", 60},
        {"minute", 60},  {"minutes", 60}, {"h", 3600},    {"hr", 3600},   {"hrs", 3600}, {"hour", 3600},
        {"hours", 3600}, {"d", 86400},    {"day", 86400}, {"days", 86400}};
    static const QRegularExpression money(R"(^(usd|\$)?\s*(/\s*(h|hr|hour))?$)");
    switch (unit) {
    case Unit::Gigabytes:
        if (size.match(suffix).hasMatch())
            return std::pow(1024.0, double(QStringView(u"kmgt").indexOf(suffix[0]) - 2));
        break;
    case Unit::Hours:
    case Unit::Minutes:
        if (seconds.contains(suffix))
            return seconds[suffix] / (unit == Unit::Hours ? 3600 : 60);
        break;
    case Unit::Dollars:
    case Unit::DollarsPerHour:
        if (money.match(suffix).hasMatch() && (unit == Unit::DollarsPerHour || !suffix.contains('/')))
            return 1;
        break;
    case Unit::None:
        break;
    }
    return std::nullopt;
}

/// Insertions, deletions, substitutions and swaps of neighbours.
qsizetype editDistance(const QString &a, const QString &b)
{
    QList<qsizetype> beforeLast, last(b.size() + 1), row(b.size() + 1);
    std::iota(last.begin(), last.end(), 0);
    for (qsizetype i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (qsizetype j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], beforeLast[j - 2] + 1);
        }
        beforeLast = std::exchange(last, row);
    }
    return last[b.size()];
}

} // namespace

std::optional<bool> parseBool(const QString &text)
{
    static const QStringList yes = {"true", "yes", "y", "on", "1"};
    static const QStringList no = {"false", "no", "n", "off", "0"};
    if (yes.contains(text.trimmed(), Qt::CaseInsensitive))
        return true;
    if (no.contains(text.trimmed(), Qt::CaseInsensitive))
        return false;
    return std::nullopt;
}

bool hasAmbiguousComma(const QString &text)
{
    static const QRegularExpression ambiguous(R"(^\D*[1-9]\d{0,2},\d{3}(?![\d.,]))");
    return ambiguous.match(text).hasMatch();
}

std::optional<double> parseQuantity(const QString &text, Unit unit)
{
    static const QRegularExpression form(
        R"(^(?:>=\s*)?(\$?)\s*([-+]?[\d.][\d.,_]*+(?:e[-+]?\d+)?)\+?\s*([^+]*?)\+?$)");
    const auto match = form.match(text.simplified().toLower());
    const bool isMoney = unit == Unit::Dollars || unit == Unit::DollarsPerHour;
    if (!match.hasMatch() || hasAmbiguousComma(text) || (match.capturedLength(1) > 0 && !isMoney))
        return std::nullopt;

    QString digits = match.captured(2).remove('_');
    static const QRegularExpression grouped(R"(^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$)");
    digits.replace(',', grouped.match(digits).hasMatch() ? "" : ".");
    bool ok = false;
    const double number = digits.toDouble(&ok);
    const auto factor = factorOf(match.captured(3), unit);
    if (!ok || !factor || !std::isfinite(number * *factor))
        return std::nullopt;
    return number * *factor;
}

QString scalarText(const QJsonValue &value)
{
    if (value.isBool())
        return value.toBool() ? "true" : "false";
    if (!value.isDouble())
        return value.toString();
    if (const qint64 whole = value.toInteger(); whole != 0)
        return QString::number(whole);
    return QString::number(value.toDouble(), 'g', QLocale::FloatingPointShortest);
}

QString quoted(const QString &text)
{
    QString shown = text.size() > 60 ? text.left(59) + u'…' : text;
    std::ranges::replace_if(shown, [](QChar c) { return c.category() == QChar::Other_Control; }, QChar(' '));
    return '"' + shown + '"';
}

QString folded(const QString &name)
{
    return name.toLower().removeIf([](QChar c) { return !c.isLetterOrNumber(); });
}

QString closestMatch(const QString &word, const QStringList &candidates)
{
    const QString typed = folded(word);
    QString best;
    qsizetype bestDistance = (typed.size() <= 4 ? 1 : typed.size() <= 10 ? 2 : 3) + 1;
    for (const QString &candidate : candidates) {
        const QString name = folded(candidate);
        if (std::abs(name.size() - typed.size()) >= bestDistance)
            continue;
        if (const qsizetype distance = editDistance(typed, name); distance < bestDistance) {
            best = candidate;
            bestDistance = distance;
        }
    }
    return best;
}

} // namespace sortie::spec
