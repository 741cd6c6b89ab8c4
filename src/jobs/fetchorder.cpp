#include "jobs/fetchorder.h"

#include "base/textutil.h"
#include "metrics/names.h"
#include "platform/files.h"
#include "protocol/weights.h"
#include "support/localised.h"
#include "support/text.h"
#include "versions/mainweights.h"

#include <QLocale>

namespace sortie::jobs {

using namespace protocol;

namespace {

constexpr std::uint64_t largestSmall = 32 * mebibyte;

enum class Group { Model, Small, Weights, Large };

struct Ranked {
    Group group;
    const Entry *entry;
    std::size_t neighbours; ///< A lone results.csv comes before the thousandth prediction.
};

/// Shards, external data, and the further networks of a Hugging Face pipeline.
bool belongsTo(const std::string &model, const std::string &path)
{
    const auto isHuggingFaces = [](const std::string &name) {
        return name.ends_with(".safetensors") || name.ends_with(".bin");
    };
    if (model.empty())
        return false;
    if (path.starts_with(model))
        return true;
    if (parentOf(path) == parentOf(model))
        return contains(fileNameOf(path), "-of-") ||
               (isHuggingFaces(model) && isHuggingFaces(path) && !fileNameOf(path).starts_with("optimizer"));
    return isHuggingFaces(model) && isHuggingFaces(path) && !contains(path, "checkpoint") &&
           parentOf(parentOf(path)) == parentOf(parentOf(model));
}

std::vector<Ranked> ranked(const Manifest &outputs, const Logs &logs)
{
    QStringList paths;
    std::map<std::string, std::size_t> counts;
    for (const Entry &entry : outputs) {
        paths.append(toQt(entry.path));
        ++counts[parentOf(entry.path)];
    }
    const auto fetchLogs = [&] {
        Manifest wanted = outputs;
        std::erase_if(wanted, [](const Entry &entry) {
            return entry.size > largestSmall || !metrics::isMetricFile(entry.path);
        });
        return logs.fetch(wanted);
    };
    versions::RunLogs run(paths, fetchLogs, logs.journal);
    const std::string model = versions::mainWeights(run).toStdString();
    std::vector<Ranked> files;
    files.reserve(outputs.size());
    for (const Entry &entry : outputs) {
        const Group group = belongsTo(model, entry.path) ? Group::Model
                            : isWeightsFile(entry.path)  ? Group::Weights
                            : entry.size <= largestSmall ? Group::Small
                                                         : Group::Large;
        files.push_back({group, &entry, counts[parentOf(entry.path)]});
    }
    std::ranges::stable_sort(files, {}, [](const Ranked &file) {
        return std::tuple(file.group, file.neighbours, file.entry->size);
    });
    return files;
}

} // namespace

Manifest inFetchOrder(const Manifest &outputs)
{
    Manifest ordered;
    for (const Ranked &file : ranked(outputs, {}))
        ordered.push_back(*file.entry);
    return ordered;
}

Selection selectUnasked(const Manifest &outputs, std::uint64_t freeBytes, const Logs &logs)
{
    const std::vector<Ranked> files = ranked(outputs, logs);
    std::uint64_t modelBytes = 0;
    for (const Ranked &file : files)
        modelBytes += file.group == Group::Model ? file.entry->size : 0;
    Selection selection{.lacksModel = modelBytes > std::max(automaticFetchBytes, freeBytes / 4)};
    std::uint64_t room = automaticFetchBytes - std::min(modelBytes, automaticFetchBytes * 3 / 4);
    for (const auto &[group, entry, neighbours] : files) {
        // Without the model, other weights would be taken for it.
        const bool isWanted = group == Group::Small || (group != Group::Large && !selection.lacksModel);
        const bool comes = isWanted && (group == Group::Model || entry->size <= room);
        room -= comes && group != Group::Model ? entry->size : 0;
        (comes ? selection.now : selection.later).push_back(*entry);
    }
    std::ranges::sort(selection.later, {}, &Entry::path);
    return selection;
}

QStringList summaryOf(const Manifest &files)
{
    constexpr std::size_t mostNamedInFolder = 3;
    constexpr std::size_t mostLines = 5;
    std::map<std::string, Manifest> folders;
    for (const Entry &file : files)
        folders[parentOf(file.path)].push_back(file);
    struct Line {
        std::string path;
        std::uint64_t bytes = 0;
        std::size_t count = 0;
    };
    std::vector<Line> lines;
    for (const auto &[folder, held] : folders) {
        if (held.size() > mostNamedInFolder) {
            lines.push_back({(folder.empty() ? "." : folder) + "/", totalSize(held), held.size()});
            continue;
        }
        for (const Entry &file : held)
            lines.push_back({file.path, file.size, 1});
    }
    std::ranges::stable_sort(lines, std::greater(), &Line::bytes);
    const auto number = [](std::size_t count) { return QLocale().toString(qulonglong(count)); };
    QStringList summary;
    Line rest;
    for (const Line &line : lines) {
        if (lines.size() > mostLines && std::size_t(summary.size()) + 1 == mostLines)
            rest = {{}, rest.bytes + line.bytes, rest.count + line.count};
        else if (line.count == 1)
            summary.append(toQt(line.path) + " (" + localBytes(line.bytes) + ')');
        else
            summary.append(Tr::tr("%1 (%2 in %3 files)")
                               .arg(toQt(line.path), localBytes(line.bytes), number(line.count)));
    }
    if (rest.count > 0)
        summary.append(Tr::tr("%1 in %2 more files").arg(localBytes(rest.bytes), number(rest.count)));
    return summary;
}

} // namespace sortie::jobs
