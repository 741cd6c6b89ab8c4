#include "project/projectpage.h"

#include "project/recentprojects.h"
#include "project/specdocument.h"
#include "project/speceditor.h"
#include "project/welcome.h"
#include "spec/edit.h"
#include "support/paths.h"
#include "support/text.h"
#include "widgets/banner.h"
#include "widgets/controls.h"

#include <QDesktopServices>
#include <QFileDialog>
#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>

namespace sortie::ui {

ProjectPage::ProjectPage(QWidget *parent)
    : Page({}, parent), m_document(new SpecDocument(this)), m_views(new QStackedWidget),
      m_welcome(new Welcome), m_offers(makeButton({}, "offerSummary", "offers")),
      m_menuButton(makeButton(tr("Project"), "projectMenu", "folder")),
      m_recentMenu(new QMenu(tr("Open Recent"), this))
{
    setObjectName("projectPage");
    m_recentMenu->setObjectName("recentMenu");
    auto *menu = new QMenu(m_menuButton);
    m_menuButton->setMenu(menu);
    m_offers->setToolTip(tr("Show the machines that match this spec"));
    addHeaderWidget(m_offers);
    addHeaderWidget(m_menuButton);
    m_views->addWidget(m_welcome);
    setBody(m_views);

    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillMenu(menu); });
    connect(m_offers, &QPushButton::clicked, this, &ProjectPage::offersRequested);
    connect(m_welcome, &Welcome::exampleRequested, this, &ProjectPage::exampleRequested);
    connect(m_welcome, &Welcome::openRequested, this, &ProjectPage::chooseProject);
    connect(m_welcome, &Welcome::newProjectRequested, this, &ProjectPage::newProjectRequested);
    connect(m_welcome, &Welcome::importRequested, this, &ProjectPage::importRequested);
    connect(m_welcome, &Welcome::recentChosen, this, &ProjectPage::openProject);
    // What the banner says of the spec is out of date once that is edited or saved.
    connect(m_document, &SpecDocument::stateChanged, banner(), &QWidget::hide);
    connect(m_document, &SpecDocument::loadedChanged, this, [this] {
        showTitle();
        emit specChanged();
    });
    showProject();
}

ProjectPage::~ProjectPage()
{
    delete m_editor; // Before the document that it shows.
}

bool ProjectPage::openProject(const QString &folderOrSpecPath)
{
    const Result<QString> path = spec::findSpec(folderOrSpecPath);
    if (!path && QFileInfo(folderOrSpecPath).isDir()) {
        const QString folder = QFileInfo(folderOrSpecPath).absoluteFilePath();
        banner()->showMessage(Banner::Severity::Info,
                              tr("%1 has no sortie.yml yet. Sortie can write one from what is in the folder.")
                                  .arg(paths::abbreviated(folder)));
        banner()->setAction(tr("Set Up This Folder"), [this, folder] { emit setUpRequested(folder); });
        emit setUpRequested(folder);
        return false;
    }
    if (path && *path == specPath()) {
        banner()->hide();
        return true;
    }
    if (path && !m_editor) {
        m_views->addWidget(m_editor = new SpecEditor(m_document));
        connect(m_editor, &SpecEditor::failed, banner(), &Banner::showError);
    }
    if (const Result<void> opened = path ? m_document->open(*path) : path.error(); !opened) {
        banner()->showError(opened.error());
        removeRecentProject(folderOrSpecPath);
        showRecent();
        return false;
    }
    addRecentProject(*path);
    showProject();
    if (m_document->isModified() && m_document->diskState() == SpecDocument::DiskState::Same) {
        banner()->showMessage(Banner::Severity::Info, tr("Your unsaved edits from last time are back."));
        banner()->setAction(tr("Discard Them"), [this] { m_document->revert(); });
    }
    emit projectChanged();
    return true;
}

