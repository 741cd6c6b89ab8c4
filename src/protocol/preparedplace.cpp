#include "protocol/preparedplace.h"

#include "base/bytes.h"
#include "base/phrase.h"
#include "platform/files.h"
#include "platform/filestatus.h"
#include "protocol/pathversion.h"

#include <chrono>
#include <filesystem>

namespace sortie::protocol {

namespace {

using enum PreparedRecord::Before;

/// A second name, which takes no room and leaves the first, dates from when it was given.
std::int64_t birthOf(const std::string &path, const FileStatus &status)
{
    const auto birth = status.isFolder() || status.names == 1 ? birthTimeOf(path) : std::nullopt;
    return birth.value_or(status.changed).inNanoseconds();
}

/// Whether the step made the file, and nobody has written to it since. One that it moved there is the user's.
bool isMadeBy(const PreparedRecord &run, const std::string &path, const FileStatus &status)
{
    const std::int64_t birth = birthOf(path, status);
    return birth >= run.startedAt && birth <= run.endedAt && status.modified.inNanoseconds() <= run.endedAt;
}

bool holdsData(const std::string &path)
{
    bool found = fileStatus(path).isFile();
    walkTree(path, [&](const std::string &below, const FileStatus &status) {
        found = found || (!status.isFolder() && !isPlaceholder(fileNameOf(below)));
        return !found;
    });
    return found;
}

Result<void> moveTo(const std::string &from, const std::string &to)
{
    SORTIE_TRY(makeFolders(parentOf(to)));
    if (renameFile(from, to))
        return {};
    return Error{ErrorCode::Failed, systemError(phrase("move %1 to %2", from, parentOf(to))).message + " " +
                                        phrase("Delete it, and launch again.")};
}

Result<std::string> setAside(const std::string &place, const PreparedRecord &last)
{
    const std::string name(fileNameOf(place));
    const std::string folder = parentOf(place) + "/." + name + std::string(asideEnding);
    const std::string result = folder + "/" + name + (last.key == Digest() ? ".unfinished" : "");
    std::string kept;
    for (int number = 1; kept.empty() || pathExists(kept); ++number)
        kept = folder + "/" + name + ".kept-" + std::to_string(number);
    SORTIE_TRY(makeFolders(folder));
    SORTIE_TRY(replaceFile(folder + "/.gitignore", "*\n"));
    removeTree(result);

    const FileStatus top = linkStatus(place);
    if (!top.isFolder()) {
        SORTIE_TRY(moveTo(place, isMadeBy(last, place, top) ? result : kept));
        return folder;
    }
    // Folders that were there before stay, with their placeholders, since the step may not make them.
    std::vector<std::string> ofOthers;
    std::vector<std::string> ofStep;
    std::set<std::string> staying;
    if (last.before == EmptyFolder)
        staying.emplace();
    else
        ofStep.emplace_back();
    walkTree(place, [&](const std::string &path, const FileStatus &status) {
        const std::string file = place + "/" + path;
        const bool isFolder = status.isFolder();
        const bool parentStays = staying.contains(parentOf(path));
        if (parentStays && (isFolder || isPlaceholder(fileNameOf(path))) &&
            birthOf(file, status) < last.startedAt)
            staying.insert(path);
        else if (!isFolder && !isCacheOfData(path) && !isMadeBy(last, file, status))
            ofOthers.push_back("/" + path);
        else if (parentStays)
            ofStep.push_back("/" + path);
        return true;
    });
    for (const std::string &path : ofOthers)
        SORTIE_TRY(moveTo(place + path, kept + path));
    for (const std::string &path : ofStep)
        SORTIE_TRY(moveTo(place + path, result + path));
    return folder;
}

} // namespace

std::string PreparedRecord::encoded() const
{
    std::string bytes;
    appendFixed(bytes, before);
    appendFixed(bytes, startedAt);
    appendFixed(bytes, endedAt);
    appendFixed(bytes, key);
    appendText(bytes, used.encoded());
    return bytes;
}

PreparedRecord PreparedRecord::decode(std::string_view bytes)
{
    ByteReader reader(bytes);
    // Braces evaluate their parts in order.
    return {reader.fixed<Before>(), reader.fixed<std::int64_t>(), reader.fixed<std::int64_t>(),
            reader.fixed<Digest>(), Dependencies::decode(reader.text())};
}

bool isPlaceholder(std::string_view name)
{
    return name.starts_with(".git") || name == ".keep" || name == ".DS_Store" || name.starts_with("README");
}

Result<std::string> beginPreparing(const std::string &place, const std::string &recordFile)
{
    const PreparedRecord last = PreparedRecord::decode(readFile(recordFile).valueOr({}));
    const bool isThere = pathExists(place);
    const PreparedRecord::Before before = !isThere                   ? Nothing
                                          : last.before != UsersData ? last.before
                                          : holdsData(place)         ? UsersData
                                                                     : EmptyFolder;
    std::string aside;
    if (isThere && last.before != UsersData) {
        // The folder may be a link to a larger disk, and files cannot be renamed across disks.
        std::error_code ignored;
        SORTIE_LET(
            folder,
            setAside(before == EmptyFolder ? std::filesystem::canonical(place, ignored).native() : place,
                     last));
        aside = std::move(folder);
    }
    SORTIE_TRY(makeFolders(parentOf(recordFile)));
    // Files get their times from the coarse clock.
    SORTIE_TRY(replaceFile(recordFile, PreparedRecord{before, fileClock()}.encoded()));
    return aside;
}

PreparedRecord endPreparing(const std::string &recordFile)
{
    PreparedRecord record = PreparedRecord::decode(readFile(recordFile).valueOr({}));
    record.endedAt = std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
    logIfFailed(replaceFile(recordFile, record.encoded()));
    return record;
}

} // namespace sortie::protocol
