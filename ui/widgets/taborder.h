#pragma once

class QWidget;

namespace sortie::ui {

/// Makes Tab go through the controls inside `top` as they are laid out. Qt's own order is that in which they
/// got their parents.
void chainTabsByLayout(QWidget *top);

} // namespace sortie::ui
