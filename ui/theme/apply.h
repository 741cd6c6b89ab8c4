#pragma once

namespace sortie::theme {

enum class Mode { System, Light, Dark };

/// Sets the application's style, font and palette. Call it again to switch.
void apply(Mode mode);

} // namespace sortie::theme
