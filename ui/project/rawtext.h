#pragma once

#include <QTextDocument>

namespace sortie::ui {

/// Unlike QTextDocument::toPlainText(), this leaves no-break spaces as they are.
inline QString rawText(const QTextDocument &document)
{
    return document.toRawText().replace(QChar::ParagraphSeparator, '\n');
}

} // namespace sortie::ui
