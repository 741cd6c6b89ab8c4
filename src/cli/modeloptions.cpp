#include "cli/modeloptions.h"

#include "cli/jobreport.h"
#include "jobs/buckets.h"
#include "models/datayaml.h"
#include "support/filenames.h"

#include <iostream>

namespace sortie::cli {

QList<Option> modelOptions()
{
    return {{"conf", "X", Tr::tr("Keep scores above this.")},
            {"iou", "X", Tr::tr("Drop a box whose IoU with a better one is above this.")},
            {"size", "N", Tr::tr("The input size: the longer side for YOLO, the shorter for R-CNN.")},
            {"max-objects", "N",
             Tr::tr("Keep at most this many objects in an image: 10000 for YOLO, 100 for R-CNN.")},
            {"names", "FILE", Tr::tr("Class names: one on each line, or a data.yaml.")},
            {"precision", "fp32|bf16|fp16",
             Tr::tr("bf16 on a processor that has it, or fp16 on a GPU, is faster and a little less exact.")},
            {"threads", "N", Tr::tr("How many processor threads to use.")}};
}

static Result<std::optional<float>> threshold(const Arguments &arguments, const QString &option)
{
    SORTIE_LET(value, arguments.number(option, 0, 0, 1));
    return arguments.has(option) ? std::optional(float(value)) : std::nullopt;
}

static models::Progress terminalProgress(qsizetype total)
{
    if (total < 2 || !canPrompt())
        return {};
    return [total](qsizetype done) {
        const QString line = done < total ? Tr::tr("%1 of %2 images").arg(done).arg(total) : QString();
        std::cerr << "\33[K" + line.toStdString() + '\r';
    };
}

static Result<QString> weightsFile(const QString &given)
{
    if (!protocol::isBucketAddress(given.toStdString()))
        return given;
    SORTIE_LET(path, jobs::fetchWeights(given, reportedTransfer(Tr::tr("Downloading"))));
    if (const QString name = path.section('/', -1); !given.endsWith('/' + name))
        printNote(Tr::tr("Of the weights below %1, this is %2.").arg(given, name));
    return path;
}

Result<models::BatchOptions> readModelOptions(const Arguments &arguments, qsizetype imageCount)
{
    SORTIE_LET(confidence, threshold(arguments, "conf"));
    SORTIE_LET(iou, threshold(arguments, "iou"));
    SORTIE_LET(size, arguments.integer("size", 0, detection::smallestInputSize, detection::largestInputSize));
    SORTIE_LET(maxObjects, arguments.integer("max-objects", 0, 1, detection::largestMaxDetections));
    SORTIE_LET(threads, arguments.integer("threads", 0, 1, 1024));
    const QString precision = arguments.value("precision", "fp32");
    const auto *const named = std::ranges::find(detection::precisionNames, precision);
    if (named == detection::precisionNames.end())
        return makeError(ErrorCode::BadInput,
                         Tr::tr("Set --precision to fp32, bf16 or fp16, not \"%1\".").arg(precision));

    SORTIE_LET(weights, weightsFile(arguments.positional.first()));
    detection::LoadRequest model{bytesOfPath(weights),
                                 size,
                                 {},
                                 detection::Precision(named - detection::precisionNames.begin()),
                                 threads,
                                 arguments.yes(),
                                 maxObjects};
    if (arguments.has("names")) {
        SORTIE_LET(names, models::readClassNames(arguments.value("names")));
        if (names.isEmpty())
            return makeError(ErrorCode::BadInput,
                             Tr::tr("%1 holds no class names.").arg(arguments.value("names")));
        for (const QString &name : std::as_const(names))
            model.names.push_back(name.toStdString());
    }
    return models::BatchOptions{model, confidence, iou, terminalProgress(imageCount)};
}

} // namespace sortie::cli
