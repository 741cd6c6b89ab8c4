#pragma once

class QLineEdit;
class QToolButton;

namespace sortie::ui {

class Field;
class SpecForm;

/// A button that fills `edit` with a path chosen on this computer. Null where the key at the field's place
/// takes no path.
QToolButton *makeBrowseButton(const Field &field, SpecForm *form, QLineEdit *edit);

} // namespace sortie::ui
