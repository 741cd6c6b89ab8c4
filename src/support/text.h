#pragma once

#include "base/result.h"

#include <QCoreApplication>
#include <QString>

namespace sortie {

/// The translation context of code that is not in a QObject: Tr::tr("...").
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(Sortie)
};

inline QString toQt(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), qsizetype(utf8.size()));
}

inline Error makeError(ErrorCode code, const QString &message, const QString &detail = {})
{
    return {code, message.toStdString(), detail.toStdString()};
}

inline Error cancelledError()
{
    return makeError(ErrorCode::Cancelled, Tr::tr("Cancelled."));
}

inline QString messageOf(const Error &error)
{
    return toQt(error.message);
}

} // namespace sortie
