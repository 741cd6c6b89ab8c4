#pragma once

#include "theme/apply.h"
#include "theme/theme.h"

namespace sortie::ui {

theme::Mode savedThemeMode();
void saveThemeMode(theme::Mode mode);

/// Applies the saved mode. For System, the desktop's portal is asked too, and its answer applied when it
/// comes.
void applySavedTheme();

} // namespace sortie::ui
