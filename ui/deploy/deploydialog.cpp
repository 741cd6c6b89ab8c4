#include "deploy/deploydialog.h"

#include "deploy/wording.h"
#include "jobs/jobwording.h"
#include "launch/commandview.h"
#include "launch/targetpicker.h"
#include "plan/summary.h"
#include "support/text.h"
#include "targets/cloud/machinewording.h"
#include "theme/icons.h"
#include "versions/registry.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/scroller.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace sortie::ui {

using core::ServiceOptions;

static QLineEdit *makeField(const QString &objectName)
{
    auto *field = new QLineEdit;
    field->setObjectName(objectName);
    return field;
}

/// Nothing for an empty field.
static Result<std::optional<double>> numberIn(const QLineEdit *field, double least, double most)
{
    const QString text = field->text().trimmed();
    bool isNumber = false;
    const double number = QString(text).replace(QLocale().decimalPoint(), ".").toDouble(&isNumber);
    if (text.isEmpty() || (isNumber && number >= least && number <= most))
        return text.isEmpty() ? std::nullopt : std::optional(number);
    return makeError(ErrorCode::BadInput,
                     Tr::tr("%1 takes a number from %2 to %3, not \"%4\".")
                         .arg(field->accessibleName(), qint64(least), qint64(most), text));
}

DeployDialog::DeployDialog(core::Tracker &tracker, const QString &versionId, const QString &name,
                           QWidget *parent)
    : Dialog(tr("Deploy a version"), tr("Deploy"), parent), m_tracker(tracker),
      m_versions(versions::listed(tracker.modelVersions().values())), m_version(new QComboBox),
      m_code(new QComboBox), m_device(new QComboBox), m_name(makeField("deployName")),
      m_port(makeField("deployPort")), m_budget(makeField("deployBudget")), m_hours(makeField("deployHours")),
      m_note(makeParagraph()), m_command(new CommandView)
{
    setObjectName("deployDialog");
    resize(940, 540);
    actionButton()->setIcon(theme::icon("serve", theme::Color::OnAccent));
    for (const versions::Version &one : std::as_const(m_versions))
        m_version->addItem(one.tags.isEmpty() ? one.name() : one.name() + " (" + one.tags.join(", ") + ')',
                           one.id);
    m_version->setCurrentIndex(std::max(0, m_version->findData(versionId)));
    m_name->setText(name);
    m_picker = new TargetPicker(tracker, usualTarget(), banner());

    auto *place = new QWidget;
    setVBox(place, {m_picker, m_picker->secrets(), Stretch()}, -1, {0, 0, theme::space::tiny, 0});
    QScrollArea *scroller = makeScroller(place);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QLayout *row = makeHBox({{makeSettings(), 4}, {scroller, 5}}, theme::space::page);
    addItems(column(), {{row, 1}, m_command});
    m_command->hide();

    m_typing.setSingleShot(true);
    connect(&m_typing, &QTimer::timeout, this, &DeployDialog::makePlan);
    connect(m_version, &QComboBox::currentIndexChanged, this, &DeployDialog::showVersion);
    connect(m_device, &QComboBox::currentIndexChanged, this, &DeployDialog::planSoon);
    connect(m_code, &QComboBox::currentIndexChanged, this, &DeployDialog::planSoon);
    for (const QLineEdit *field : {m_name, m_port, m_budget, m_hours})
        connect(field, &QLineEdit::textChanged, this, &DeployDialog::planSoon);
    connect(m_picker, &TargetPicker::changed, this,
            [this] { m_picker->target() != m_plannedTarget ? planSoon() : updateButton(); });
    showVersion();
}

QWidget *DeployDialog::makeSettings()
{
    m_version->setObjectName("deployedVersion");
    m_code->setObjectName("deployCode");
    m_device->setObjectName("deployDevice");
    m_note->setObjectName("deployNote");
    m_device->addItems({tr("Automatic"), tr("CPU"), tr("GPU")});
    m_device->setToolTip(tr("The version's packages are installed in their build for this device"));
    m_budget->setToolTip(tr("US dollars on a rented machine, or 0 for no cap"));
    QToolButton *browse = makeIconButton("folder", tr("Use another project's service"), "deployOtherProject");
    connect(browse, &QToolButton::clicked, this, &DeployDialog::chooseProject);
    for (QComboBox *box : {m_version, m_code})
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);

    auto *settings = new QWidget;
    auto *form = new QFormLayout(settings);
    form->setContentsMargins({});
    form->setSpacing(theme::space::small);
    for (const auto &[title, field] :
         std::initializer_list<std::pair<QString, QWidget *>>{{tr("Version"), m_version},
                                                              {tr("Code"), m_code},
                                                              {tr("Device"), m_device},
                                                              {tr("Name"), m_name},
                                                              {tr("Port"), m_port},
                                                              {tr("Budget"), m_budget},
                                                              {tr("Hours"), m_hours}}) {
        field->setAccessibleName(title);
        QHBoxLayout *line = makeHBox({{field, 1}});
        if (field == m_code)
            line->addWidget(browse);
        form->addRow(makeLabel(title), line);
    }
    form->addRow(m_note);
    return settings;
}

