#include "terminal/keys.h"

#include <QHash>
#include <QKeyEvent>

namespace sortie::ui {

namespace {

VTermKey specialKeyOf(int key)
{
    static const QHash<int, VTermKey> keys{
        {Qt::Key_Return, VTERM_KEY_ENTER},  {Qt::Key_Enter, VTERM_KEY_ENTER},
        {Qt::Key_Tab, VTERM_KEY_TAB},       {Qt::Key_Backtab, VTERM_KEY_TAB},
        {Qt::Key_Escape, VTERM_KEY_ESCAPE}, {Qt::Key_Backspace, VTERM_KEY_BACKSPACE},
        {Qt::Key_Up, VTERM_KEY_UP},         {Qt::Key_Down, VTERM_KEY_DOWN},
        {Qt::Key_Left, VTERM_KEY_LEFT},     {Qt::Key_Right, VTERM_KEY_RIGHT},
        {Qt::Key_Insert, VTERM_KEY_INS},    {Qt::Key_Delete, VTERM_KEY_DEL},
        {Qt::Key_Home, VTERM_KEY_HOME},     {Qt::Key_End, VTERM_KEY_END},
        {Qt::Key_PageUp, VTERM_KEY_PAGEUP}, {Qt::Key_PageDown, VTERM_KEY_PAGEDOWN},
    };
    if (key >= Qt::Key_F1 && key <= Qt::Key_F12)
        return VTermKey(VTERM_KEY_FUNCTION(key - Qt::Key_F1 + 1));
    return keys.value(key, VTERM_KEY_NONE);
}

QByteArray characterOf(const QKeyEvent &event)
{
    const int key = event.key();
    if (!event.modifiers().testFlag(Qt::ControlModifier))
        return event.text().toUtf8();
    if (key == Qt::Key_Space || (key >= Qt::Key_At && key <= Qt::Key_Underscore))
        return {1, char(key & 0x1f)};
    return key == Qt::Key_Slash ? "\x1f" : event.text().toUtf8();
}

} // namespace

VTermModifier modifiersOf(Qt::KeyboardModifiers modifiers)
{
    return VTermModifier((modifiers & Qt::ShiftModifier ? VTERM_MOD_SHIFT : 0) |
                         (modifiers & Qt::AltModifier ? VTERM_MOD_ALT : 0) |
                         (modifiers & Qt::ControlModifier ? VTERM_MOD_CTRL : 0));
}

QByteArray translateKey(const QKeyEvent &event, VTerm *terminal)
{
    const VTermKey special = specialKeyOf(event.key());
    if (special == VTERM_KEY_NONE) {
        const QByteArray character = characterOf(event);
        return event.modifiers().testFlag(Qt::AltModifier) && !character.isEmpty() ? '\x1b' + character
                                                                                   : character;
    }
    // With Shift or Ctrl, libvterm would send these in a notation that shells print as rubbish.
    const bool takesOnlyAlt = special <= VTERM_KEY_ESCAPE;
    const bool isBackTab = special == VTERM_KEY_TAB && event.modifiers().testFlag(Qt::ShiftModifier);
    vterm_keyboard_key(
        terminal, special,
        isBackTab ? VTERM_MOD_SHIFT
                  : modifiersOf(takesOnlyAlt ? event.modifiers() & Qt::AltModifier : event.modifiers()));
    return {};
}

} // namespace sortie::ui
