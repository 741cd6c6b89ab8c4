#include "machines/hostdialog.h"

#include "link/ssh/endpoint.h"
#include "support/paths.h"
#include "targets/ssh/hosts.h"
#include "theme/icons.h"
#include "widgets/banner.h"
#include "widgets/controls.h"

#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace sortie::ui {

HostDialog::HostDialog(const core::Tracker &tracker, const store::Host &host, QWidget *parent)
    : Dialog(host.name.isEmpty() ? tr("Add an SSH host") : tr("Edit %1").arg(host.name), tr("Connect"),
             parent),
      m_context(tracker.context()), m_original(host),
      m_trial(std::make_shared<jobs::HostTrial>(m_context, host)), m_address(new QComboBox),
      m_client(makeParagraph())
{
    setObjectName("hostDialog");
    column()->addWidget(makeParagraph(
        tr("Any Linux machine that you can reach with ssh. It needs no root, Python or Docker.")));
    m_address->setObjectName("hostAddress");
    m_address->setEditable(true);
    m_address->addItems(jobs::unaddedAliases(tracker.ownMachines().hosts));
    m_address->setEditText(host.address);
    m_address->lineEdit()->setPlaceholderText(tr("user@host:port, or a name from ~/.ssh/config"));

    auto *form = new QFormLayout;
    form->setHorizontalSpacing(theme::space::large);
    form->addRow(tr("Address"), m_address);
    m_name = addField(form, tr("Name"), "hostName", host.name, tr("The same as the host"));
    m_identity = addField(form, tr("Private key"), "hostIdentity", paths::abbreviated(host.identityFile),
                          tr("ssh-agent, your usual keys, or a password"));
    m_jump = addField(form, tr("Jump host"), "hostJump", host.jump, tr("None"));
    m_folder = addField(form, tr("Folder for jobs"), "hostFolder", host.folder, "~/.sortie");
    m_name->setEnabled(host.name.isEmpty()); // Its jobs know it by its name.
    column()->addLayout(form);
    m_client->setObjectName("hostClient");
    column()->addWidget(m_client);
    // Not at each letter: reading the settings runs the user's "Match exec" commands for that name.
    for (const QLineEdit *field : {m_address->lineEdit(), m_identity, m_jump})
        connect(field, &QLineEdit::editingFinished, this, &HostDialog::showClient);
    connect(m_address, &QComboBox::activated, this, &HostDialog::showClient);
    showClient();

    QAction *browse =
        m_identity->addAction(theme::icon("folder", theme::Color::Muted), QLineEdit::TrailingPosition);
    browse->setToolTip(tr("Choose a file"));
    connect(browse, &QAction::triggered, this, [this] {
        if (const QString file =
                QFileDialog::getOpenFileName(this, tr("Private Key"), paths::expanded("~/.ssh"));
            !file.isEmpty())
            m_identity->setText(paths::abbreviated(file));
        showClient();
    });
    m_address->setFocus();
}

QLineEdit *HostDialog::addField(QFormLayout *form, const QString &label, const QString &objectName,
                                const QString &value, const QString &hint)
{
    auto *field = new QLineEdit(value, this);
    field->setObjectName(objectName);
    field->setPlaceholderText(hint);
    form->addRow(label, field);
    return field;
}

QString HostDialog::hostName() const
{
    const QString name = m_name->text().trimmed();
    return name.isEmpty()
               ? link::SshAddress::parse(m_address->currentText()).valueOr({}).host.replace(':', '-')
               : name;
}

store::Host HostDialog::enteredHost() const
{
    const QString address = m_address->currentText().trimmed();
    return {hostName(),
            address,
            m_identity->text().trimmed(),
            address == m_original.address ? m_original.hostKey : QString(),
            m_folder->text(),
            m_jump->text()};
}

void HostDialog::showClient()
{
    m_choosingClient.run([host = enteredHost()](const std::stop_token &) { return jobs::clientOf(host); },
                         [this](const Result<link::SshClient> &client) {
                             m_client->setText(client ? client->description() : Message());
                         });
}

void HostDialog::accept()
{
    const store::Host host = enteredHost();
    if (const auto address = link::SshAddress::parse(host.address); !address)
        return banner()->showError(address.error());
    showClient();
    actionButton()->setEnabled(false);
    m_connecting.run([trial = m_trial, host](const std::stop_token &) { return trial->save(host); },
                     [this, host](const Result<void> &saved) {
                         actionButton()->setEnabled(!saved);
                         saved ? connectTo(host) : banner()->showError(saved.error());
                     });
}

void HostDialog::connectTo(const store::Host &host)
{
    banner()->showMessage(Banner::Severity::Info, tr("Connecting to %1…").arg(host.address));
    m_connecting.run(
        [context = m_context, name = host.name](std::stop_token stop) {
            return context->describe(name, jobs::Asking::Allowed, stop);
        },
        [this](const Result<protocol::MachineFacts> &facts) { showOutcome(facts); });
}

void HostDialog::showOutcome(const Result<protocol::MachineFacts> &facts)
{
    actionButton()->setEnabled(true);
    if (facts)
        return Dialog::accept();
    if (facts.error().code == ErrorCode::Cancelled)
        return banner()->hide();
    banner()->showError(facts.error());
    banner()->setAction(tr("Save Anyway"), [this] { Dialog::accept(); });
}

void HostDialog::reject()
{
    // The work goes on when the dialog has gone.
    m_connecting.run(
        [trial = m_trial](const std::stop_token &) {
            logIfFailed(trial->undo());
            return true;
        },
        [](bool) {});
    Dialog::reject();
}

} // namespace sortie::ui
