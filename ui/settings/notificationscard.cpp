#include "settings/notificationscard.h"

#include "accounts/notifications.h"
#include "jobs/notificationcheck.h"
#include "support/text.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace sortie::ui {

using core::NotificationSettings;

NotificationsCard::NotificationsCard(std::shared_ptr<jobs::Context> context)
    : m_context(std::move(context)),
      m_desktop(new QCheckBox(tr("Show them on the desktop while Sortie is open"))), m_port(new QSpinBox),
      m_security(new QComboBox), m_banner(new Banner)
{
    const NotificationSettings settings = NotificationSettings::load();
    m_desktop->setChecked(settings.onDesktop);
    connect(m_desktop, &QCheckBox::clicked, this, [](bool checked) {
        NotificationSettings saved = NotificationSettings::load();
        saved.onDesktop = checked;
        logIfFailed(saved.save(std::nullopt));
    });
    m_banner->setObjectName("notificationsBanner");
    QPushButton *saveButton = makeButton(tr("Save"), "saveNotifications");
    QPushButton *testButton = makeButton(tr("Save and Send a Test"), "testNotifications");
    connect(saveButton, &QPushButton::clicked, this, [this] { save(false); });
    connect(testButton, &QPushButton::clicked, this, [this] { save(true); });
    QLayout *buttons = makeHBox({Stretch{}, testButton, saveButton});

    column()->addWidget(makeLabel(tr("Notifications"), theme::Text::Heading));
    column()->addWidget(makeParagraph(tr(
        "For when a job succeeds, fails, stalls, leaves its GPU idle or gets a NaN loss. The job's machine sends e-mail and webhooks itself, with Sortie closed, and is given the password for that.")));
    addItems(column(), {m_desktop, makeFields(settings), m_banner, buttons});
}

QGridLayout *NotificationsCard::makeFields(const NotificationSettings &settings)
{
    auto *grid = new QGridLayout;
    grid->setHorizontalSpacing(theme::space::medium);
    const auto place = [grid](QWidget *widget, const QString &name, const QString &label, int row, int column,
                              int span) {
        setNames(widget, "notifications." + name, label);
        grid->addWidget(makeLabel(label), row, column);
        grid->addWidget(widget, row, column + 1, 1, span);
    };
    const auto field = [&](const QString &name, const QString &label, const QString &value,
                           const QString &hint, int row, int column = 0, int span = 1) {
        auto *edit = new QLineEdit(value);
        edit->setPlaceholderText(hint);
        place(edit, name, label, row, column, span);
        return edit;
    };
    const protocol::MailServer &mail = settings.mail;
    m_recipient =
        field("recipient", tr("E-mail to"), settings.recipient, tr("For specs that name nobody"), 0, 0, 3);
    m_webhook =
        field("webhook", tr("Webhook"), settings.webhook, tr("https://…, for specs that name none"), 1, 0, 3);
    m_server = field("server", tr("Mail server"), toQt(mail.host), "smtp.example.com", 2);
    m_port->setRange(1, 65535);
    m_port->setValue(mail.port);
    place(m_port, "port", tr("Port"), 2, 2, 1);
    m_from = field("from", tr("Sender"), toQt(mail.from), "you@example.com", 3);
    m_security->addItem("STARTTLS", "starttls");
    m_security->addItem("TLS", "tls");
    m_security->addItem(tr("None"), "none");
    m_security->setCurrentIndex(m_security->findData(toQt(mail.security)));
    place(m_security, "security", tr("Encryption"), 3, 2, 1);
    m_user = field("user", tr("User name"), toQt(mail.user), {}, 4);
    m_password = field("password", tr("Password"), {}, tr("Saved in the keychain"), 4, 2);
    m_password->setEchoMode(QLineEdit::Password);
    return grid;
}

NotificationSettings NotificationsCard::entered() const
{
    const auto text = [](const QLineEdit *field) { return field->text().trimmed().toStdString(); };
    return {m_desktop->isChecked(),
            {text(m_server),
             m_port->value(),
             m_security->currentData().toString().toStdString(),
             text(m_user),
             {},
             text(m_from)},
            toQt(text(m_recipient)),
            toQt(text(m_webhook))};
}

void NotificationsCard::save(bool andTest)
{
    m_banner->showMessage(Banner::Severity::Info, andTest ? tr("Sending…") : tr("Saving…"));
    const std::optional<QString> password =
        m_password->text().isEmpty() ? std::nullopt : std::optional(m_password->text());
    m_saving.run(
        [context = m_context, settings = entered(), password, andTest](std::stop_token stop) -> Result<void> {
            SORTIE_TRY(settings.save(password));
            return andTest ? core::sendTestNotification(*context, jobs::localTarget, stop) : Result<void>();
        },
        [this, andTest](const Result<void> &done) {
            done ? m_banner->showMessage(Banner::Severity::Success,
                                         andTest ? tr("Saved, and the test was sent.") : tr("Saved."))
                 : m_banner->showError(done.error());
        });
}

} // namespace sortie::ui
