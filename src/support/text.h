#pragma once

#include "base/result.h"

#include <QCoreApplication>
#include <QStringList>

namespace sortie {

/// Words from code that is not in a QObject: Tr::tr("There is no job %1.").arg(id). They are translated when
/// they become a QString, so keep them in a Message wherever they may be stored, sent or logged.
struct Tr {
#ifdef ONLY_FOR_LUPDATE // It ignores conditions, and takes the context's name from this.
    Q_DECLARE_TR_FUNCTIONS(Sortie)
#endif
    static Message tr(const char *pattern, std::nullptr_t /*disambiguation*/ = nullptr, int count = -1)
    {
        return Message::fromPattern(pattern, count);
    }
};

inline QString toQt(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), qsizetype(utf8.size()));
}

inline Error makeError(ErrorCode code, Message message, const QString &detail = {})
{
    return {code, std::move(message), detail.toStdString()};
}

/// "A or B"
inline Message anyOf(const QStringList &names)
{
    Message all;
    for (const QString &name : names)
        all += all.empty() ? Message(name) : Tr::tr(" or ") + name;
    return all;
}

inline Error cancelledError()
{
    return makeError(ErrorCode::Cancelled, Tr::tr("Cancelled."));
}

} // namespace sortie
