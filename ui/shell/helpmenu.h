#pragma once

class QMenu;
class QWidget;

namespace sortie::ui {

/// The manual, the way to the log, and About with the diagnostics to copy. It gives the window and its
/// dialogs F1.
QMenu *makeHelpMenu(QWidget *window);

} // namespace sortie::ui
