#include "vision/checkpoint/mappedfile.h"

#include "base/phrase.h"
#include "base/units.h"
#include "platform/fd.h"
#include "vision/checkpoint/refusal.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

namespace sortie::vision {

MappedFile::MappedFile(const std::string &path, std::uint64_t limit, std::string_view kind)
{
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    const Fd file = valueOrRefuse(openFile(path, O_RDONLY | O_NONBLOCK));
    struct stat status = {};
    if (fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode))
        throw Refusal(ErrorCode::BadInput,
                      phrase("This is a folder or a device, not the %L1. Choose a file.", kind));
    const auto size = static_cast<std::uint64_t>(status.st_size);
    if (size > limit)
        throw Refusal(ErrorCode::TooLarge, phrase("The file holds %1, and the limit for any %L2 is %3.",
                                                  formatBytes(size), kind, formatBytes(limit)));
    if (size == 0)
        throw Refusal(ErrorCode::BadInput, phrase("The file is empty. Copy or download it again."));
    void *start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
    if (start == MAP_FAILED)
        throw Refusal(ErrorCode::Failed, systemError(phrase("read %1", path)).message);
    m_start = start;
    m_size = size;
}

MappedFile::~MappedFile()
{
    munmap(m_start, m_size);
}

} // namespace sortie::vision
