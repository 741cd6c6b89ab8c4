#include "launch/launchdialog.h"

#include "app/launch.h"
#include "jobs/hosts.h"
#include "launch/uploadpreview.h"
#include "machines/hostdialog.h"
#include "project/paramsform.h"
#include "project/projectpage.h"
#include "secrets/keychain.h"
#include "support/text.h"
#include "theme/icons.h"
#include "widgets/banner.h"
#include "widgets/controls.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace sortie::ui {

struct LaunchDialog::Outlook {
    protocol::MachineFacts facts;
    app::Review review;
    QStringList missingSecrets;
};

static QString lastTarget(const app::Tracker &tracker, const QString &specPath)
{
    const auto last = std::ranges::find(tracker.jobs(), specPath, &store::Job::specPath);
    return last != tracker.jobs().end() ? last->target : jobs::localTarget;
}

LaunchDialog::LaunchDialog(app::Tracker &tracker, ProjectPage &project, const QString &target,
                           const spec::ParamValues &params, QWidget *parent)
    : Dialog(tr("Launch %1").arg(project.loadedSpec().spec.project.name), tr("Launch"), parent),
      m_tracker(tracker), m_project(project), m_target(new QComboBox), m_machine(makeParagraph()),
      m_environment(makeParagraph({}, theme::Text::Body)), m_warnings(new Banner), m_params(new ParamsForm),
      m_secretsForm(new QFormLayout), m_preview(new UploadPreview)
{
    setObjectName("launchDialog");
    resize(960, 540);
    actionButton()->setIcon(theme::icon("launch", theme::Color::OnAccent));
    m_params->setParams(project.loadedSpec().spec.params, params);
    auto *row = new QHBoxLayout;
    row->setSpacing(theme::space::large);
    row->addWidget(makeSettings(), 6);
    row->addWidget(m_preview, 5);
    column()->addLayout(row);

    listTargets(target.isEmpty() ? lastTarget(tracker, project.specPath()) : target);
    connect(m_target, &QComboBox::currentIndexChanged, this, &LaunchDialog::checkMachine);
    connect(m_params, &ParamsForm::changed, this, [this] { m_plan ? updateButton() : makePlan(); });
    connect(m_preview, &UploadPreview::inputRequested, this, &LaunchDialog::addInput);
    makePlan();
}

QWidget *LaunchDialog::makeSettings()
{
    m_target->setObjectName("launchTarget");
    m_target->setAccessibleName(tr("Machine"));
    m_machine->setObjectName("launchMachine");
    m_environment->setObjectName("launchEnvironment");
    m_warnings->setObjectName("launchWarnings");
    m_warnings->setDismissible(false);
    QPushButton *add = makeButton(tr("Add Host…"), "addHost", "plus");
    connect(add, &QPushButton::clicked, this, &LaunchDialog::addHost);
    auto *choice = new QHBoxLayout;
    choice->addWidget(m_target, 1);
    choice->addWidget(add);

    auto *content = new QWidget;
    auto *column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, theme::space::tiny, 0);
    column->addWidget(makeLabel(tr("Run on"), theme::Text::Strong));
    column->addLayout(choice);
    column->addWidget(m_machine);
    column->addWidget(m_environment);
    column->addWidget(m_warnings);
    column->addLayout(m_secretsForm);
    column->addSpacing(theme::space::small);
    if (!m_params->isEmpty())
        column->addWidget(makeLabel(tr("Parameters"), theme::Text::Strong));
    column->addWidget(m_params);
    column->addStretch();
    auto *scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setWidget(content);
    return scroller;
}

void LaunchDialog::listTargets(const QString &chosen)
{
    const QSignalBlocker blocker(m_target);
    const store::Store &store = m_tracker.context()->store();
    m_target->clear();
    m_target->addItem(theme::icon("computer"), tr("This computer"), jobs::localTarget);
    for (const store::Host &host : store.hosts().valueOr({}))
        m_target->addItem(theme::icon("machines"), host.name, host.name);
    for (const QString &alias : jobs::unaddedAliases(store))
        m_target->addItem(theme::icon("machines", theme::Color::Muted),
                          tr("%1 (from ~/.ssh/config)").arg(alias), alias);
    m_target->setCurrentIndex(std::max(0, m_target->findData(chosen)));
}

void LaunchDialog::addHost()
{
    auto *dialog = new HostDialog(m_tracker.context(), {}, this);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        listTargets(dialog->hostName());
        checkMachine();
    });
    dialog->showModally();
}

QString LaunchDialog::target() const
{
    return m_target->currentData().toString();
}

