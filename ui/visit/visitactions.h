#pragma once

#include "workflows/visit/visit.h"

#include <functional>
#include <optional>

class QMenu;

namespace sortie::ui {

class Banner;

/// What the actions are about at the moment. With nothing, or a job that has no folder, they are disabled.
using VisitSource = std::function<std::optional<core::Visit>()>;

/// Appends Open in Editor, once for each editor, Copy SSH Command and Copy Path. `banner` says how they went,
/// and their work lives as long as it does, so the menu may be deleted as it closes.
void addVisitActions(QMenu *menu, const std::shared_ptr<jobs::Context> &context, Banner *banner,
                     const VisitSource &source);

/// The same for a machine's home folder.
void addMachineActions(QMenu *menu, const std::shared_ptr<jobs::Context> &context, Banner *banner,
                       const TargetId &machine);

} // namespace sortie::ui
