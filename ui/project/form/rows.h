#pragma once

#include <QWidget>

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace sortie::ui {

/// A column of rows above a button that adds one: what step lists and tables share.
class Rows : public QWidget {
public:
    Rows(const QString &addText, QWidget *owner);

    [[nodiscard]] QPushButton *addButton() const { return m_add; }
    void insert(qsizetype index, QWidget *row);
    /// Safe to call from one of the row's own signals.
    void remove(QWidget *row);
    /// Says so, in place of the button, where the list is too long for a form. Returns the rows to show.
    qsizetype fit(qsizetype count);

private:
    QVBoxLayout *m_column;
    QPushButton *m_add;
    QLabel *m_tooLong;
};

/// Rows come and go, and Qt would put the new ones last in the tab order. This makes the order
/// follow the layout, throughout the scroll area that holds `inside`.
void orderTabsByLayout(QWidget *inside);

} // namespace sortie::ui
