#include "support/usertext.h"

#include "base/textutil.h"
#include "platform/files.h"
#include "support/filenames.h"
#include "support/text.h"

#include <QStringDecoder>

namespace sortie {

Result<std::string> decodeUserText(std::string bytes, const QString &name)
{
    // QTextStream would drop a bad last byte, and cannot tell an error from a U+FFFD that is in the file.
    bool isValid = true;
    if (const auto encoding = QStringConverter::encodingForData(bytes)) {
        QStringDecoder decoder(*encoding, QStringDecoder::Flag::Stateless);
        const QString text = decoder(bytes);
        isValid = !decoder.hasError() && (encoding == QStringConverter::Utf8 || bytes.size() % 2 == 0);
        bytes = text.toStdString();
    }
    if (!isValid || !QByteArrayView(bytes).isValidUtf8() || bytes.find('\0') != std::string::npos)
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("%1 is not UTF-8 text. Open it in a text editor and save it as UTF-8.").arg(name));
    if (!contains(bytes, "\n") && contains(trimmed(bytes), "\r"))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("%1 ends its lines with CR alone. Save it with LF or CRLF line ends.").arg(name));
    return bytes;
}

Result<std::string> readUserText(const QString &path, std::uint64_t limit)
{
    SORTIE_LET(bytes, readFile(bytesOfPath(path), limit));
    return decodeUserText(std::move(bytes), path);
}

} // namespace sortie
