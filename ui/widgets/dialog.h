#pragma once

#include <QDialog>

class QPushButton;
class QVBoxLayout;

namespace sortie::ui {

class Banner;

/// A heading, a column for the content, a banner, and two buttons: "dialogCancel" and "dialogAccept".
class Dialog : public QDialog {
public:
    Dialog(const QString &title, const QString &action, QWidget *parent);

    [[nodiscard]] QVBoxLayout *column() const { return m_column; }
    [[nodiscard]] Banner *banner() const { return m_banner; }
    [[nodiscard]] QPushButton *actionButton() const { return m_action; }
    [[nodiscard]] QPushButton *cancelButton() const { return m_cancel; }

    /// Returns at once. The dialog deletes itself when it closes.
    void showModally();

protected:
    bool event(QEvent *event) override;
    bool focusNextPrevChild(bool next) override;

private:
    QVBoxLayout *m_column;
    Banner *m_banner;
    QPushButton *m_cancel;
    QPushButton *m_action;
};

/// A modal question, for spending money, destroying data or trusting something. Cancel is the default.
bool askToConfirm(QWidget *parent, const QString &question, const QString &explanation, const QString &action,
                  const QString &refusal = {});

} // namespace sortie::ui
