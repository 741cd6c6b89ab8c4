#pragma once

#include <QList>
#include <QStringEncoder>

namespace sortie::test {

inline QByteArray withMark(const QString &text, QStringConverter::Encoding encoding)
{
    return QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(text);
}

/// The text in each of the ways in which Linux, Notepad, PowerShell and spreadsheets save it.
inline QList<QByteArray> savedForms(const QString &text)
{
    using enum QStringConverter::Encoding;
    const QString crlf = QString(text).replace('\n', "\r\n");
    return {text.toUtf8(),        crlf.toUtf8(),           withMark(text, Utf8),
            withMark(crlf, Utf8), withMark(crlf, Utf16LE), withMark(text, Utf16BE)};
}

} // namespace sortie::test
