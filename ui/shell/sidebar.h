#pragma once

#include <QWidget>

class QAction;
class QMenu;
class QVBoxLayout;

namespace sortie::ui {

/// The window's left edge: the name, the Launch button, and a row for each page.
class SideBar : public QWidget {
    Q_OBJECT

public:
    SideBar(QAction *launch, QWidget *parent = nullptr);

    /// The row is named like its action, and shows the action's data() as a badge.
    void addPage(QAction *action);
    /// A row that opens the menu, with its title and icon.
    void addMenu(QMenu *menu);
    /// Pages added after this stand at the foot.
    void addGap();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QVBoxLayout *m_column = nullptr;
};

} // namespace sortie::ui
