#include "app/example.h"

#include "support/paths.h"

namespace sortie::app {

Result<QString> unpackExample()
{
    const QString folder = paths::data() + "/examples/shapes";
    SORTIE_TRY(paths::unpackResources(":/templates/yolo", folder));
    return folder;
}

} // namespace sortie::app
