#include "support/localised.h"

#include "base/units.h"
#include "support/text.h"

#include <QDateTime>
#include <QLocale>

namespace sortie {

namespace {

/// The catalogue has the patterns of Tr::tr() under "Sortie", and those of phrase() under "Phrases".
std::string translatedPattern(const Message &message)
{
    const char *pattern = message.text.c_str();
    const std::string words =
        QCoreApplication::translate("Sortie", pattern, nullptr, message.count).toStdString();
    return words == message.text ? QCoreApplication::translate("Phrases", pattern).toStdString() : words;
}

QLocale withoutGroups()
{
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    return locale;
}

} // namespace

Message::Message(const QString &words) : text(words.toStdString()) {}

Message::operator QString() const
{
    return toQt(filled(translatedPattern));
}

QString localised(const Message &message)
{
    return message;
}

QString localised(const Error &error)
{
    return error.message;
}

QString localNumber(double value, int decimals)
{
    return QLocale().toString(value, 'f', decimals);
}

QString localFigure(double value, int digits)
{
    return withoutGroups().toString(value, 'g', digits);
}

QString localBytes(std::uint64_t bytes)
{
    return toQt(formatBytes(bytes)).replace('.', QLocale().decimalPoint());
}

QString localDuration(double seconds)
{
    return formatDuration(seconds);
}

QString localDay(const QDateTime &time)
{
    //: The format of a day, as QDate::toString takes it.
    return QLocale().toString(time, Tr::tr("d MMM"));
}

QString localDayAndTime(const QDateTime &time)
{
    return localDay(time) + time.toString(" HH:mm");
}

} // namespace sortie
