#pragma once

class QLineEdit;
class QToolButton;

namespace sortie::ui {

class Field;
class FieldHost;

/// A button that fills `edit` with a path chosen on this computer. Null where the key at the field's place
/// takes no path.
QToolButton *makeBrowseButton(const Field &field, FieldHost *form, QLineEdit *edit);

} // namespace sortie::ui
