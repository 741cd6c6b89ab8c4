#include "starters/import.h"
#include "cli/command.h"
#include "cli/output.h"
#include "platform/console.h"
#include "platform/fd.h"
#include "spec/textfile.h"
#include "support/text.h"
#include "support/usertext.h"

#include <QJsonArray>
#include <QJsonObject>

namespace sortie::cli {

namespace {

Result<starters::Imported> importStandardInput()
{
    QByteArray bytes(spec::maxFileBytes + 1, Qt::Uninitialized);
    SORTIE_LET(size, readFully(standardInput, bytes.data(), std::size_t(bytes.size())));
    if (qsizetype(size) > spec::maxFileBytes)
        return makeError(ErrorCode::TooLarge, Tr::tr("The input is longer than the limit of 1 MB."));
    SORTIE_LET(text, decodeUserText({bytes.data(), size}, Tr::tr("The input")));
    return starters::importText(toQt(text));
}

Result<void> convert(const Arguments &arguments)
{
    const QString file = arguments.positional.first();
    SORTIE_LET(imported, file == "-" ? importStandardInput() : starters::importFile(file));
    if (arguments.json()) {
        printJson(QJsonObject{{"format", imported.format},
                              {"spec", imported.spec},
                              {"notes", QJsonArray::fromStringList(imported.notes)}});
    } else {
        printBytes(imported.spec.toStdString());
    }
    printWarnings(imported.notes);
    return {};
}

const Registration registration{
    {"import", "FILE", Tr::tr("Print a SkyPilot, Kubernetes or Gradient job as a spec"), {}, convert},
};

} // namespace

} // namespace sortie::cli
