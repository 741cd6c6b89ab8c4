#include "workflows/launch/example.h"

#include "support/paths.h"

namespace sortie::core {

Result<QString> unpackExample()
{
    const QString folder = paths::data() + "/examples/shapes";
    for (const char *part : {":/templates/yolo", ":/templates/endpoint"})
        SORTIE_TRY(paths::unpackResources(part, folder));
    return folder;
}

} // namespace sortie::core
