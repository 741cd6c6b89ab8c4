#pragma once

#include <QAbstractButton>

namespace sortie::ui {

/// A wide button with an icon, a title and a line of explanation.
class ActionTile : public QAbstractButton {
public:
    ActionTile(const QString &iconName, const QString &title, const QString &detail,
               const QString &objectName);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    QString m_title; ///< Not text(), where a folder's "&" would make a shortcut.
    QString m_detail;
};

} // namespace sortie::ui
