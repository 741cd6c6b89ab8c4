#pragma once

#include "spec/load.h"
#include "support/background.h"
#include "widgets/page.h"

class QMenu;
class QPushButton;
class QStackedWidget;

namespace sortie::ui {

class SpecDocument;
class SpecEditor;
class Welcome;

/// The welcome while no project is open, and then the editor of its spec.
class ProjectPage : public Page {
    Q_OBJECT

public:
    explicit ProjectPage(QWidget *parent = nullptr);
    ~ProjectPage() override;

    /// On a failure, the page's banner says why and the project that was open stays open.
    bool openProject(const QString &folderOrSpecPath);
    /// Asks for a folder and opens it.
    void chooseProject();
    /// Never asks: unsaved edits come back when the project is next opened, as they do after quitting.
    void closeProject();

    /// Empty while no project is open.
    [[nodiscard]] QString specPath() const;
    /// The text in the editor, as read. It lags a moment behind typing; after save() it is what the file
    /// says.
    [[nodiscard]] const spec::LoadedSpec &loadedSpec() const;
    /// Writes unsaved edits. It fails where another program has changed the file meanwhile.
    Result<void> save();
    /// Adds an entry to io.inputs, as a step that can be undone, and saves.
    Result<void> addInput(const QString &from, const QString &to);
    /// Changes the spec's text, as a step that can be undone, and saves.
    Result<void> editSpec(const std::function<Result<QString>(const QString &)> &edit);

    /// Such as "12 offers match, from $0.35/h". Empty hides the button that shows it.
    void setOfferSummary(const QString &summary);

signals:
    /// A project was opened or closed.
    void projectChanged();
    /// loadedSpec() has changed, through an edit or another project.
    void specChanged();
    void exampleRequested();
    void newProjectRequested();
    /// The folder was opened, and has no spec.
    void setUpRequested(const QString &folder);
    void importRequested();
    void offersRequested();

private:
    void fillMenu(QMenu *menu);
    void showRecent();
    void listRecent();
    void showProject();
    void showTitle();

    SpecDocument *m_document;
    QStackedWidget *m_views;
    Welcome *m_welcome;
    SpecEditor *m_editor = nullptr; ///< Made for the first project, to keep the start quick.
    QPushButton *m_offers;
    QPushButton *m_menuButton;
    QMenu *m_recentMenu;
    QStringList m_missing; ///< Of the recent projects, when they were last looked for.
    Background m_recentCheck;
};

} // namespace sortie::ui
