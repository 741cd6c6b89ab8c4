#pragma once

#include <QIcon>
#include <QWidget>

namespace sortie::ui {

/// Shows an icon. Unlike a QLabel's pixmap, it follows the theme and the screen's scale.
class IconLabel : public QWidget {
public:
    IconLabel(QIcon icon, int size, QWidget *parent = nullptr);
    void setIcon(const QIcon &icon);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QIcon m_icon;
};

} // namespace sortie::ui
