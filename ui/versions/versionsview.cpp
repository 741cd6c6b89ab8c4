#include "versions/versionsview.h"

#include "base/textutil.h"
#include "jobs/highlights.h"
#include "jobs/registration.h"
#include "models/image.h"
#include "support/localised.h"
#include "support/paths.h"
#include "support/text.h"
#include "versions/comparisontable.h"
#include "versions/files.h"
#include "versions/registry.h"
#include "versions/tagsdialog.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/dialog.h"
#include "widgets/elidedlabel.h"
#include "widgets/emptystate.h"
#include "workflows/tracking/storework.h"

#include <QDesktopServices>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QToolButton>

namespace sortie::ui {

using versions::Version;
using Kind = VersionEntry::Kind;
using Severity = Banner::Severity;
using Step = std::function<Result<void>(const Version &, const std::stop_token &)>;

/// On a thread of its own, so that a second export or deletion does not cancel the first.
static void forEachVersion(QObject *owner, const QList<Version> &chosen, const Step &step,
                           const std::function<void(const Result<void> &)> &done)
{
    auto *background = new Background(owner);
    background->run(
        [chosen, step](std::stop_token stop) -> Result<void> {
            for (const Version &version : chosen)
                SORTIE_TRY(step(version, stop));
            return {};
        },
        [background, done](const Result<void> &result) {
            background->deleteLater();
            done(result);
        });
}

VersionsView::VersionsView(core::Tracker &tracker, Banner *messages)
    : m_tracker(tracker), m_messages(messages), m_list(new VersionList(tracker)),
      m_name(new ElidedLabel(theme::Text::Heading)), m_facts(new ElidedLabel(theme::Text::Caption)),
      m_add(makeButton(tr("Add Weights…"), "addVersion", "plus")),
      m_open(makeButton(tr("Open"), "openVersion", "results")),
      m_tag(makeButton(tr("Tag…"), "tagVersion", "offers")),
      m_job(makeButton(tr("Show Job"), "showUnmadeJob", "jobs")),
      m_deploy(makePrimaryButton(tr("Deploy…"), "deployVersion", "serve")),
      m_reason(makePinnedBanner("noVersionReason")), m_table(new ComparisonTable)
{
    setObjectName("versionsView");
    setAcceptDrops(true);
    m_add->setToolTip(tr("Make a version of weights from elsewhere"));
    m_open->setToolTip(tr("Try its weights on images"));
    Card *listCard = Card::around(m_list);
    listCard->setFixedWidth(400);
    addWidget(makeEmptyState());
    addWidget(makeWidget(makeHBox({listCard, {makeDetail(), 1}}, theme::space::medium)));

    connect(m_list, &VersionList::changed, this, &VersionsView::showSelection);
    connect(m_list, &QTreeWidget::itemActivated, this, [this] {
        if (m_open->isVisible())
            m_open->click();
    });
    connect(m_add, &QPushButton::clicked, this, [this] { addWeights({}); });
    connect(m_open, &QPushButton::clicked, this,
            [this] { emit openRequested(selectedWeights(), selectedId()); });
    connect(m_deploy, &QPushButton::clicked, this, [this] { emit deployRequested(selectedId()); });
    connect(m_job, &QPushButton::clicked, this, [this] { emit jobRequested(selectedId()); });
    connect(m_tag, &QPushButton::clicked, this, [this] {
        (new TagsDialog(m_tracker.context(), selectedVersions().value(0), this))->showModally();
    });
    connect(&tracker, &core::Tracker::jobChanged, this, [this](const QString &id) {
        if (isVisible() && id == selectedId())
            showSelection();
    });
    showSelection();
}

QWidget *VersionsView::addButton() const
{
    return m_add;
}

QWidget *VersionsView::makeEmptyState()
{
    auto *empty = new EmptyState(
        "results", tr("No versions yet"),
        tr("A job that succeeds, and passes its test step if it has one, becomes a version of its project's model. Compare versions here, and deploy them."));
    QPushButton *add = makeButton(tr("Add Weights from Elsewhere…"), "addFirstVersion", "plus");
    connect(add, &QPushButton::clicked, this, [this] { addWeights({}); });
    empty->addButton(add);
    return empty;
}

QWidget *VersionsView::makeDetail()
{
    m_tableCard = Card::around(m_table);
    return makeWidget(makeVBox({makeSummary(), m_reason, {m_tableCard, 1}, Stretch()}, theme::space::medium));
}

QWidget *VersionsView::makeSummary()
{
    m_name->setObjectName("versionName");
    m_more = makeMoreButton();
    QLayout *titles = makeVBox({m_name, m_facts}, 0);
    auto *summary = new Card(theme::space::medium);
    summary->column()->addLayout(makeHBox({{titles, 1}, m_open, m_job, m_tag, m_deploy, m_more}));
    return summary;
}

QWidget *VersionsView::makeMoreButton()
{
    QToolButton *button = makeIconButton("more", tr("More"), "versionMore");
    auto *menu = new QMenu(button);
    menu->addAction(tr("Export…"), this, [this] {
        if (const QString folder =
                QFileDialog::getExistingDirectory(this, tr("Export to a new folder inside"));
            !folder.isEmpty())
            exportTo(folder);
    });
    m_showFiles = menu->addAction(tr("Show Files"), this, [this] {
        QDesktopServices::openUrl(QUrl::fromLocalFile(selectedVersions().value(0).filesFolder()));
    });
    m_showJob = menu->addAction(tr("Show Job"), this, [this] { emit jobRequested(selectedId()); });
    menu->addSeparator();
    QAction *removal =
        menu->addAction(tr("Delete…"), QKeySequence::Delete, this, &VersionsView::confirmRemoval);
    removal->setObjectName("deleteVersion");
    removal->setShortcutContext(Qt::WidgetShortcut);
    m_list->addAction(removal);
    popUpOnClick(button, menu);
    return button;
}

QList<Version> VersionsView::selectedVersions() const
{
    QList<Version> found;
    for (const VersionEntry &entry : m_list->selected()) {
        if (entry.kind == Kind::Version)
            found.append(entry.version);
    }
    return found;
}

/// That of the one whose buttons show: a version goes before a job that made none.
QString VersionsView::selectedId() const
{
    return selectedVersions().value(0, m_list->selected().value(0).version).id;
}

/// Empty where there is no one file that the viewer could open.
QString VersionsView::selectedWeights() const
{
    const QList<Version> shown = selectedVersions();
    QString weights;
    if (shown.isEmpty() && !selectedId().isEmpty())
        weights = jobs::bestWeights(selectedId());
    else if (shown.size() == 1 && shown.first().model() == shown.first().weights)
        weights = shown.first().filesFolder() + '/' + shown.first().weights;
    return QDir::match(models::weightsPatterns(), QFileInfo(weights).fileName()) ? weights : QString();
}

void VersionsView::showSelection()
{
    setCurrentIndex(m_list->entries().isEmpty() ? 0 : 1);
    const QList<VersionEntry> selected = m_list->selected();
    const QList<Version> shown = selectedVersions();
    const bool isOne = shown.size() == 1;
    const bool isUnmade = shown.isEmpty() && !selected.isEmpty();
    m_open->setVisible(!selectedWeights().isEmpty());
    m_tag->setVisible(isOne);
    m_deploy->setVisible(isOne);
    m_job->setVisible(isUnmade);
    m_more->setVisible(!shown.isEmpty());
    m_showFiles->setEnabled(isOne);
    m_showJob->setEnabled(isOne && m_tracker.find(selectedId()));
    m_tableCard->setVisible(!shown.isEmpty());
    m_reason->hide();
    isUnmade ? showUnmade(selected.first()) : showMade(shown);
}

void VersionsView::showMade(const QList<Version> &shown)
{
    if (shown.size() == 1) {
        m_name->setText(shown.first().name());
        m_facts->setText(tr("Ctrl+click another to compare"));
    } else if (shown.isEmpty()) {
        m_name->setText(tr("No version selected"));
        m_facts->setText(tr("Choose one from the list, or several with Ctrl to compare them."));
    } else {
        m_name->setText(tr("Comparing %1 versions").arg(shown.size()));
        m_facts->setText(tr("What they have in common is grey."));
    }
    m_table->showVersions(shown);
}

void VersionsView::showUnmade(const VersionEntry &entry)
{
    const core::TrackedJob *job = m_tracker.find(entry.version.id);
    if (!job)
        return;
    m_name->setText(tr("No version was made"));
    m_facts->setText(tr("Job %1 of %2").arg(job->id, job->name()));
    if (entry.kind == Kind::TestFailed)
        return m_reason->showMessage(Severity::Error, job->status.message,
                                     toQt(lastLines(job->status.detail, 8)));
    if (job->transfer == core::TrackedJob::Transfer::Download)
        return m_reason->showMessage(Severity::Info,
                                     tr("Its outputs are being downloaded: %1 of %2.")
                                         .arg(localBytes(job->bytesDone), localBytes(job->bytesTotal)));
    const QString waiting = tr("The version is made when its outputs, which come to %1, are downloaded.")
                                .arg(localBytes(job->status.outputBytes));
    m_reason->showMessage(job->problem ? Severity::Warning : Severity::Info,
                          job->problem ? localised(*job->problem) + ' ' + waiting : waiting);
    m_reason->setAction(tr("Download"), [this, id = job->id] { m_tracker.retry(id); });
}

void VersionsView::addWeights(const QString &path)
{
    QList<AddWeightsDialog::Project> projects;
    if (!m_openProject.name.isEmpty())
        projects.append(m_openProject);
    for (const VersionEntry &entry : m_list->selected() + m_list->entries()) {
        if (entry.kind == Kind::Version)
            projects.append({entry.version.project, entry.version.specPath});
    }
    auto *dialog = new AddWeightsDialog(m_tracker.context(), projects, path, this);
    connect(dialog, &AddWeightsDialog::added, m_list, &VersionList::select);
    dialog->showModally();
}

void VersionsView::exportTo(const QString &folder)
{
    const QList<Version> chosen = selectedVersions();
    const QString place = chosen.size() == 1 ? folder + '/' + versions::exportName(chosen.first()) : folder;
    m_messages->showMessage(Severity::Info, tr("Exporting to %1…").arg(paths::abbreviated(place)));
    forEachVersion(
        this, chosen,
        [folder](const Version &version, const std::stop_token &stop) {
            return versions::exportTo(version, folder + '/' + versions::exportName(version), stop);
        },
        [this, place](const Result<void> &exported) {
            if (!exported)
                return m_messages->showError(exported.error());
            m_messages->showMessage(Severity::Success, tr("Exported to %1.").arg(paths::abbreviated(place)));
            m_messages->setAction(tr("Show Folder"),
                                  [place] { QDesktopServices::openUrl(QUrl::fromLocalFile(place)); });
        });
}

void VersionsView::confirmRemoval()
{
    const QList<Version> chosen = selectedVersions();
    if (chosen.isEmpty() ||
        !askToConfirm(
            this,
            chosen.size() == 1 ? tr("Delete %1?").arg(chosen.first().name())
                               : tr("Delete %1 versions?").arg(chosen.size()),
            tr("A version's files and facts are deleted from this computer. Its job stays, and a deployment of it runs on."),
            tr("Delete")))
        return;
    forEachVersion(
        this, chosen,
        [context = m_tracker.context()](const Version &version, const std::stop_token &stop) {
            return core::withStore(context, versions::remove, version)(stop);
        },
        [this](const Result<void> &removed) {
            if (!removed)
                m_messages->showError(removed.error());
        });
}

/// Jobs whose outputs came but whose version did not, as when the disk was full or Sortie quit in between.
void VersionsView::registerLeftOvers()
{
    if (m_registering.isRunning())
        return;

    QList<store::Job> left;
    for (const store::Job &job : m_tracker.jobs()) {
        if (job.hasOutputs && jobs::mayMakeVersion(job) && !m_tracker.modelVersions().contains(job.id) &&
            !m_triedJobs.contains(job.id)) {
            left.prepend(job);
            m_triedJobs.insert(job.id);
        }
    }
    m_registering.run(
        [context = m_tracker.context(), left](std::stop_token stop) {
            QString problem;
            for (const store::Job &job : left) {
                if (const Result<void> made = jobs::registerVersion(*context, job, stop); !made)
                    problem = tr("Job %1 has no version yet.").arg(job.id) + ' ' + localised(made.error());
            }
            return problem;
        },
        [this](const QString &problem) {
            if (!problem.isEmpty())
                m_messages->showMessage(Severity::Warning, problem);
        });
}

void VersionsView::showEvent(QShowEvent * /*event*/)
{
    registerLeftOvers();
    showSelection();
}

void VersionsView::dragEnterEvent(QDragEnterEvent *event)
{
    if (!event->mimeData()->urls().value(0).isLocalFile())
        return;
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void VersionsView::dropEvent(QDropEvent *event)
{
    event->setDropAction(Qt::CopyAction); // After a move, the source would delete the file.
    event->accept();
    addWeights(event->mimeData()->urls().value(0).toLocalFile());
}

} // namespace sortie::ui
