#include "vision/checkpoint/mappedfile.h"

#include "base/phrase.h"
#include "base/units.h"
#include "platform/fd.h"
#include "platform/filestatus.h"
#include "platform/memory.h"
#include "vision/checkpoint/refusal.h"

namespace sortie::vision {

MappedFile::MappedFile(const std::string &path, std::uint64_t limit, const Message &kind)
{
    const Fd file = valueOrRefuse(openFile(path, OpenMode::Read));
    const FileStatus status = fileStatus(file.get());
    if (!status.isFile())
        throw Refusal(ErrorCode::BadInput,
                      phrase("This is a folder or a device, not the %L1. Choose a file.", kind));
    const std::uint64_t size = status.size;
    if (size > limit)
        throw Refusal(ErrorCode::TooLarge, phrase("The file holds %1, and the limit for any %L2 is %3.",
                                                  formatBytes(size), kind, formatBytes(limit)));
    if (size == 0)
        throw Refusal(ErrorCode::BadInput, phrase("The file is empty. Copy or download it again."));
    m_bytes = mapFile(file.get(), size);
    if (m_bytes.empty())
        throw Refusal(ErrorCode::Failed, systemError(phrase("read %1", path)).message);
}

MappedFile::~MappedFile()
{
    unmapFile(m_bytes);
}

} // namespace sortie::vision
