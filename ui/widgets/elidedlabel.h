#pragma once

#include "theme/theme.h"

#include <QLabel>

namespace sortie::ui {

/// One line of plain text that is shortened, not clipped, and never widens its window.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(theme::Text role = theme::Text::Body, QWidget *parent = nullptr);
    ElidedLabel(const QString &text, theme::Text role) : ElidedLabel(role) { setText(text); }

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;
};

} // namespace sortie::ui
