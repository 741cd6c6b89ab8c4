#pragma once

#include "accounts/logins.h"
#include "support/background.h"
#include "widgets/card.h"

class QComboBox;
class QLineEdit;

namespace sortie::ui {

class Banner;

/// The logins for private container images and git repositories.
class LoginsCard : public Card {
    Q_OBJECT

public:
    LoginsCard();

protected:
    void showEvent(QShowEvent *event) override;

private:
    QLayout *makeForm();
    QWidget *makeRow(core::LoginKind kind, const core::Login &login);
    [[nodiscard]] core::LoginKind chosenKind() const;
    void showLogins();
    void add();
    void remove(core::LoginKind kind, const QString &server);

    QVBoxLayout *m_rows;
    QComboBox *m_kind;
    QLineEdit *m_server;
    QLineEdit *m_user;
    QLineEdit *m_password;
    Banner *m_banner;
    Background m_saving;
};

} // namespace sortie::ui
