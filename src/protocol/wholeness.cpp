#include "protocol/wholeness.h"

#include "base/textutil.h"
#include "platform/fd.h"
#include "platform/files.h"
#include "protocol/weights.h"

namespace sortie::protocol {

int rankOfCheckpoint(std::string_view path)
{
    const std::string_view name = fileNameOf(path);
    if (contains(name, "best"))
        return 0;
    return contains(name, "last") || contains(name, "latest") || contains(name, "checkpoint") ||
                   contains(name, "ckpt")
               ? 2
               : 1;
}

bool isWholeCheckpoint(const std::string &path)
{
    constexpr std::uint64_t tailSize = 256;
    const Result<Fd> file = openFile(path, OpenMode::Read);
    const std::uint64_t size = fileSize(path);
    if (!file || size == 0)
        return false;
    if (readAt(file->get(), 0, 4).valueOr({}) != "PK\3\4")
        return true;
    return contains(readAt(file->get(), size - std::min(size, tailSize), tailSize).valueOr({}), "PK\5\6");
}

bool isWholePart(const std::string &path)
{
    return !isWeightsFile(path) || isWholeCheckpoint(path);
}

} // namespace sortie::protocol
