#include "versions/version.h"

#include "platform/files.h"
#include "protocol/codec.h"
#include "support/json.h"
#include "support/paths.h"
#include "support/text.h"

#include <QJsonArray>

#include <cmath>

namespace sortie::versions {

namespace {

QJsonValue metricToJson(double value)
{
    if (std::isfinite(value))
        return value;
    return std::isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity";
}

double metricFromJson(const QJsonValue &json)
{
    return json == "Infinity" ? qInf() : json == "-Infinity" ? -qInf() : json.toDouble(qQNaN());
}

} // namespace

QString versionsFolder()
{
    return paths::data() + "/versions";
}

QString Version::folder() const
{
    return versionsFolder() + '/' + id;
}

std::uint64_t Version::size() const
{
    std::uint64_t sum = 0;
    for (const File &file : files)
        sum += file.size;
    return sum;
}

QString Version::model() const
{
    const QString beside = weights.left(weights.lastIndexOf('/') + 1);
    const auto has = [&](const QString &path) { return std::ranges::count(files, path, &File::path) > 0; };
    // A Diffusers pipeline has a folder for each of its networks.
    if (QString above = weights.section('/', 0, -3);
        !beside.isEmpty() && has(QString(above.isEmpty() ? above : above + '/') + "model_index.json"))
        return above;
    const bool hasSettings = has(beside + "config.json") || has(beside + "adapter_config.json") ||
                             weights.mid(beside.size()).contains("-of-");
    const bool isFolder = weights.endsWith("saved_model.pb") ||
                          (hasSettings && (weights.endsWith(".safetensors") || weights.endsWith(".bin")));
    return isFolder ? beside.left(beside.size() - 1) : weights;
}

QJsonObject Version::spec() const
{
    return readJsonObject(folder().toStdString() + "/spec.json");
}

protocol::Origin Version::origin() const
{
    return protocol::fromJson<protocol::Origin>(readFile(folder().toStdString() + "/origin.json").valueOr({}))
        .valueOr({});
}

QJsonObject Version::toJson() const
{
    if (isDeleted)
        return {{"id", id}, {"project", project}, {"number", number}, {"deleted", true}};
    QJsonArray fileList;
    for (const File &file : files)
        fileList.append(
            QJsonObject{{"path", file.path}, {"size", qint64(file.size)}, {"sha256", file.sha256}});
    QJsonObject metricValues;
    for (const auto &[key, value] : metrics.asKeyValueRange())
        metricValues.insert(key, metricToJson(value));
    QJsonObject paramValues;
    for (const auto &[key, value] : params.asKeyValueRange())
        paramValues.insert(key, value);
    return {{"id", id},
            {"name", name()},
            {"project", project},
            {"number", number},
            {"created_at", createdAt},
            {"tags", QJsonArray::fromStringList(tags)},
            {"files", fileList},
            {"weights", weights},
            {"job", textOrNull(jobId())},
            {"added_from", textOrNull(addedFrom)},
            {"spec_path", textOrNull(specPath)},
            {"target", textOrNull(target)},
            {"metrics", metricValues},
            {"metrics_step", metricsStep ? QJsonValue(*metricsStep) : QJsonValue()},
            {"params", paramValues},
            {"commit", textOrNull(commit)},
            {"gpus", QJsonArray::fromStringList(gpus)},
            {"cost", cost},
            {"seconds", seconds},
            {"tested", tested}};
}

QJsonObject Version::toFullJson() const
{
    const protocol::Origin found = origin();
    QJsonArray packages;
    for (const protocol::Package &package : found.packages)
        packages.append(QJsonObject{{"name", toQt(package.name)},
                                    {"version", toQt(package.version)},
                                    {"installer", toQt(package.installer)},
                                    {"build", textOrNull(toQt(package.build))}});
    QJsonObject json = toJson();
    json.insert("spec", spec());
    json.insert("python", textOrNull(toQt(found.python)));
    json.insert("packages", packages);
    return json;
}

Version Version::fromJson(const QJsonObject &json)
{
    Version version{.id = json["id"].toString(),
                    .project = json["project"].toString(),
                    .number = json["number"].toInt(),
                    .createdAt = json["created_at"].toDouble(),
                    .tags = json["tags"].toVariant().toStringList(),
                    .weights = json["weights"].toString(),
                    .addedFrom = json["added_from"].toString(),
                    .specPath = json["spec_path"].toString(),
                    .target = json["target"].toString(),
                    .commit = json["commit"].toString(),
                    .gpus = json["gpus"].toVariant().toStringList(),
                    .cost = json["cost"].toDouble(),
                    .seconds = json["seconds"].toDouble(),
                    .tested = json["tested"].toBool(),
                    .isDeleted = json.contains("deleted")};
    if (json["metrics_step"].isDouble())
        version.metricsStep = json["metrics_step"].toDouble();
    const QJsonArray fileList = json["files"].toArray();
    for (const QJsonValue file : fileList)
        version.files.append(
            {file["path"].toString(), std::uint64_t(file["size"].toInteger()), file["sha256"].toString()});
    const QJsonObject metricValues = json["metrics"].toObject();
    for (auto metric = metricValues.begin(); metric != metricValues.end(); ++metric)
        version.metrics.insert(metric.key(), metricFromJson(*metric));
    const QJsonObject paramValues = json["params"].toObject();
    for (auto param = paramValues.begin(); param != paramValues.end(); ++param)
        version.params.insert(param.key(), param->toString());
    return version;
}

} // namespace sortie::versions
