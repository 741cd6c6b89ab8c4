#pragma once

#include "store/table.h"
#include "versions/version.h"

#include <stop_token>

namespace sortie::versions {

/// By id, with the deleted ones, which their jobs must not bring back.
using Versions = store::Table<Version>;

/// By project, and newest first within each.
store::Read<QList<Version>> all(const store::Store &store, store::Damage *damage = nullptr);
/// The same, of records that were read already.
QList<Version> listed(QList<Version> records);
/// By "PROJECT:NUMBER", "PROJECT:TAG", its job's id, or "PROJECT" for the newest.
store::Read<Version> find(const store::Store &store, const QString &reference);
/// Nothing if there is none, or it was deleted.
store::Read<std::optional<Version>> withId(const store::Store &store, const QString &id);

/// Fills the version's folder.
using Filler = std::function<Result<void>(Version &version)>;
/// Gives the version its project's next number and stores it, unless its id was registered before. Any number
/// of processes may try at once, and one that is killed leaves no half of a version.
Result<void> insert(const store::Store &store, Version version, const Filler &fill,
                    const std::stop_token &stop);

/// Copies a weights file, or a model's folder, from elsewhere. `specPath` may be empty.
Result<Version> add(const store::Store &store, const QString &path, const QString &project,
                    const QString &specPath, const std::stop_token &stop);

Result<void> checkTag(const QString &tag);
/// A tag names one version of a project, so another that has one of these loses it.
Result<void> setTags(const store::Store &store, const Version &version, QStringList tags);

/// Its number is not used again.
Result<void> remove(const store::Store &store, const Version &version);

} // namespace sortie::versions
