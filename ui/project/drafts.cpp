#include "project/drafts.h"

#include "base/hash.h"
#include "platform/files.h"
#include "support/paths.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace sortie::ui::drafts {
namespace {

std::string fileFor(const QString &specPath)
{
    return paths::data().toStdString() + "/drafts/" + digestOf(specPath.toStdString()).hex() + ".json";
}

} // namespace

std::optional<Draft> read(const QString &specPath)
{
    const QJsonDocument json =
        QJsonDocument::fromJson(QByteArray::fromStdString(readFile(fileFor(specPath)).valueOr({})));
    if (!json["text"].isString())
        return std::nullopt;
    return Draft{json["text"].toString(), json["base"].toString()};
}

void write(const QString &specPath, const Draft &draft)
{
    const std::string file = fileFor(specPath);
    const QJsonDocument json(QJsonObject{{"path", specPath}, {"text", draft.text}, {"base", draft.base}});
    logIfFailed(makeFolders(parentOf(file)));
    logIfFailed(replaceFile(file, json.toJson().toStdString(), 0600, Durability::Cached));
}

void remove(const QString &specPath)
{
    removeTree(fileFor(specPath));
}

} // namespace sortie::ui::drafts
