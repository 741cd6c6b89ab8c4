#include "testsupport.h"

namespace sortie::test {

QString sourcePath(const QString &relative)
{
    return SOURCE_DIR "/" + relative;
}

QString buildPath(const QString &relative)
{
    return BINARY_DIR "/" + relative;
}

QString depsPath(const QString &relative)
{
    return DEPS_DIR "/" + relative;
}

} // namespace sortie::test
