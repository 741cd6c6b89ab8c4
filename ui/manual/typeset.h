#pragma once

#include <QHash>
#include <QString>

class QTextDocument;

namespace sortie::ui {

/// Of the images, in device-independent pixels. The text is never narrower.
inline constexpr int manualImageWidth = 660;

/// Fills the document with a page of the manual, in the theme's present fonts and colours. Returns where each
/// heading starts, by its anchor.
QHash<QString, int> typeset(QTextDocument &document, const QString &markdown);

} // namespace sortie::ui
