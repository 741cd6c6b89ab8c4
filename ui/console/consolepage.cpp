#include "console/consolepage.h"

#include "console/consoletab.h"
#include "console/forwardrow.h"
#include "jobs/jobwording.h"
#include "targets/cloud/machine.h"
#include "targets/targets.h"
#include "theme/icons.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/dialog.h"
#include "widgets/emptystate.h"

#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace sortie::ui {

/// Menus and tabs take "&" for a shortcut.
static QString literal(QString text)
{
    return text.replace('&', "&&");
}

ConsolePage::ConsolePage(core::Tracker &tracker, QWidget *parent)
    : Page(tr("Console"), parent), m_tracker(tracker),
      m_forward(makeButton(tr("Forward Port…"), "forwardPort")), m_body(new QStackedWidget),
      m_tabs(new QTabWidget)
{
    m_forward->setToolTip(tr("Open a TensorBoard or Jupyter that runs on this tab's machine"));
    connect(m_forward, &QPushButton::clicked, this, &ConsolePage::askForPort);
    addHeaderWidget(m_forward);
    addHeaderWidget(makeOpenButton("newConsole"));

    auto *empty = new EmptyState(
        "console", tr("No console open"),
        tr("Open a terminal in a job's folder, with its Python and its GPUs, or anywhere on one of your machines."));
    empty->addButton(makeOpenButton("firstConsole"));
    m_tabs->setObjectName("consoleTabs");
    m_tabs->setMovable(true);
    m_tabs->setElideMode(Qt::ElideRight);
    connect(m_tabs, &QTabWidget::currentChanged, this, &ConsolePage::showState);
    m_body->addWidget(empty);
    m_body->addWidget(m_tabs);

    m_forwards = makeVBox({{m_body, 1}});
    setBody(makeWidget(m_forwards));
    showState();
}

QPushButton *ConsolePage::makeOpenButton(const QString &objectName)
{
    QPushButton *button = makeButton(tr("New Console"), objectName, "plus");
    auto *menu = new QMenu(button);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillMenu(menu); });
    popUpOnClick(button, menu);
    return button;
}

void ConsolePage::fillMenu(QMenu *menu)
{
    constexpr int mostFinishedJobs = 4;
    menu->clear();
    int finished = 0;
    for (const core::TrackedJob &job : m_tracker.jobs()) {
        if (job.status.folder.empty() || (job.isFinished() && ++finished > mostFinishedJobs))
            continue;
        menu->addAction(theme::icon("jobs", stateColor(job)),
                        literal(QString("%1 %2 · %3").arg(job.name(), job.id, targetName(job.target))), this,
                        [this, id = job.id] { openInJob(id); });
    }
    menu->addSeparator();
    menu->addAction(theme::icon("computer"), targetName(jobs::localTarget), this,
                    [this] { openOnMachine(jobs::localTarget); });
    for (const store::Host &host : m_tracker.ownMachines().hosts)
        menu->addAction(theme::icon("machines"), literal(host.name), this,
                        [this, name = host.name] { openOnMachine(name); });
    for (const rental::Machine &machine : m_tracker.rentedMachines()) {
        if (machine.hasRun && machine.shownState() == cloud::State::Running)
            menu->addAction(theme::icon("cloud"), literal(machine.name() + " · " + machine.hardware), this,
                            [this, name = machine.name()] { openOnMachine(name); });
    }
}

void ConsolePage::openOnMachine(const QString &target)
{
    addTab(targetName(target), targets::listedMachine(target, m_tracker.rentedMachines()), {});
}

void ConsolePage::openInJob(const QString &id)
{
    if (const core::TrackedJob *job = m_tracker.find(id))
        addTab(job->name() + " · " + targetName(job->target), jobs::consoleTarget(*job), id);
}

bool ConsolePage::hasOpenShell() const
{
    return std::ranges::any_of(findChildren<ConsoleTab *>(), &ConsoleTab::isOpen);
}

void ConsolePage::addTab(const QString &title, const TargetId &target, const QString &jobId)
{
    auto *tab = new ConsoleTab(m_tracker.context(), target, jobId);
    const int index = m_tabs->addTab(tab, literal(title));
    QToolButton *close = makeIconButton("close", tr("Close console"), "closeConsole");
    close->setFixedSize(20, 20);
    close->setIconSize({12, 12});
    connect(close, &QToolButton::clicked, tab, &QObject::deleteLater);
    m_tabs->tabBar()->setTabButton(index, QTabBar::RightSide, close);
    m_tabs->setCurrentIndex(index);
    tab->setFocus();
}

void ConsolePage::showState()
{
    const bool hasTab = m_tabs->currentIndex() >= 0;
    m_body->setCurrentIndex(hasTab ? 1 : 0);
    m_forward->setEnabled(hasTab);
    setSubtitle(hasTab ? tr("Ctrl+Shift+C copies, Ctrl+Shift+V pastes, Ctrl+Tab leaves the terminal")
                       : QString());
}

void ConsolePage::askForPort()
{
    const TargetId target = static_cast<ConsoleTab *>(m_tabs->currentWidget())->target();
    auto *dialog = new Dialog(tr("Forward a port of %1").arg(targetName(target.name)), tr("Forward"), this);
    auto *port = new QComboBox;
    setNames(port, "port", tr("Port"));
    port->setEditable(true);
    port->addItems({"6006 (TensorBoard)", "8888 (Jupyter)"});
    const auto number = [port] { return port->currentText().trimmed().section(' ', 0, 0).toUShort(); };
    connect(port, &QComboBox::currentTextChanged, dialog,
            [dialog, number] { dialog->actionButton()->setEnabled(number() > 0); });
    dialog->column()->addWidget(makeParagraph(tr(
        "Start the program in the console, then open it in your browser. It is reached through the SSH connection, and only from this computer.")));
    dialog->column()->addWidget(port);
    connect(dialog, &QDialog::accepted, this, [this, target, number] {
        m_forwards->insertWidget(0, new ForwardRow(m_tracker.context(), target, number()));
    });
    dialog->showModally();
}

} // namespace sortie::ui
