#pragma once

#include "theme/theme.h"

#include <QIcon>

namespace sortie::theme {

/// resources/icons/NAME.svg, tinted when it is painted, so that it follows the theme and the screen's scale.
QIcon icon(const QString &name, Color role = Color::Text);

} // namespace sortie::theme
