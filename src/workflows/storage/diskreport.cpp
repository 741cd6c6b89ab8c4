#include "workflows/storage/diskreport.h"

#include "platform/files.h"
#include "platform/filestatus.h"
#include "protocol/codec.h"
#include "support/paths.h"
#include "support/text.h"

#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>
#include <map>

namespace sortie::core {

using namespace protocol;

namespace {

void addTo(Holding &sum, const Holding &part)
{
    sum.bytes += part.bytes;
    sum.freeableBytes += part.freeableBytes;
}

template <typename Key>
HoldingList summedBy(const HoldingList &parts, Key Holding::*key)
{
    std::map<Key, Holding> sums;
    for (const Holding &part : parts) {
        sums[part.*key].*key = part.*key;
        addTo(sums[part.*key], part);
    }
    HoldingList list;
    for (const auto &[name, sum] : sums)
        list.push_back(sum);
    return list;
}

std::pair<Message, Message> wordsFor(HoldingKind kind)
{
    switch (kind) {
    case HoldingKind::Fetched:
        return {Tr::tr("Fetched results"),
                Tr::tr("The outputs, logs and curves that were fetched. They go when you delete their job.")};
    case HoldingKind::Versions:
        return {Tr::tr("Model versions"),
                Tr::tr("Their weights and code. They go when you delete the version.")};
    case HoldingKind::Jobs:
        return {
            Tr::tr("Job files"),
            Tr::tr("The outputs, other files and logs that jobs wrote. They go when you delete their job.")};
    case HoldingKind::Code:
        return {Tr::tr("Uploaded code"),
                Tr::tr("Each job's project files, for Run Again. They go when you delete the job.")};
    case HoldingKind::Inputs:
        return {Tr::tr("Uploaded inputs"),
                Tr::tr("Data from this computer. It is sent again when it is needed.")};
    case HoldingKind::Downloads:
        return {
            Tr::tr("Downloads"),
            Tr::tr("Data that was downloaded, unpacked or prepared. That is done again when it is needed.")};
    case HoldingKind::Workspaces:
        return {
            Tr::tr("Working copies"),
            Tr::tr(
                "The copies of code and data that jobs run in. They are made again when they are needed.")};
    case HoldingKind::Environments:
        return {Tr::tr("Environments"),
                Tr::tr("Python environments. They are built again when they are needed.")};
    case HoldingKind::Images:
        return {Tr::tr("Images"), Tr::tr("Apptainer's images. They are pulled again when they are needed.")};
    case HoldingKind::Caches:
        return {
            Tr::tr("Caches"),
            Tr::tr(
                "The package caches of uv, conda and pip, which stay while a job runs, and Sortie's own.")};
    case HoldingKind::Tools:
        break;
    }
    return {Tr::tr("Sortie itself"), Tr::tr("Its agent, tools and records. Only old agents can be freed.")};
}

std::string reportPath(const QString &target)
{
    return paths::cache().toStdString() + "/storage/" + digestOf(target.toStdString()).hex();
}

} // namespace

std::uint64_t DiskReport::fetchedBytes() const
{
    std::uint64_t bytes = 0;
    for (const auto &[id, size] : held.outputBytes)
        bytes += size;
    return bytes;
}

Holding totalOf(const HoldingList &parts)
{
    Holding total;
    for (const Holding &part : parts)
        addTo(total, part);
    return total;
}

HoldingList byKind(const HoldingList &parts)
{
    return summedBy(parts, &Holding::kind);
}

HoldingList byProject(const HoldingList &parts)
{
    HoldingList projects = summedBy(parts, &Holding::project);
    std::ranges::stable_sort(projects, std::greater(),
                             [](const Holding &sum) { return std::pair(!sum.project.empty(), sum.bytes); });
    return projects;
}

Message titleOf(HoldingKind kind)
{
    return wordsFor(kind).first;
}

Message explanationOf(HoldingKind kind)
{
    return wordsFor(kind).second;
}

Message projectTitleOf(const Holding &part)
{
    return part.project.empty() ? Tr::tr("Shared by all projects") : Message(toQt(part.project));
}

QJsonObject toJson(const HoldingList &parts, bool wereFreed)
{
    const auto sizesOf = [wereFreed](const Holding &sum) {
        QJsonObject json{{"bytes", qint64(sum.bytes)}};
        if (!wereFreed)
            json["freeable_bytes"] = qint64(sum.freeableBytes);
        return json;
    };
    const auto withKinds = [&](const HoldingList &some) {
        QJsonObject kinds;
        for (const Holding &sum : byKind(some))
            kinds[nameOf(sum.kind)] = sizesOf(sum);
        QJsonObject json = sizesOf(totalOf(some));
        json["kinds"] = kinds;
        return json;
    };
    QJsonArray projects;
    for (const Holding &sum : byProject(parts)) {
        HoldingList own = parts;
        std::erase_if(own, [&](const Holding &part) { return part.project != sum.project; });
        QJsonObject project = withKinds(own);
        project["name"] = sum.project.empty() ? QJsonValue() : toQt(sum.project);
        projects.append(project);
    }
    QJsonObject json = withKinds(parts);
    json["projects"] = projects;
    return json;
}

std::optional<DiskReport> rememberedReport(const QString &target)
{
    const std::string path = reportPath(target);
    const Result<std::string> json = readFile(path);
    const Result<Holdings> held = json ? fromJson<Holdings>(*json) : json.error();
    if (!held)
        return std::nullopt;
    return DiskReport{target, *held, fileStatus(path).modified.inSeconds()};
}

void remember(const DiskReport &report)
{
    if (const std::string path = reportPath(report.target); makeFolders(parentOf(path)))
        std::ignore =
            replaceFile(path, protocol::toJson(report.held), 0600, Durability::Cached); // It may be full.
}

} // namespace sortie::core