const versions::Version &DeployDialog::version() const
{
    return m_versions.at(m_version->currentIndex());
}

QString DeployDialog::name() const
{
    const QString typed = m_name->text().trimmed();
    return typed.isEmpty() ? core::deploymentName(version().project) : typed;
}

std::optional<store::Job> DeployDialog::replaced() const
{
    for (const core::Deployment &deployment : deploymentsOf(m_tracker)) {
        if (deployment.name == name() && deployment.isRunning())
            return deployment.current();
    }
    return std::nullopt;
}

QString DeployDialog::usualTarget() const
{
    const QList<core::Deployment> known = deploymentsOf(m_tracker);
    const auto same = std::ranges::find(known, name(), &core::Deployment::name);
    return same != known.end() ? same->current().target : jobs::localTarget;
}

Result<ServiceOptions> DeployDialog::options() const
{
    SORTIE_LET(port, numberIn(m_port, 1, 65535));
    SORTIE_LET(budget, numberIn(m_budget, 0, core::mostBudget));
    SORTIE_LET(hours, numberIn(m_hours, 0, core::mostHours));
    const ServiceOptions typed{name(),
                               m_code->currentData().toString(),
                               int(port.value_or(0)),
                               ServiceOptions::Device(m_device->currentIndex()),
                               budget,
                               hours};
    const std::optional<store::Job> old = replaced();
    return old ? core::continuing(typed, *old, m_picker->target()) : typed;
}

void DeployDialog::showVersion()
{
    m_name->setPlaceholderText(core::deploymentName(version().project));
    m_code->clear();
    if (core::keptService(version()))
        m_code->addItem(tr("As it was trained"));
    if (const QFileInfo spec(version().specPath); spec.isFile())
        m_code->addItem(tr("As it is now in %1").arg(spec.dir().dirName()), spec.filePath());
    planSoon();
}

void DeployDialog::chooseProject()
{
    const QString folder = QFileDialog::getExistingDirectory(this, tr("A project whose spec has a service"));
    if (folder.isEmpty())
        return;
    m_code->addItem(tr("As it is now in %1").arg(QDir(folder).dirName()), folder);
    m_code->setCurrentIndex(m_code->count() - 1);
}

/// Planning reads the weights for their checksums, which is too much for every key.
void DeployDialog::planSoon()
{
    m_plannedTarget = m_picker->target();
    m_planning.cancel();
    m_picker->setPlan(nullptr);
    m_note->setText(tr("Checking the version's files…"));
    m_typing.start(200);
}

core::Planner DeployDialog::planner() const
{
    return [version = version(), typed = options(),
            target = m_plannedTarget](const std::stop_token &stop) -> Result<core::Plan> {
        SORTIE_LET(chosen, Result<ServiceOptions>(typed));
        SORTIE_LET(plan, core::planService(version, chosen, stop));
        plan.warnings += core::serviceWarnings(plan, target);
        return std::move(plan);
    };
}

void DeployDialog::makePlan()
{
    m_planning.run(planner(), [this](Result<core::Plan> plan) { showPlan(std::move(plan)); });
}

void DeployDialog::showPlan(Result<core::Plan> plan)
{
    m_note->clear();
    if (!plan)
        return banner()->showError(plan.error());
    const spec::JobSettings &caps = plan->spec.job;
    m_port->setPlaceholderText(QString::number(plan->request.service.port));
    m_budget->setPlaceholderText(caps.budget > 0 ? core::formatDollars(caps.budget) : tr("No cap"));
    m_hours->setPlaceholderText(caps.maxHours > 0 ? QString::number(caps.maxHours, 'g', 3)
                                                  : tr("Until it is stopped"));
    const std::optional<store::Job> old = replaced();
    m_note->setText(
        old ? tr("It takes over from %1 (%2) once it is healthy. If it never is, nothing changes.")
                  .arg(core::versionOf(*old), targetName(old->target))
            : tr("It runs on when Sortie is closed, and is started again if it ends."));
    if (const QString note = core::describeCredentials(core::credentialsOf(*plan)); !note.isEmpty())
        m_note->setText(m_note->text() + '\n' + note);
    m_command->showCommands(core::shownCommands(*plan));
    m_command->show();
    m_picker->setPlan(std::make_shared<core::Plan>(std::move(*plan)));
}

void DeployDialog::updateButton()
{
    actionButton()->setText(m_picker->rents() ? tr("Rent and Deploy") : tr("Deploy"));
    actionButton()->setEnabled(m_picker->isReady());
}

void DeployDialog::accept()
{
    m_picker->launch(*this, planner());
}

} // namespace sortie::ui
