#include "spec/textfile.h"

#include "base/textutil.h"
#include "base/unicode.h"
#include "platform/files.h"
#include "support/text.h"
#include "support/usertext.h"

#include <QFileInfo>
#include <QSaveFile>

namespace sortie::spec {

Result<TextFile> readTextFile(const QString &path)
{
    const QFileInfo info(path);
    if (info.exists() && !info.isFile())
        return makeError(ErrorCode::BadInput, Tr::tr("%1 is not a plain file. Name a YAML file.").arg(path));
    const auto bytes = readFile(path.toStdString(), maxFileBytes);
    if (!bytes && bytes.error().code == ErrorCode::TooLarge)
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("%1 is larger than 1 MB, the limit for a spec. Move long scripts into files of their own.")
                .arg(path));
    if (!bytes)
        return Error{ErrorCode::BadInput, bytes.error().message};
    SORTIE_LET(text, decodeUserText(*bytes, path));
    const auto marked = QStringConverter::encodingForData(*bytes);
    return TextFile{toQt(text).replace("\r\n", "\n"),
                    {marked.value_or(QStringConverter::Utf8), marked.has_value(), contains(text, "\r\n")}};
}

QString textToSearch(const QString &path)
{
    if (!QFileInfo(path).isFile())
        return {};
    return toQt(TextDecoder().decode(readFile(path.toStdString(), maxFileBytes).valueOr({})));
}

Result<void> writeTextFile(const QString &path, const TextFile &file)
{
    QStringEncoder encoder(file.format.encoding, file.format.byteOrderMark ? QStringConverter::Flag::WriteBom
                                                                           : QStringConverter::Flag::Default);
    const QString lines = file.format.crlf ? QString(file.text).replace('\n', "\r\n") : file.text;
    QSaveFile output(path);
    // In Qt 6.4, commit() does not notice that its own flush has failed, and would save an empty file.
    if (output.open(QIODevice::WriteOnly) && output.write(encoder(lines)) >= 0 && output.flush() &&
        output.commit())
        return {};
    return makeError(ErrorCode::Failed,
                     Tr::tr("Cannot save %1: %2. Check that the folder exists, is writable and has room.")
                         .arg(path, output.errorString()));
}

} // namespace sortie::spec
