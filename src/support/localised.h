#pragma once

#include "base/result.h"

#include <QString>

class QDateTime;

namespace sortie {

/// In the user's language, where a Message does not become a QString by itself.
QString localised(const Message &message);
QString localised(const Error &error);

QString localNumber(double value, int decimals);
/// With at most this many significant digits.
QString localFigure(double value, int digits);
QString localBytes(std::uint64_t bytes);
QString localDuration(double seconds);
/// "25 Dec"
QString localDay(const QDateTime &time);
/// "25 Dec 14:05"
QString localDayAndTime(const QDateTime &time);

} // namespace sortie
