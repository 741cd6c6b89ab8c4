#pragma once

#include <QByteArray>

#include <vterm.h>

class QKeyEvent;

namespace sortie::ui {

VTermModifier modifiersOf(Qt::KeyboardModifiers modifiers);

/// The bytes for a key that is plain text or a control character. Other keys depend on the terminal's modes,
/// and go through `terminal` instead.
QByteArray translateKey(const QKeyEvent &event, VTerm *terminal);

} // namespace sortie::ui
