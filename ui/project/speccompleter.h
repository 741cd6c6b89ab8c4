#pragma once

#include <QCompleter>

class QKeyEvent;
class QPlainTextEdit;
class QStandardItemModel;

namespace sortie::ui {

class SpecDocument;

/// Offers keys, values and parameters in a pop-up while the user types, or on Ctrl+Space.
class SpecCompleter : public QCompleter {
public:
    SpecCompleter(QPlainTextEdit *editor, SpecDocument *spec);

    /// Whether the key is for the pop-up, so that the editor must leave it alone.
    bool takesKey(QKeyEvent *event);
    /// After the editor has handled a key.
    void followKey(const QKeyEvent *event);

private:
    void suggest(bool asked);
    void insert(const QModelIndex &index);

    QPlainTextEdit *m_editor;
    SpecDocument *m_spec;
    QStandardItemModel *m_model;
    int m_begin = 0;
};

} // namespace sortie::ui
