#include "results/resultsmemory.h"

#include "support/filenames.h"
#include "support/paths.h"
#include "support/settings.h"
#include "support/text.h"

#include <QSettings>

namespace sortie::ui {
namespace {

const QString modelsKey = QStringLiteral("results/models");
const QString imagesKey = QStringLiteral("results/images");
const QString splitKey = QStringLiteral("results/split");

/// Consent to run a program is left out: the file may have changed by the next start.
QVariantMap toVariant(const detection::LoadRequest &request)
{
    QStringList names;
    std::ranges::transform(request.names, std::back_inserter(names), toQt);
    return {{"path", pathFromBytes(request.path)},
            {"size", request.size},
            {"names", names},
            {"bf16", request.precision == detection::Precision::Bf16},
            {"fp16", request.precision == detection::Precision::Fp16},
            {"threads", request.threads},
            {"maxObjects", request.maxDetections}};
}

detection::LoadRequest requestFrom(const QVariantMap &stored)
{
    detection::LoadRequest request{.path = bytesOfPath(stored["path"].toString()),
                                   .size = stored["size"].toInt(),
                                   .precision = stored["bf16"].toBool()   ? detection::Precision::Bf16
                                                : stored["fp16"].toBool() ? detection::Precision::Fp16
                                                                          : detection::Precision::Fp32,
                                   .threads = stored["threads"].toInt(),
                                   .maxDetections = stored["maxObjects"].toInt()};
    for (const QString &name : stored["names"].toStringList())
        request.names.push_back(name.toStdString());
    return request;
}

} // namespace

ResultsMemory ResultsMemory::load()
{
    const QSettings settings(paths::settingsFile(), QSettings::IniFormat);
    ResultsMemory memory{.split = settings.value(splitKey).toString()};
    for (const QVariant &model : settings.value(modelsKey).toList()) {
        if (isFileOrFolder(model.toMap().value("path").toString()))
            memory.models.append(requestFrom(model.toMap()));
    }
    for (const QVariant &group : settings.value(imagesKey).toList())
        memory.images.append(group.toMap().value("paths").toStringList());
    return memory;
}

Result<void> ResultsMemory::save() const
{
    QVariantList storedModels;
    for (const detection::LoadRequest &request : models)
        storedModels.append(toVariant(request));
    QVariantList groups;
    for (const QStringList &group : images)
        groups.append(QVariantMap{{"paths", group}});
    return saveSettings({{modelsKey, storedModels}, {imagesKey, groups}, {splitKey, split}});
}

} // namespace sortie::ui
