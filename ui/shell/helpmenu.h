#pragma once

class QMenu;
class QWidget;

namespace sortie::ui {

/// About, with the diagnostics to copy, and the way to the log.
QMenu *makeHelpMenu(QWidget *window);

} // namespace sortie::ui
