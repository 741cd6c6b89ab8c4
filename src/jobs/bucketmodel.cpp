#include "jobs/bucketmodel.h"

#include "metrics/names.h"
#include "platform/files.h"
#include "support/text.h"
#include "versions/mainweights.h"

#include <QTemporaryDir>

namespace sortie::jobs {

using namespace protocol;

std::optional<StoredObject> modelAmong(const BucketAddress &address, const std::vector<StoredObject> &objects,
                                       const std::function<void(const std::vector<WantedObject> &)> &download)
{
    const auto pathOf = [start = address.prefix().size()](const StoredObject &object) {
        return object.key.substr(start);
    };
    QHash<QString, qint64> times;
    for (const StoredObject &object : objects)
        times.insert(toQt(pathOf(object)), object.modified);
    const QTemporaryDir folder;
    versions::RunLogs run(times.keys(), [&] {
        std::vector<WantedObject> logs;
        for (const StoredObject &object : objects) {
            if (const std::string path = pathOf(object);
                folder.isValid() && metrics::isMetricFile(path) && isSafeRelativePath(path))
                logs.push_back({address.bucket, object, folder.path().toStdString() + "/" + path});
        }
        download(logs);
        return folder.path();
    });
    const QString weights = versions::mainWeights(run, false, times);
    const auto found = std::ranges::find(objects, weights.toStdString(), pathOf);
    return weights.isEmpty() || found == objects.end() ? std::nullopt : std::optional(*found);
}

} // namespace sortie::jobs
