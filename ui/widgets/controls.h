#pragma once

#include "theme/theme.h"

class QFormLayout;
class QLayout;
class QMenu;
class QPlainTextEdit;
class QPushButton;
class QToolButton;
class QTreeView;
class QWidget;

namespace sortie::ui {

/// A label that shows its text as it is, never as HTML: names and messages come from files and remote
/// machines.
QLabel *makeLabel(const QString &text = {}, theme::Text role = theme::Text::Body);
/// The same, wrapping at its width.
QLabel *makeParagraph(const QString &text = {}, theme::Text role = theme::Text::Muted);
/// Shows the text in the label's own colour, or in that of errors.
void setNote(QLabel *note, const QString &text, bool isFault);

/// The names by which tests and screen readers know a control.
void setNames(QWidget *control, const QString &objectName, const QString &accessibleName);

/// Tests find a button by its `objectName`.
QPushButton *makeButton(const QString &text, const QString &objectName, const QString &iconName = {});
QPushButton *makePrimaryButton(const QString &text, const QString &objectName, const QString &iconName = {});
/// `description` is its tool tip and accessible name.
QToolButton *makeIconButton(const QString &iconName, const QString &description, const QString &objectName);

/// An editor with a fixed font and no frame, to go inside a Card.
QPlainTextEdit *makeCodeEditor(const QString &objectName, const QString &accessibleName);

/// Gives `widget` a form with no margins, whose labels start at the left.
QFormLayout *setFormLayout(QWidget *widget);
/// Empties the layout. Its widgets are deleted later, since one of them may be sending a signal.
void discardWidgets(QLayout *layout);

/// Unlike setMenu(), this adds no arrow and runs no event loop of its own.
void popUpOnClick(QAbstractButton *button, QMenu *menu);

/// A flat list with columns, no frame and whole-row selection, to go inside a Card.
void styleAsTable(QTreeView *view);

/// Text for a tool tip, which would otherwise be read as HTML.
QString plainToolTip(const QString &text);

} // namespace sortie::ui