void LaunchDialog::makePlan()
{
    m_plan.reset();
    m_preview->showNote(tr("Looking through the project…"));
    checkMachine();
    m_planning.run([loaded = m_project.loadedSpec(), params = m_params->values().valueOr({})](
                       std::stop_token stop) { return app::makePlan(loaded, params, stop); },
                   [this](Result<app::Plan> plan) {
                       if (!plan) {
                           m_preview->showNote({});
                           return banner()->showError(plan.error());
                       }
                       m_plan = std::make_shared<app::Plan>(std::move(*plan));
                       m_preview->showPlan(m_plan);
                       checkMachine();
                   });
}

void LaunchDialog::checkMachine()
{
    m_machineIsReady = false;
    m_checking.cancel();
    m_environment->hide();
    m_warnings->hide();
    updateButton();
    if (!m_plan)
        return;
    banner()->hide();
    m_machine->setText(tr("Connecting…"));
    m_checking.run(
        [context = m_tracker.context(), plan = m_plan,
         target = target()](std::stop_token stop) -> Result<Outlook> {
            SORTIE_LET(facts, context->describe(target, jobs::Asking::Allowed, stop));
            SORTIE_LET(review, app::review(*context, *plan, target, stop));
            return Outlook{facts, review, app::missingSecrets(plan->request)};
        },
        [this](const Result<Outlook> &outlook) { showOutlook(outlook); });
}

void LaunchDialog::showOutlook(const Result<Outlook> &outlook)
{
    if (!outlook) {
        m_machine->setText(tr("Not connected"));
        banner()->showError(outlook.error());
        return banner()->setAction(tr("Try Again"), [this] { checkMachine(); });
    }
    m_machine->setText(jobs::summaryOf(outlook->facts));
    m_environment->setText(outlook->review.environment);
    m_environment->setVisible(!outlook->review.environment.isEmpty());
    if (const QStringList warnings = outlook->review.warnings + m_plan->warnings; !warnings.isEmpty())
        m_warnings->showMessage(Banner::Severity::Warning, warnings.join('\n'));
    askForSecrets(outlook->missingSecrets);
    m_machineIsReady = true;
    updateButton();
}

void LaunchDialog::askForSecrets(const QStringList &names)
{
    for (const QString &name : names) {
        if (m_secrets.contains(name))
            continue;
        auto *field = new QLineEdit;
        field->setObjectName("secret." + name);
        field->setAccessibleName(name);
        field->setEchoMode(QLineEdit::Password);
        field->setPlaceholderText(tr("A secret, to be kept in the keychain"));
        connect(field, &QLineEdit::textChanged, this, &LaunchDialog::updateButton);
        m_secretsForm->addRow(makeLabel(name), field);
        m_secrets.insert(name, field);
    }
}

void LaunchDialog::addInput(const QString &path)
{
    if (const Result<void> added = m_project.addInput(path, path); !added)
        return banner()->showError(added.error());
    makePlan();
}

void LaunchDialog::updateButton()
{
    const bool hasSecrets =
        std::ranges::none_of(m_secrets, [](const QLineEdit *field) { return field->text().isEmpty(); });
    actionButton()->setEnabled(m_plan && m_machineIsReady && hasSecrets && m_params->values());
}

void LaunchDialog::accept()
{
    const QString question = app::largeUploadQuestion(*m_plan);
    if (!question.isEmpty() && !askToConfirm(this, tr("This is a large upload"), question, tr("Upload")))
        return;
    QMap<QString, QString> typed;
    for (auto field = m_secrets.cbegin(); field != m_secrets.cend(); ++field)
        typed.insert(field.key(), field.value()->text());
    actionButton()->setEnabled(false);
    m_keeping.run(
        [typed](std::stop_token) -> Result<void> {
            for (auto secret = typed.cbegin(); secret != typed.cend(); ++secret)
                SORTIE_TRY(secrets::write(secrets::jobSecretKey(secret.key()), secret.value()));
            return {};
        },
        [this](const Result<void> &kept) {
            updateButton();
            if (!kept)
                return banner()->showMessage(
                    Banner::Severity::Error,
                    messageOf(kept.error()) + ' ' +
                        tr("Or export the secret as a variable before starting Sortie."));
            // Planned anew, since files may have changed while this dialog was open.
            m_tracker.launch([loaded = m_project.loadedSpec(), params = m_params->values().valueOr({})](
                                 std::stop_token stop) { return app::makePlan(loaded, params, stop); },
                             target());
            Dialog::accept();
        });
}

} // namespace sortie::ui
