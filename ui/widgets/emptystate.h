#pragma once

#include <QWidget>

class QHBoxLayout;
class QLabel;

namespace sortie::ui {

/// Stands in for a view that has nothing to show: says what belongs there and offers the first action.
class EmptyState : public QWidget {
public:
    EmptyState(const QString &iconName, const QString &title, const QString &explanation,
               QWidget *parent = nullptr);

    void setText(const QString &title, const QString &explanation);
    void addButton(QWidget *button);

private:
    QLabel *m_title;
    QLabel *m_explanation;
    QHBoxLayout *m_buttons;
};

} // namespace sortie::ui
