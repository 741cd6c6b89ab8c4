#pragma once

#include "jobs/context.h"
#include "support/background.h"
#include "widgets/card.h"

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLineEdit;
class QSpinBox;

namespace sortie::core {
struct NotificationSettings;
}

namespace sortie::ui {

class Banner;

/// How, and to whom, notifications of jobs are sent.
class NotificationsCard : public Card {
    Q_OBJECT

public:
    explicit NotificationsCard(std::shared_ptr<jobs::Context> context);

private:
    QGridLayout *makeFields(const core::NotificationSettings &settings);
    [[nodiscard]] core::NotificationSettings entered() const;
    void save(bool andTest);

    std::shared_ptr<jobs::Context> m_context;
    QCheckBox *m_desktop;
    QLineEdit *m_recipient = nullptr;
    QLineEdit *m_webhook = nullptr;
    QLineEdit *m_server = nullptr;
    QSpinBox *m_port;
    QComboBox *m_security;
    QLineEdit *m_user = nullptr;
    QLineEdit *m_password = nullptr;
    QLineEdit *m_from = nullptr;
    Banner *m_banner;
    Background m_saving;
};

} // namespace sortie::ui