void ProjectPage::chooseProject()
{
    const QString last = recentProjects().value(0);
    auto *dialog =
        new QFileDialog(this, tr("Open Folder"),
                        last.isEmpty() ? QDir::homePath() : QFileInfo(QFileInfo(last).path()).path());
    dialog->setObjectName("openFolderDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    connect(dialog, &QFileDialog::fileSelected, this, &ProjectPage::openProject);
    dialog->open();
}

void ProjectPage::closeProject()
{
    if (specPath().isEmpty())
        return;
    m_document->close();
    showProject();
    emit specChanged();
    emit projectChanged();
}

QString ProjectPage::specPath() const
{
    return m_document->path();
}

const spec::LoadedSpec &ProjectPage::loadedSpec() const
{
    return m_document->loaded();
}

Result<void> ProjectPage::save()
{
    return m_document->save();
}

Result<void> ProjectPage::addInput(const QString &from, const QString &to)
{
    if (specPath().isEmpty())
        return makeError(ErrorCode::BadInput, Tr::tr("No project is open. Open one first."));
    m_document->catchUp();
    const spec::LoadedSpec &loaded = loadedSpec();
    if (!loaded.values)
        return loaded.check();
    const auto isSame = [&](const spec::Input &input) {
        return input.from == from && (to.isEmpty() || input.to == to);
    };
    if (std::ranges::none_of(loaded.spec.io.inputs, isSame)) {
        const QString end = QString::number((*loaded.values)["io"]["inputs"].children.size());
        QJsonObject input{{"from", from}};
        if (!to.isEmpty())
            input["to"] = to;
        SORTIE_TRY(m_document->apply(spec::setValue(m_document->text(), {"io", "inputs", end}, input)));
    }
    return save();
}

Result<void> ProjectPage::editSpec(const std::function<Result<QString>(const QString &)> &edit)
{
    SORTIE_TRY(m_document->apply(edit(m_document->text())));
    return save();
}

void ProjectPage::setOfferSummary(const QString &summary)
{
    m_offers->setText(QString(summary).replace('&', "&&"));
    m_offers->setVisible(!summary.isEmpty() && !specPath().isEmpty());
}

void ProjectPage::fillMenu(QMenu *menu)
{
    menu->clear();
    menu->addAction(tr("Open Folder…"), this, &ProjectPage::chooseProject);
    menu->addAction(tr("New Project…"), this, &ProjectPage::newProjectRequested);
    menu->addAction(tr("Import…"), this, &ProjectPage::importRequested);
    menu->addMenu(m_recentMenu);
    showRecent();
    menu->addSeparator();
    menu->addAction(tr("Show in File Manager"), this,
                    [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(QFileInfo(specPath()).path())); });
    menu->addAction(tr("Close Project"), this, &ProjectPage::closeProject);
}

/// A project that is missing keeps its place, since its disk may come back.
void ProjectPage::showRecent()
{
    listRecent();
    m_recentCheck.run([](const std::stop_token &) { return missingRecentProjects(); },
                      [this](const QStringList &missing) {
                          if (std::exchange(m_missing, missing) != missing)
                              listRecent();
                      });
}

void ProjectPage::listRecent()
{
    QStringList recent = recentProjects();
    std::ranges::stable_partition(recent, [this](const QString &path) { return !m_missing.contains(path); });
    m_welcome->showRecent(recent, m_missing);
    recent.removeAll(specPath());
    for (QAction *action : m_recentMenu->actions()) {
        m_recentMenu->removeAction(action);
        action->deleteLater(); // It may be the one that led here.
    }
    for (const QString &path : std::as_const(recent)) {
        const QString text = paths::abbreviated(path).replace('&', "&&");
        const bool isMissing = m_missing.contains(path);
        m_recentMenu
            ->addAction(isMissing ? tr("Not found: %1").arg(text) : text, this,
                        [this, path] { openProject(path); })
            ->setEnabled(!isMissing);
    }
    m_recentMenu->addSeparator();
    m_recentMenu->addAction(tr("Clear the List"), this, clearRecentProjects);
    m_recentMenu->menuAction()->setEnabled(!recent.isEmpty());
}

void ProjectPage::showProject()
{
    const bool isOpen = !specPath().isEmpty();
    banner()->hide();
    m_menuButton->setVisible(isOpen);
    m_offers->setVisible(isOpen && !m_offers->text().isEmpty());
    if (!isOpen)
        showRecent();
    m_views->setCurrentWidget(isOpen ? static_cast<QWidget *>(m_editor) : m_welcome);
    showTitle();
}

void ProjectPage::showTitle()
{
    const bool isOpen = !specPath().isEmpty();
    setTitle(isOpen ? loadedSpec().spec.project.name : tr("Welcome to Sortie"));
    setSubtitle(isOpen ? paths::abbreviated(QFileInfo(specPath()).path()) : QString());
}

} // namespace sortie::ui
