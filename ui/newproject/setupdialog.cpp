#include "newproject/setupdialog.h"

#include "starters/templates.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/tonedtree.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>

namespace sortie::ui {

SetUpDialog::SetUpDialog(const QString &folder, QWidget *parent)
    : Dialog(tr("Set up %1").arg(QDir(folder).dirName()), tr("Set Up"), parent), m_folder(folder),
      m_script(new QComboBox), m_environment(new QComboBox),
      m_findings(new TonedTree("setUpFindings", tr("Data and parameters")))
{
    setObjectName("setUpDialog");
    setNames(m_script, "setUpScript", tr("Script"));
    m_script->setPlaceholderText(tr("Choose the training script"));
    m_script->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_environment->setObjectName("setUpEnvironment");
    m_findings->setColumnCount(3);
    m_findings->setHeaderHidden(true);
    m_findings->setColumnWidth(0, 210);
    m_findings->setColumnWidth(1, 220);
    QPushButton *browseButton = makeButton(tr("Browse…"), "setUpBrowse", "folder");
    QPushButton *all = makeButton(tr("All Parameters"), "setUpAll");
    QPushButton *none = makeButton(tr("No Parameters"), "setUpNone");

    auto *form = new QFormLayout;
    form->setHorizontalSpacing(theme::space::large);
    form->setVerticalSpacing(theme::space::small);
    form->addRow(tr("Script"), makeHBox({{m_script, 1}, browseButton}, theme::space::small));
    form->addRow(tr("Environment"), m_environment);
    QLabel *hint = makeParagraph(tr("An option that is not ticked keeps the script's own default."),
                                 theme::Text::Caption);
    QLayout *ticks = makeHBox({{hint, 1}, all, none}, theme::space::small);
    column()->addWidget(makeParagraph(tr(
        "Sortie has read this folder without running anything. What you tick goes into a new sortie.yml.")));
    addItems(column(), {form, {Card::around(m_findings), 1}, ticks});
    resize(820, 640);

    connect(m_script, &QComboBox::textActivated, this, &SetUpDialog::readScript);
    connect(browseButton, &QPushButton::clicked, this, &SetUpDialog::browse);
    connect(all, &QPushButton::clicked, this, [this] { tickParams(true); });
    connect(none, &QPushButton::clicked, this, [this] { tickParams(false); });
    connect(this, &QDialog::rejected, &m_work, &Background::cancel);
    m_script->setFocus();
    readScript({});
}

void SetUpDialog::readScript(const QString &script)
{
    actionButton()->setEnabled(false);
    banner()->showMessage(Banner::Severity::Info, tr("Reading the folder…"));
    m_work.run([folder = m_folder,
                script](std::stop_token stop) { return starters::scanProject(folder, script, stop); },
               [this](const Result<starters::Inventory> &inventory) {
                   showInventory(inventory ? *inventory : m_inventory);
                   if (!inventory)
                       banner()->showError(inventory.error());
               });
}

void SetUpDialog::browse()
{
    auto *dialog = new QFileDialog(this, tr("Training script"), m_folder, tr("Scripts (*.py *.sh)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, &SetUpDialog::readScript);
    dialog->open();
}

void SetUpDialog::showInventory(const starters::Inventory &inventory)
{
    m_inventory = inventory;
    m_script->clear();
    m_script->addItems(m_inventory.scripts);
    m_script->setCurrentIndex(int(m_inventory.scripts.indexOf(m_inventory.script)));
    if (m_environment->count() == 0) {
        for (const QString &file : std::as_const(m_inventory.environments))
            m_environment->addItem(file, file);
        m_environment->addItem(tr("None: the machine's own Python"), QString());
    }
    showFindings();
    actionButton()->setEnabled(true);
    if (!m_inventory.warnings.isEmpty())
        banner()->showMessage(Banner::Severity::Warning, m_inventory.warnings.join('\n'));
    else if (m_inventory.script.isEmpty())
        banner()->showMessage(
            Banner::Severity::Info,
            tr("No file looks like a training script. Choose one, or type the command afterwards."));
    else
        banner()->hide();
}

void SetUpDialog::showFindings()
{
    m_choices.clear();
    m_paramRows.clear();
    m_findings->clear();
    if (!m_inventory.data.isEmpty())
        m_findings->addHeading({tr("Data")});
    for (starters::LocalData &data : m_inventory.data) {
        addFinding({data.from,
                    {},
                    data.from == data.to
                        ? tr("Not uploaded with the code, so it is sent as an input.")
                        : tr("Outside the project, so it is sent as the input %1.").arg(data.to)},
                   &data.isKept, false);
    }
    m_findings->addHeading({tr("Parameters")});
    for (starters::Option &option : m_inventory.options) {
        if (option.form == starters::Option::Form::Subcommand)
            continue;
        const QString value = option.param.defaultValue.value_or(tr("Asked for at launch"));
        m_paramRows.append(
            addFinding({option.param.name, value.isEmpty() ? tr("Not set") : value, option.param.help},
                       &option.isKept, option.isRequired()));
        if (option.param.defaultValue.value_or(QString()).isEmpty())
            TonedTree::setTone(m_paramRows.last(), 1, theme::Color::Muted);
    }
    if (m_paramRows.isEmpty()) {
        QTreeWidgetItem *row =
            m_findings->addRow({tr("No options were found. You can add your own later, under Parameters.")});
        row->setFirstColumnSpanned(true);
        TonedTree::setTone(row, 0, theme::Color::Muted);
    }
}

QTreeWidgetItem *SetUpDialog::addFinding(const QStringList &cells, bool *isKept, bool isNeeded)
{
    QTreeWidgetItem *row = m_findings->addRow(cells);
    TonedTree::setTone(row, 2, theme::Color::Muted);
    row->setCheckState(0, *isKept ? Qt::Checked : Qt::Unchecked);
    row->setFlags(row->flags().setFlag(Qt::ItemIsUserCheckable, !isNeeded));
    m_choices.insert(row, isKept);
    return row;
}

void SetUpDialog::tickParams(bool isTicked)
{
    for (QTreeWidgetItem *row : std::as_const(m_paramRows)) {
        if (row->flags().testFlag(Qt::ItemIsUserCheckable))
            row->setCheckState(0, isTicked ? Qt::Checked : Qt::Unchecked);
    }
}

void SetUpDialog::accept()
{
    if (m_work.isRunning())
        return;
    for (auto choice = m_choices.cbegin(); choice != m_choices.cend(); ++choice)
        *choice.value() = choice.key()->checkState(0) == Qt::Checked;
    m_inventory.environment = m_environment->currentData().toString();
    m_work.run([folder = m_folder, text = starters::specFor(m_inventory)](
                   std::stop_token) { return starters::createSpec(folder, text); },
               [this](const Result<void> &written) {
                   if (!written)
                       return banner()->showError(written.error());
                   emit projectReady(m_folder);
                   Dialog::accept();
               });
}

} // namespace sortie::ui
