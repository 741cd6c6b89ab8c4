#include "spec/schema.h"
#include "cli/command.h"
#include "cli/output.h"
#include "support/text.h"

#include <QJsonDocument>

namespace sortie::cli {
namespace {

Result<void> printSchema(const Arguments & /*arguments*/)
{
    printBytes(QJsonDocument(spec::jsonSchema()).toJson().toStdString());
    return {};
}

const Registration registration{
    {"schema", {}, Tr::tr("Print the spec's JSON Schema, for other editors"), {}, printSchema},
};

} // namespace
} // namespace sortie::cli
