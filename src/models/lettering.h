#pragma once

#include <QPainterPath>

namespace sortie::models {

/// The outline of a line of text, starting at the origin on its base line. Qt's own fonts need a
/// QGuiApplication; this also works in the command line, with no display, and on any thread.
QPainterPath outlineOfText(const QString &text, double pixelSize);

} // namespace sortie::models
