#include "support/application.h"
#include "platform/console.h"
#include "support/language.h"

#include <QCoreApplication>

namespace sortie {

void setUpApplication()
{
    QCoreApplication::setApplicationName("sortie");
    QCoreApplication::setApplicationVersion(SORTIE_VERSION);
    ignoreWriteSignals();
    useLanguage(preferredLanguage());
}

} // namespace sortie
