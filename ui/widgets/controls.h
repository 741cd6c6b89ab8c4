#pragma once

#include "theme/theme.h"

class QMenu;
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

/// Tests find a button by its `objectName`.
QPushButton *makeButton(const QString &text, const QString &objectName, const QString &iconName = {});
QPushButton *makePrimaryButton(const QString &text, const QString &objectName, const QString &iconName = {});
/// `description` is its tool tip and accessible name.
QToolButton *makeIconButton(const QString &iconName, const QString &description, const QString &objectName);

/// Unlike setMenu(), this adds no arrow and runs no event loop of its own.
void popUpOnClick(QAbstractButton *button, QMenu *menu);

/// A flat list with columns, no frame and whole-row selection, to go inside a Card.
void styleAsTable(QTreeView *view);

/// Text for a tool tip, which would otherwise be read as HTML.
QString plainToolTip(const QString &text);

} // namespace sortie::ui
