#include "spec/gpunames.h"

#include "spec/scalars.h"

#include <QFile>
#include <QHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace sortie::spec {
namespace {

QString lookupKey(const QString &name)
{
    static const QRegularExpression brands("^(nvidia|tesla|geforce|amd|instinct)+");
    return folded(name).remove(brands);
}

struct Table {
    QStringList names;
    QHash<QString, QString> byKey;
    QHash<QString, double> vramGb;
};

const Table &table()
{
    static const Table loaded = [] {
        Table result;
        QFile file(":/gpus.json");
        if (!file.open(QIODevice::ReadOnly))
            qFatal("The GPU table is not compiled in");
        for (const auto &entry : QJsonDocument::fromJson(file.readAll()).array()) {
            const QJsonObject gpu = entry.toObject();
            const QString name = gpu["name"].toString();
            result.names.append(name);
            result.vramGb.insert(name, gpu["vram_gb"].toDouble());
            for (const auto &alias : gpu["aliases"].toArray())
                result.byKey.insert(lookupKey(alias.toString()), name);
        }
        for (const QString &name : std::as_const(result.names))
            result.byKey.insert(lookupKey(name), name);
        return result;
    }();
    return loaded;
}

} // namespace

const QStringList &gpuNames()
{
    return table().names;
}

QString knownGpuName(const QString &name)
{
    return table().byKey.value(lookupKey(name));
}

double gpuVramGb(const QString &name)
{
    return table().vramGb.value(name);
}

} // namespace sortie::spec
