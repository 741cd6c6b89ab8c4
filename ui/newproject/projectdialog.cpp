#include "newproject/projectdialog.h"

#include "support/paths.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/taborder.h"

#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace sortie::ui {

static constexpr int bodyPlace = 2;

ProjectDialog::ProjectDialog(const QString &title, const QString &explanation, QWidget *parent)
    : QDialog(parent), m_folder(new QLineEdit), m_banner(makePinnedBanner("dialogBanner")),
      m_create(makePrimaryButton(tr("Create Project"), "createProject"))
{
    setWindowTitle(title);
    setNames(m_folder, "projectFolder", tr("Project folder"));
    m_folder->setPlaceholderText(tr("The full path of a new folder, or of the one with your code"));
    m_create->setDefault(true);
    m_create->setEnabled(false);
    QPushButton *browseButton = makeButton(tr("Browse…"), "browseFolder", "folder");
    QPushButton *cancel = makeButton(tr("Cancel"), "cancelProject");

    QLayout *folderRow = makeHBox({makeLabel(tr("Folder"), theme::Text::Strong), {m_folder, 1}, browseButton},
                                  theme::space::small);
    QLayout *buttons = makeHBox({Stretch{}, cancel, m_create}, theme::space::small);
    m_column = setVBox(
        this,
        {makeLabel(title, theme::Text::Title), makeParagraph(explanation), folderRow, m_banner, buttons},
        theme::space::medium,
        {theme::space::page, theme::space::page, theme::space::page, theme::space::large});

    connect(m_folder, &QLineEdit::textEdited, this, [this] { m_isFolderChosen = true; });
    connect(m_folder, &QLineEdit::textChanged, this, &ProjectDialog::folderChanged);
    connect(browseButton, &QPushButton::clicked, this, &ProjectDialog::browse);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_create, &QPushButton::clicked, this, &ProjectDialog::createProject);
    connect(this, &QDialog::rejected, &m_creating, &Background::cancel);
}

QString ProjectDialog::projectFolder() const
{
    const QString path = paths::expanded(m_folder->text().trimmed());
    return QDir::isAbsolutePath(path) ? QDir::cleanPath(path) : QString();
}

void ProjectDialog::setProjectFolder(const QString &folder)
{
    m_isFolderChosen = true;
    m_folder->setText(paths::abbreviated(folder));
}

void ProjectDialog::suggestFolder(const QString &folder)
{
    if (!m_isFolderChosen)
        m_folder->setText(paths::abbreviated(folder));
}

QString ProjectDialog::unusedFolder(const QString &name)
{
    const QString base = QDir::home().filePath(name);
    QString folder = base;
    for (int number = 2; QFileInfo::exists(folder); ++number)
        folder = base + '-' + QString::number(number);
    return folder;
}

void ProjectDialog::setBody(QWidget *body)
{
    m_column->insertWidget(bodyPlace, body, 1);
    chainTabsByLayout(this);
}

void ProjectDialog::setCreation(const QString &buttonText, Creation creation)
{
    m_creation = std::move(creation);
    m_create->setText(buttonText);
    m_create->setEnabled(m_creation != nullptr);
}

void ProjectDialog::browse()
{
    const QString start = QFileInfo::exists(projectFolder()) ? projectFolder() : QDir::homePath();
    const QString chosen = QFileDialog::getExistingDirectory(this, tr("Project folder"), start);
    if (!chosen.isEmpty())
        setProjectFolder(chosen);
}

void ProjectDialog::createProject()
{
    if (m_creating.isRunning())
        return;
    m_creating.run([creation = m_creation](std::stop_token) { return creation(); },
                   [this, folder = projectFolder()](const Result<void> &created) {
                       if (!created)
                           return m_banner->showError(created.error());
                       emit projectReady(folder);
                       accept();
                   });
}

} // namespace sortie::ui
