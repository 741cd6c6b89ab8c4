#include "models/exportledger.h"

#include "base/hash.h"
#include "base/units.h"
#include "platform/files.h"
#include "support/filenames.h"

namespace sortie::models {
namespace {

const QString ledgerName = QStringLiteral(".sortie-export");
constexpr QByteArrayView checksumStart = "sortie-checksum:";

std::string_view viewOf(const QByteArray &bytes)
{
    return {bytes.data(), std::size_t(bytes.size())};
}

QByteArray entryOf(const QString &relative, const Digest &contents)
{
    return QByteArray::fromStdString(digestOf(contents.hex() + bytesOfPath(relative)).hex());
}

QByteArray checksumText(const Digest &digest)
{
    return checksumStart.toByteArray() + QByteArray::fromStdString(digest.hex());
}

} // namespace

Result<void> saveFile(const QString &path, const QByteArray &bytes)
{
    SORTIE_TRY(makeFolders(bytesOfPath(absolutePathOf(path + "/.."))));
    return replaceFile(bytesOfPath(path), viewOf(bytes), 0666, Durability::Cached);
}

ExportLedger::ExportLedger(QString folder) : m_folder(std::move(folder))
{
    if (m_folder.isEmpty())
        return;
    const QByteArrayList lines =
        QByteArray::fromStdString(readFile(bytesOfPath(pathOf(ledgerName))).valueOr({})).split('\n');
    m_entries = {lines.begin(), lines.end()};
}

bool ExportLedger::isFree(const QString &relative) const
{
    if (!isFileOrFolder(pathOf(relative)))
        return true;
    const Result<Digest> contents = digestOfFile(bytesOfPath(pathOf(relative)));
    return contents && m_entries.contains(entryOf(relative, *contents));
}

Result<void> ExportLedger::save(const QString &relative, const QByteArray &bytes)
{
    // The entry comes first, so that an export that is cut short can be repeated.
    if (const QByteArray entry = entryOf(relative, digestOf(viewOf(bytes))); !m_entries.contains(entry)) {
        const std::string ledger = bytesOfPath(pathOf(ledgerName));
        if (!m_file) {
            SORTIE_TRY(makeFolders(bytesOfPath(absolutePathOf(m_folder))));
            SORTIE_LET(file, openFile(ledger, OpenMode::Append));
            m_file = std::move(file);
        }
        SORTIE_TRY(writeAll(m_file.get(), viewOf(entry + '\n'), ledger));
        m_entries.insert(entry);
    }
    return saveFile(pathOf(relative), bytes);
}

QByteArray blankChecksum()
{
    return checksumText({});
}

Result<void> saveWithChecksum(const QString &path, QByteArray bytes)
{
    const QByteArray checksum = checksumText(digestOf(viewOf(bytes)));
    return saveFile(path, bytes.replace(bytes.lastIndexOf(blankChecksum()), checksum.size(), checksum));
}

bool isFreeForChecksummed(const QString &path)
{
    // An empty file, such as mktemp makes, holds nothing to lose.
    if (fileSize(bytesOfPath(path)) == 0)
        return true;
    QByteArray bytes = QByteArray::fromStdString(readFile(bytesOfPath(path), gibibyte).valueOr({}));
    const qsizetype start = bytes.lastIndexOf(checksumStart);
    if (start < 0)
        return false;
    const QByteArray blank = blankChecksum();
    const QByteArray written = bytes.mid(start, blank.size());
    return written == checksumText(digestOf(viewOf(bytes.replace(start, blank.size(), blank))));
}

} // namespace sortie::models
