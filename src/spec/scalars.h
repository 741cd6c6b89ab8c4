#pragma once

#include <QJsonValue>
#include <QStringList>

#include <optional>

namespace sortie::spec {

enum class Unit { None, Gigabytes, Hours, Minutes, Dollars, DollarsPerHour };

/// true, yes, on, 1 and their opposites, in any case.
std::optional<bool> parseBool(const QString &text);

/// A finite number as people write it ("1.5", "1,5", "4+", "$25", "16 GB", "90 min"), in `unit`.
std::optional<double> parseQuantity(const QString &text, Unit unit);
/// Whether a comma in the number could be a decimal mark or a thousands separator, as in "1,500".
bool hasAmbiguousComma(const QString &text);

/// A string as it is, "true" or "false", or the shortest digits of a number.
QString scalarText(const QJsonValue &value);
/// Shortened and in quotes, for a message.
QString quoted(const QString &text);

/// Letters and digits only, in lower case, so that "Max-Hours" and "max_hours" compare equal.
QString folded(const QString &name);
/// The candidate that `word` is most likely a misspelling of; empty if none is near.
QString closestMatch(const QString &word, const QStringList &candidates);

} // namespace sortie::spec
