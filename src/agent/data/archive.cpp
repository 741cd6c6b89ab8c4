#include "agent/data/archive.h"

#include "base/phrase.h"
#include "base/textutil.h"
#include "base/units.h"
#include "platform/fd.h"
#include "platform/files.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <iconv.h>
#include <langinfo.h>
#include <unistd.h>

// libarchive converts names to the locale's character set, with modules that a static program must not load.
// The linker sends it to these instead, so names stay UTF-8 on any machine.
extern "C" {
char *__real_nl_langinfo(nl_item item);

char *__wrap_nl_langinfo(nl_item item)
{
    static std::array<char, 6> utf8{"UTF-8"};
    return item == CODESET ? utf8.data() : __real_nl_langinfo(item);
}

iconv_t __wrap_iconv_open(const char * /*to*/, const char * /*from*/)
{
    errno = EINVAL;
    return iconv_t(-1); // NOLINT(performance-no-int-to-ptr)
}
}

namespace sortie::agent {

namespace {

/// Without "." and empty parts; nothing if the path is absolute or has "..".
std::optional<std::string> cleanPath(std::string_view path)
{
    std::string clean;
    for (const std::string_view part : split(path, '/')) {
        if (part == "..")
            return std::nullopt;
        if (!part.empty() && part != ".")
            clean += (clean.empty() ? "" : "/") + std::string(part);
    }
    return path.starts_with('/') ? std::nullopt : std::optional(clean);
}

/// ".." may stand only at the start, where it climbs real folders. After another link it could lead anywhere.
bool linkStaysInside(std::string_view path, std::string_view target)
{
    auto depth = std::ranges::count(path, '/');
    bool hasDescended = false;
    for (const std::string_view part : split(target, '/')) {
        if (part == ".." && (hasDescended || --depth < 0))
            return false;
        hasDescended |= !part.empty() && part != "." && part != "..";
    }
    return !target.empty() && !target.starts_with('/');
}

class Extractor {
public:
    explicit Extractor(const Extraction &extraction)
        : m_how(extraction), m_reader(archive_read_new(), archive_read_free)
    {
    }

    Result<void> run()
    {
        SORTIE_LET(file, openFile(m_how.archive, O_RDONLY));
        SORTIE_TRY(makeFolders(m_how.folder));
        for (const auto enable : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                                  archive_read_support_filter_xz, archive_read_support_filter_zstd,
                                  archive_read_support_format_tar, archive_read_support_format_zip,
                                  archive_read_support_format_7zip, archive_read_support_format_raw})
            enable(m_reader.get());
        if (archive_read_open_fd(m_reader.get(), file.get(), 256 * kibibyte) != ARCHIVE_OK)
            return damaged();
        for (archive_entry *entry = nullptr;;) {
            const int status = archive_read_next_header(m_reader.get(), &entry);
            if (status == ARCHIVE_EOF)
                return {};
            if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY)
                return damaged();
            SORTIE_TRY(reportProgress());
            SORTIE_TRY(add(entry));
        }
    }

private:
    Result<void> add(archive_entry *entry)
    {
        SORTIE_LET(name, nameOf(entry));
        const std::optional<std::string> path = cleanPath(name);
        if (!path)
            return leadsOutside(name);
        if (archive_entry_filetype(entry) == AE_IFDIR || path->empty())
            return enter(*path);
        SORTIE_TRY(enter(parentOf(*path)));
        const std::string last(fileNameOf(*path));
        const char *twin = archive_entry_hardlink(entry);
        if (twin && cleanPath(twin) == path)
            return {};
        ::unlinkat(m_folder.get(), last.c_str(), 0);
        if (twin)
            return addHardLink(*path, twin);
        if (archive_entry_filetype(entry) == AE_IFREG)
            return addFile(entry, last);
        if (archive_entry_filetype(entry) != AE_IFLNK)
            return {};
        const char *target = archive_entry_symlink(entry);
        if (!target || !linkStaysInside(*path, target))
            return leadsOutside(name);
        return ::symlinkat(target, m_folder.get(), last.c_str()) == 0
                   ? Result<void>()
                   : systemError(phrase("unpack %1", name));
    }

    Result<std::string> nameOf(archive_entry *entry) const
    {
        if (archive_format(m_reader.get()) != ARCHIVE_FORMAT_RAW) {
            const char *name = archive_entry_pathname(entry);
            return name ? Result<std::string>(name) : damaged();
        }
        if (archive_filter_code(m_reader.get(), 0) == ARCHIVE_FILTER_NONE)
            return Error{
                ErrorCode::BadInput,
                phrase("%1 is not a zip, tar or 7z archive, nor a compressed file. Check its address, or "
                       "leave out \"extract\".",
                       m_how.shownName)};
        const std::string_view name = fileNameOf(m_how.archive);
        const std::size_t dot = name.rfind('.');
        return std::string(dot == 0 ? name : name.substr(0, dot));
    }

