#include "plan/changes.h"

#include "link/sync/digests.h"
#include "plan/summary.h"
#include "platform/files.h"
#include "support/paths.h"
#include "support/text.h"

#include <QFileInfo>

#include <unordered_map>

namespace sortie::core {

using protocol::Entry;
using protocol::Manifest;

namespace {

/// Trials, retries and deployments run copies, which say nothing about the user's latest edits.
bool hasOwnFiles(const Plan &plan)
{
    return plan.workspace && !plan.workspace->root.empty() &&
           toQt(plan.workspace->root) == QFileInfo(plan.folder()).canonicalFilePath();
}

std::string recordOf(const Plan &plan)
{
    return paths::cache().toStdString() + "/launched/" + digestOf(plan.workspace->root).hex();
}

Result<Manifest> withDigests(link::Scan workspace, const std::stop_token &stop)
{
    SORTIE_TRY(link::addDigests(workspace, stop));
    return std::move(workspace.manifest);
}

QList<FileChange> compare(const Manifest &before, const Manifest &now)
{
    using enum FileChange::Kind;
    std::unordered_map<std::string_view, const Entry *> unmatched(before.size());
    for (const Entry &entry : before) {
        if (entry.kind != Entry::Kind::Folder)
            unmatched.emplace(entry.path, &entry);
    }
    QList<FileChange> changes;
    for (const Entry &entry : now) {
        if (entry.kind == Entry::Kind::Folder)
            continue;
        const auto old = unmatched.extract(entry.path);
        if (!old)
            changes.append({toQt(entry.path), Added});
        else if (old.mapped()->digest != entry.digest || old.mapped()->target != entry.target)
            changes.append({toQt(entry.path), Edited});
    }
    for (const auto &[path, entry] : unmatched)
        changes.append({toQt(path), Removed});
    std::ranges::sort(changes, {},
                      [](const FileChange &change) { return std::tie(change.kind, change.path); });
    return changes;
}

} // namespace

QString FileChange::word() const
{
    return kind == Kind::Edited  ? Tr::tr("edited")
           : kind == Kind::Added ? Tr::tr("added")
                                 : Tr::tr("removed");
}

std::optional<QList<FileChange>> changesSinceLastLaunch(const Plan &plan, const std::stop_token &stop)
{
    const Result<std::string> bytes = hasOwnFiles(plan) ? readFile(recordOf(plan)) : Error();
    if (!bytes)
        return std::nullopt;
    // The usual case, and much quicker than decoding.
    if (plan.hasDigests && *bytes == protocol::encodeManifest(plan.workspace->manifest))
        return QList<FileChange>();
    const Result<Manifest> before = protocol::decodeManifest(*bytes);
    const Result<Manifest> now =
        plan.hasDigests ? plan.workspace->manifest : withDigests(*plan.workspace, stop);
    return before && now ? std::optional(compare(*before, *now)) : std::nullopt;
}

QString describeChanges(const QList<FileChange> &changes)
{
    if (changes.isEmpty())
        return Tr::tr("No file of the project has changed since its last launch.");
    QStringList names;
    for (const FileChange &change : changes)
        names.append(change.path + " (" + change.word() + ')');
    return Tr::tr("Changed since the last launch: %1").arg(firstOf(names, 8));
}

void rememberLaunch(const Plan &plan, const std::stop_token &stop)
{
    if (!hasOwnFiles(plan) || !makeFolders(parentOf(recordOf(plan))))
        return;
    const auto save = [&](const Manifest &manifest) {
        logIfFailed(
            replaceFile(recordOf(plan), protocol::encodeManifest(manifest), 0600, Durability::Cached));
    };
    if (plan.hasDigests)
        save(plan.workspace->manifest);
    else if (const Result<Manifest> manifest = withDigests(*plan.workspace, stop))
        save(*manifest);
}

} // namespace sortie::core
