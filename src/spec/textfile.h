#pragma once

#include "base/result.h"

#include <QStringConverter>

namespace sortie::spec {

inline constexpr qsizetype maxFileBytes = 1024 * 1024;

/// How a file was saved, so that it can be saved the same way again.
struct TextFormat {
    QStringConverter::Encoding encoding = QStringConverter::Utf8;
    bool byteOrderMark = false;
    bool crlf = false;
};

struct TextFile {
    QString text; ///< With "\n" for each line end.
    TextFormat format;
};

/// Refuses, with BadInput, what is not a plain file of at most maxFileBytes, and what decodeUserText()
/// refuses.
Result<TextFile> readTextFile(const QString &path);
/// For a file that is only searched for words in ASCII, so that its encoding is no matter. Line ends stay as
/// they are. Empty for what is not a plain file of at most maxFileBytes.
QString textToSearch(const QString &path);
/// Replaces the file, or the one that it links to, in one step and keeps its permissions.
Result<void> writeTextFile(const QString &path, const TextFile &file);

} // namespace sortie::spec