    /// Makes the folder if need be, and opens it without following any link.
    [[nodiscard]] Result<Fd> openFolder(const std::string &path) const
    {
        SORTIE_LET(folder, openFile(m_how.folder, O_PATH | O_DIRECTORY));
        for (const std::string_view part : split(path, '/')) {
            const std::string name(part);
            if (::mkdirat(folder.get(), name.c_str(), 0777) != 0 && errno != EEXIST)
                return systemError(phrase("unpack %1", path));
            folder =
                Fd(::openat(folder.get(), name.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
            if (!folder)
                return errno == ELOOP || errno == ENOTDIR ? leadsOutside(path)
                                                          : systemError(phrase("unpack %1", path));
        }
        return std::move(folder);
    }

    Result<void> enter(const std::string &path)
    {
        if (m_folder && path == m_folderPath)
            return {};
        SORTIE_LET(folder, openFolder(path));
        m_folder = std::move(folder);
        m_folderPath = path;
        return {};
    }

    Result<void> addHardLink(const std::string &path, const std::string &target)
    {
        const std::optional<std::string> twin = cleanPath(target);
        if (!twin)
            return leadsOutside(path);
        SORTIE_LET(folder, openFolder(parentOf(*twin)));
        const std::string name(fileNameOf(*twin));
        // A symbolic link would mean something else in another folder.
        if (struct stat status{}; ::fstatat(folder.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0 ||
                                  !S_ISREG(status.st_mode))
            return leadsOutside(path);
        if (::linkat(folder.get(), name.c_str(), m_folder.get(), std::string(fileNameOf(path)).c_str(), 0) !=
            0)
            return systemError(phrase("unpack %1", path));
        return {};
    }

    Result<void> addFile(archive_entry *entry, const std::string &name)
    {
        const Fd file(::openat(m_folder.get(), name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                               (archive_entry_perm(entry) & 0100) != 0 ? 0777 : 0666));
        if (!file)
            return systemError(phrase("unpack %1", name));
        const void *block = nullptr;
        std::size_t size = 0;
        la_int64_t offset = 0;
        la_int64_t end = 0;
        for (int status = 0;
             (status = archive_read_data_block(m_reader.get(), &block, &size, &offset)) != ARCHIVE_EOF;) {
            if (status != ARCHIVE_OK) // A wrong checksum is only a warning to libarchive.
                return damaged();
            SORTIE_TRY(writeAt(file.get(), offset, {static_cast<const char *>(block), size}, name));
            end = offset + la_int64_t(size);
            SORTIE_TRY(reportProgress());
        }
        const std::array<timespec, 2> times{
            {{archive_entry_mtime(entry), 0}, {archive_entry_mtime(entry), 0}}};
        if (archive_entry_size(entry) > end &&
            ::ftruncate(file.get(), archive_entry_size(entry)) != 0) // It ends in a hole.
            return systemError(phrase("unpack %1", name));
        ::futimens(file.get(), times.data());
        return {};
    }

    Result<void> reportProgress()
    {
        const std::int64_t read = archive_filter_bytes(m_reader.get(), -1);
        m_how.onProgress(read - std::exchange(m_reported, read));
        return m_how.stop.stop_requested() ? Error{ErrorCode::Cancelled, "Cancelled."} : Result<void>();
    }

    [[nodiscard]] Error leadsOutside(const std::string &name) const
    {
        return {ErrorCode::Denied,
                phrase("%1 was refused: \"%2\" in it leads outside its folder, or through a link. Pack it "
                       "again without that.",
                       m_how.shownName, lastLines(name, 1))};
    }

    [[nodiscard]] Error damaged() const
    {
        const char *cause = archive_error_string(m_reader.get());
        return {ErrorCode::BadInput,
                phrase("%1 cannot be unpacked: it is damaged, cut short or encrypted. Replace it, or unpack "
                       "it in a prepare step.",
                       m_how.shownName),
                cause ? lastLines(cause, 2) : ""};
    }

    const Extraction &m_how;
    std::unique_ptr<archive, int (*)(archive *)> m_reader;
    Fd m_folder;
    std::string m_folderPath;
    std::int64_t m_reported = 0;
};

} // namespace

Result<void> extractArchive(const Extraction &extraction)
{
    return Extractor(extraction).run();
}

} // namespace sortie::agent
