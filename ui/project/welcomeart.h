#pragma once

#include <QWidget>

namespace sortie::ui {

/// A drawing of what the example leads to: a falling loss curve, and shapes in labelled boxes.
class WelcomeArt : public QWidget {
public:
    explicit WelcomeArt(QWidget *parent = nullptr);

protected:
    void paintEvent(QPaintEvent *event) override;
};

} // namespace sortie::ui
