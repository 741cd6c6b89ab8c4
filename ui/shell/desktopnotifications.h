#pragma once

class QWidget;

namespace sortie::core {
class Tracker;
}

namespace sortie::ui {

/// Tells the desktop's notification service of ended jobs and alerts, for as long as the window lives.
void showDesktopNotifications(const core::Tracker &tracker, QWidget *window);

} // namespace sortie::ui
