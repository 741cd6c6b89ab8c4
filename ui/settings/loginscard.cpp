#include "settings/loginscard.h"

#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/dialog.h"
#include "widgets/elidedlabel.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace sortie::ui {

using core::LoginKind;

static QString nameOf(LoginKind kind)
{
    return kind == LoginKind::Registry ? LoginsCard::tr("Image registry") : LoginsCard::tr("Git server");
}

LoginsCard::LoginsCard()
    : m_rows(makeVBox({}, 0)), m_kind(new QComboBox), m_server(new QLineEdit), m_user(new QLineEdit),
      m_password(new QLineEdit), m_banner(new Banner)
{
    setObjectName("loginsCard");
    m_banner->setObjectName("loginsBanner");
    column()->addWidget(makeLabel(tr("Private images and repositories"), theme::Text::Heading));
    column()->addWidget(makeParagraph(tr(
        "A login is saved in the keychain, and tried before anything is rented. The job's machine gets it only to pull the image or clone the code, so a read-only token is enough.")));
    addItems(column(), {m_rows, makeForm(), m_banner});
}

void LoginsCard::showEvent(QShowEvent * /*event*/)
{
    showLogins(); // The command line may have changed them.
}

QLayout *LoginsCard::makeForm()
{
    for (const LoginKind kind : {LoginKind::Registry, LoginKind::Git})
        m_kind->addItem(nameOf(kind));
    const auto hint = [this] {
        m_server->setPlaceholderText(chosenKind() == LoginKind::Git ? "github.com" : "docker.io, ghcr.io");
    };
    connect(m_kind, &QComboBox::currentIndexChanged, this, hint);
    hint();
    m_password->setEchoMode(QLineEdit::Password);
    QPushButton *button = makeButton(tr("Add"), "addLogin", "plus");
    connect(button, &QPushButton::clicked, this, &LoginsCard::add);
    connect(m_password, &QLineEdit::returnPressed, this, &LoginsCard::add);

    auto *grid = new QGridLayout;
    grid->setVerticalSpacing(theme::space::tiny);
    int place = 0;
    const auto addField = [&](QWidget *field, const QString &name, const QString &label) {
        setNames(field, "login." + name, label);
        grid->addWidget(makeLabel(label, theme::Text::Caption), 0, place);
        grid->addWidget(field, 1, place++);
    };
    addField(m_kind, "kind", tr("Kind"));
    addField(m_server, "server", tr("Server"));
    addField(m_user, "user", tr("User name"));
    addField(m_password, "password", tr("Password or token"));
    grid->addWidget(button, 1, place);
    return grid;
}

QWidget *LoginsCard::makeRow(LoginKind kind, const core::Login &login)
{
    auto *server = new ElidedLabel(login.server, theme::Text::Strong);
    auto *facts = new ElidedLabel(tr("%1, as %2").arg(nameOf(kind), login.user), theme::Text::Muted);
    QToolButton *button = makeIconButton("trash", tr("Remove the login for %1").arg(login.server),
                                         "removeLogin." + login.server);
    // Queued, since the row may be replaced while the question is open.
    connect(
        button, &QToolButton::clicked, this, [this, kind, name = login.server] { remove(kind, name); },
        Qt::QueuedConnection);
    return makeWidget(makeHBox({{server, 2}, {facts, 3}, button}));
}

LoginKind LoginsCard::chosenKind() const
{
    return m_kind->currentIndex() == 0 ? LoginKind::Registry : LoginKind::Git;
}

void LoginsCard::showLogins()
{
    while (const std::unique_ptr<QLayoutItem> item{m_rows->takeAt(0)})
        delete item->widget();
    for (const LoginKind kind : {LoginKind::Registry, LoginKind::Git}) {
        for (const core::Login &login : core::listLogins(kind))
            m_rows->addWidget(makeRow(kind, login));
    }
}

void LoginsCard::add()
{
    const core::Login login{m_server->text(), m_user->text().trimmed(), m_password->text()};
    m_banner->showMessage(Banner::Severity::Info, tr("Saving…"));
    m_saving.run([kind = chosenKind(), login](std::stop_token) { return core::saveLogin(kind, login); },
                 [this](const Result<void> &saved) {
                     if (!saved)
                         return m_banner->showError(saved.error());
                     m_banner->hide();
                     for (QLineEdit *field : {m_server, m_user, m_password})
                         field->clear();
                     showLogins();
                 });
}

void LoginsCard::remove(LoginKind kind, const QString &server)
{
    if (!askToConfirm(this, tr("Remove the login for %1?").arg(server),
                      tr("Its password is deleted from the keychain. Jobs that have started go on."),
                      tr("Remove")))
        return;
    m_saving.run([kind, server](std::stop_token) { return core::removeLogin(kind, server); },
                 [this](const Result<void> &removed) {
                     removed ? m_banner->hide() : m_banner->showError(removed.error());
                     showLogins();
                 });
}

} // namespace sortie::ui
