#pragma once

#include "platform/fd.h"

#include <QSet>

/// Tells the files that Sortie exported, which it may replace, from ground truth and all else. An exported
/// file that someone has since corrected is theirs.
namespace sortie::models {

/// Over whatever is there. The folders above it are made.
Result<void> saveFile(const QString &path, const QByteArray &bytes);

/// Keeps a checksum of each file that was exported to a folder, in a hidden file there.
class ExportLedger {
public:
    explicit ExportLedger(QString folder);

    [[nodiscard]] QString pathOf(const QString &relative) const { return m_folder + '/' + relative; }
    /// Whether nothing is there, or an export that is as Sortie left it.
    [[nodiscard]] bool isFree(const QString &relative) const;
    Result<void> save(const QString &relative, const QByteArray &bytes);

private:
    QString m_folder;
    QSet<QByteArray> m_entries;
    Fd m_file;
};

/// Holds the place of the checksum in a file that carries its own.
QByteArray blankChecksum();
/// Saves the bytes with their checksum in place of the last blankChecksum().
Result<void> saveWithChecksum(const QString &path, QByteArray bytes);
/// Whether nothing is there, or a file that is as saveWithChecksum() left it.
bool isFreeForChecksummed(const QString &path);

} // namespace sortie::models
