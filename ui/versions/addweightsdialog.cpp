#include "versions/addweightsdialog.h"

#include "support/paths.h"
#include "versions/registry.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "workflows/tracking/storework.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace sortie::ui {

AddWeightsDialog::AddWeightsDialog(std::shared_ptr<jobs::Context> context, const QList<Project> &projects,
                                   const QString &path, QWidget *parent)
    : Dialog(tr("Add weights from elsewhere"), tr("Add"), parent), m_context(std::move(context)),
      m_path(new QLineEdit(paths::abbreviated(path))), m_project(new QComboBox)
{
    setObjectName("addWeightsDialog");
    setNames(m_path, "addedPath", tr("Weights"));
    m_path->setPlaceholderText(tr("A file such as best.pt, or a model's folder"));
    setNames(m_project, "addedProject", tr("Project"));
    m_project->setEditable(true);
    m_project->setCompleter(nullptr);
    m_project->setInsertPolicy(QComboBox::NoInsert);
    for (const Project &project : projects) {
        if (m_project->findText(project.name) < 0)
            m_project->addItem(project.name, project.specPath);
    }
    auto *form = new QFormLayout;
    form->addRow(makeLabel(tr("Weights")), makePathRow());
    form->addRow(makeLabel(tr("Project")), m_project);
    addItems(column(), {form, makeParagraph(tr("They are copied, and become that project's next version."))});
    connect(m_path, &QLineEdit::textChanged, this, &AddWeightsDialog::updateButton);
    connect(m_project, &QComboBox::editTextChanged, this, &AddWeightsDialog::updateButton);
    updateButton();
}

QLayout *AddWeightsDialog::makePathRow()
{
    QPushButton *file = makeButton(tr("File…"), "chooseWeightsFile");
    QPushButton *folder = makeButton(tr("Folder…"), "chooseWeightsFolder");
    const auto take = [this](const QString &path) {
        if (!path.isEmpty())
            m_path->setText(paths::abbreviated(path));
    };
    connect(file, &QPushButton::clicked, this,
            [this, take] { take(QFileDialog::getOpenFileName(this, tr("Weights"))); });
    connect(folder, &QPushButton::clicked, this,
            [this, take] { take(QFileDialog::getExistingDirectory(this, tr("A model's folder"))); });
    return makeHBox({{m_path, 1}, file, folder});
}

void AddWeightsDialog::updateButton()
{
    actionButton()->setText(m_copying.isRunning() ? tr("Copying…") : tr("Add"));
    actionButton()->setEnabled(!m_copying.isRunning() && !m_path->text().isEmpty() &&
                               !m_project->currentText().trimmed().isEmpty());
}

void AddWeightsDialog::accept()
{
    const QString project = m_project->currentText().trimmed();
    m_copying.run(core::withStore(m_context, versions::add, paths::expanded(m_path->text()), project,
                                  m_project->itemData(m_project->findText(project)).toString()),
                  [this](const Result<versions::Version> &version) {
                      updateButton();
                      if (!version)
                          return banner()->showError(version.error());
                      emit added(version->id);
                      Dialog::accept();
                  });
    updateButton();
}

} // namespace sortie::ui
