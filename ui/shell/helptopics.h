#pragma once

#include <QStringList>

class QWidget;

namespace sortie::ui {

/// The part of the manual that explains what the window or dialog shows, such as "jobs.md#outputs".
QString helpTopicFor(const QWidget *window);
/// All that it can return.
QStringList helpTopics();

} // namespace sortie::ui
