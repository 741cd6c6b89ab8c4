#include "protocol/tally.h"

#include <algorithm>

namespace sortie::protocol {

Holding &Tally::part(HoldingKind kind, const std::string &project)
{
    return m_parts.try_emplace({kind, project}, Holding{kind, project}).first->second;
}

void Tally::add(Holding &part, const FileUse &file, bool isFreeable)
{
    Linked alone;
    Linked &linked = file.names > 1 ? m_linked[{file.device, file.inode}] : alone;
    if (!linked.part) {
        linked.part = &part;
        part.bytes += file.bytes;
    }
    if (!isFreeable)
        return;
    ++m_freeableNames;
    if (++linked.freeableNames == file.names) {
        linked.part->freeableBytes += file.bytes;
        m_freeableBytes += file.bytes;
    }
}

void Tally::addTree(Holding &part, const std::string &path, bool isFreeable)
{
    forEachFileUse(path, [&](const std::string &, const FileUse &file) { add(part, file, isFreeable); });
}

std::vector<Holding> Tally::parts() const
{
    std::vector<Holding> parts;
    for (const auto &[key, part] : m_parts) {
        if (part.bytes > 0)
            parts.push_back(part);
    }
    return parts;
}

std::vector<Holding> freedBetween(const std::vector<Holding> &before, const std::vector<Holding> &after)
{
    std::vector<Holding> freed;
    for (const Holding &part : before) {
        const auto later = std::ranges::find_if(after, [&](const Holding &other) {
            return other.kind == part.kind && other.project == part.project;
        });
        if (const std::uint64_t left = later == after.end() ? 0 : later->freeableBytes;
            left < part.freeableBytes)
            freed.push_back({part.kind, part.project, part.freeableBytes - left});
    }
    return freed;
}

} // namespace sortie::protocol
