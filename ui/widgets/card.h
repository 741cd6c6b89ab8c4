#pragma once

#include "theme/theme.h"

#include <QWidget>

class QVBoxLayout;

namespace sortie::ui {

/// A rounded surface that groups widgets in a column.
class Card : public QWidget {
public:
    explicit Card(int padding = theme::space::large, QWidget *parent = nullptr);
    /// A card that is filled by one table or editor.
    static Card *around(QWidget *content);

    [[nodiscard]] QVBoxLayout *column() const { return m_column; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QVBoxLayout *m_column;
};

} // namespace sortie::ui
