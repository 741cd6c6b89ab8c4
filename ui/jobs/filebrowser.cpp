#include "jobs/filebrowser.h"

#include "jobs/fetchto.h"
#include "platform/files.h"
#include "protocol/weights.h"
#include "support/localised.h"
#include "support/text.h"
#include "theme/icons.h"
#include "visit/visitactions.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"
#include "widgets/emptystate.h"

#include <QDateTime>
#include <QFileDialog>
#include <QHeaderView>
#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>
#include <QTreeWidget>

namespace sortie::ui {

using protocol::Entry;

static bool isImage(const Entry &entry)
{
    return QDir::match({"*.png", "*.jpg", "*.jpeg"}, toQt(entry.path));
}

static bool opensInResults(const Entry &entry)
{
    return entry.kind == Entry::Kind::File && (protocol::isWeightsFile(entry.path) || isImage(entry));
}

static void alignNumbers(QTreeWidgetItem *row)
{
    for (const int column : {1, 2})
        row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
}

FileBrowser::FileBrowser(std::shared_ptr<jobs::Context> context, QWidget *parent)
    : QWidget(parent), m_context(std::move(context)),
      m_up(makeIconButton("chevron-up", tr("Parent folder"), "filesUp")),
      m_path(new ElidedLabel(theme::Text::Muted)),
      m_open(makeButton(tr("Open in Results"), "filesOpen", "results")),
      m_save(makeButton(tr("Save As…"), "filesSave", "download")), m_banner(new Banner),
      m_view(new QTreeWidget), m_empty(new EmptyState("folder", {}, {})), m_stack(new QStackedWidget)
{
    styleAsTable(m_view);
    setNames(m_view, "fileList", tr("The job's files"));
    m_view->setHeaderLabels({tr("Name"), tr("Size"), tr("Modified")});
    alignNumbers(m_view->headerItem());
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_view->header()->resizeSection(2, 160);
    connect(m_view, &QTreeWidget::itemActivated, this, &FileBrowser::activate);
    connect(m_view, &QTreeWidget::currentItemChanged, this, &FileBrowser::showSelection);
    m_stack->addWidget(m_empty);
    m_stack->addWidget(m_view);
    setVBox(this, {makeToolbar(), m_banner, {Card::around(m_stack), 1}});
}

QLayout *FileBrowser::makeToolbar()
{
    QToolButton *refresh = makeIconButton("refresh", tr("Refresh"), "filesRefresh");
    connect(refresh, &QToolButton::clicked, this, [this] { openFolder(m_folder); });
    connect(m_up, &QToolButton::clicked, this, [this] { openFolder(parentOf(m_folder)); });
    connect(m_open, &QPushButton::clicked, this, &FileBrowser::activate);
    connect(m_save, &QPushButton::clicked, this, &FileBrowser::save);
    return makeHBox({m_up, refresh, {m_path, 1}, m_open, m_save, makeEditorButton()});
}

/// Its menu is the list's too. With nothing chosen, it is about the folder that is shown.
QWidget *FileBrowser::makeEditorButton()
{
    QToolButton *button =
        makeIconButton("editor", tr("Open in an editor, or copy the way there"), "filesEditor");
    auto *menu = new QMenu(button);
    menu->setObjectName("filesMenu");
    addVisitActions(menu, m_context, m_banner, [this] {
        core::Visit visit = core::Visit::of(m_job);
        visit.below = toQt(selected() ? pathOf(*selected()) : m_folder);
        visit.isFile = selected() && selected()->kind != Entry::Kind::Folder;
        return visit;
    });
    popUpOnClick(button, menu);
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_view, &QWidget::customContextMenuRequested, menu,
            [this, menu](const QPoint &point) { menu->popup(m_view->viewport()->mapToGlobal(point)); });
    return button;
}

void FileBrowser::setJob(const store::Job &job)
{
    const bool isAnother = job.id != m_job.id || job.status.folder != m_job.status.folder;
    m_job = job;
    if (!isAnother)
        return;
    m_folder.clear();
    m_banner->hide();
    if (isVisible())
        openFolder({});
}

void FileBrowser::showEvent(QShowEvent * /*event*/)
{
    openFolder(m_folder);
}

void FileBrowser::openFolder(const std::string &folder)
{
    m_folder = folder;
    m_view->clear();
    m_entries.clear();
    m_up->setEnabled(!m_folder.empty());
    m_path->setText(m_job.name() + '/' + toQt(m_folder));
    showSelection();
    m_stack->setCurrentWidget(m_empty);
    if (m_job.status.folder.empty()) {
        m_listing.cancel();
        return m_empty->setText(tr("No files"), tr("The job has no folder on its machine."));
    }
    m_empty->setText(tr("Reading the folder…"), {});
    m_listing.run([context = m_context, job = m_job, folder = m_folder](
                      std::stop_token stop) { return jobs::listWorkspace(*context, job, folder, stop); },
                  [this](const Result<protocol::Manifest> &listing) { showListing(listing); });
}

void FileBrowser::showListing(const Result<protocol::Manifest> &listing)
{
    if (!listing)
        return m_empty->setText(tr("The folder cannot be read"), localised(listing.error()));
    if (listing->empty())
        return m_empty->setText(tr("Nothing here"), m_job.isFinished()
                                                        ? tr("A finished job keeps the files that it wrote.")
                                                        : QString());
    m_entries = *listing;
    std::ranges::stable_partition(m_entries,
                                  [](const Entry &entry) { return entry.kind == Entry::Kind::Folder; });
    QList<QTreeWidgetItem *> items;
    for (const Entry &entry : m_entries) {
        const bool isFolder = entry.kind == Entry::Kind::Folder;
        auto *item =
            new QTreeWidgetItem({toQt(entry.path), isFolder ? QString() : localBytes(entry.size),
                                 QDateTime::fromSecsSinceEpoch(entry.modified).toString("yyyy-MM-dd HH:mm")});
        item->setIcon(0, theme::icon(isFolder                ? "folder"
                                     : isImage(entry)        ? "image"
                                     : opensInResults(entry) ? "results"
                                                             : "file",
                                     opensInResults(entry) ? theme::Color::Accent : theme::Color::Muted));
        alignNumbers(item);
        items.append(item);
    }
    m_view->addTopLevelItems(items);
    m_stack->setCurrentWidget(m_view);
}

const Entry *FileBrowser::selected() const
{
    const auto row = std::size_t(m_view->currentIndex().row());
    return row < m_entries.size() ? &m_entries[row] : nullptr;
}

std::string FileBrowser::pathOf(const Entry &entry) const
{
    return m_folder.empty() ? entry.path : m_folder + "/" + entry.path;
}

void FileBrowser::showSelection()
{
    m_open->setEnabled(selected() && opensInResults(*selected()));
    m_save->setEnabled(selected() != nullptr);
}

void FileBrowser::activate()
{
    if (const Entry *entry = selected(); entry && entry->kind == Entry::Kind::Folder)
        openFolder(pathOf(*entry));
    else if (entry)
        opensInResults(*entry) ? fetchSelected({}) : save();
}

void FileBrowser::save()
{
    const QString destination =
        selected()->kind == Entry::Kind::Folder
            ? QFileDialog::getExistingDirectory(this, tr("Save in Folder"), QDir::homePath())
            : QFileDialog::getSaveFileName(this, tr("Save As"),
                                           QDir::home().filePath(toQt(selected()->path)));
    if (!destination.isEmpty() && selected())
        fetchSelected(destination);
}

void FileBrowser::fetchSelected(const QString &copyTo)
{
    const auto showState = [this](Banner::Severity severity, const QString &text) {
        m_banner->showMessage(severity, text);
        m_banner->setAction(tr("Cancel"), [this] {
            m_fetching.cancel();
            m_banner->hide();
        });
    };
    const auto showProgress = [showState, name = toQt(selected()->path)](std::uint64_t done,
                                                                         std::uint64_t total) {
        showState(Banner::Severity::Info,
                  tr("Fetching %1: %2 of %3").arg(name, localBytes(done), localBytes(total)));
    };
    showProgress(0, selected()->size);
    m_fetching.runReporting(
        [context = m_context, job = m_job, path = pathOf(*selected()), copyTo,
         isFolder = selected()->kind == Entry::Kind::Folder, showProgress,
         showState](std::stop_token stop, const Background::Post &post) -> Result<QString> {
            const link::Transfer transfer{
                stop,
                [&](std::uint64_t done, std::uint64_t total) { post([=] { showProgress(done, total); }); },
                [&](const Error &error) {
                    post([=] { showState(Banner::Severity::Warning, error.message); });
                }};
            if (isFolder) {
                SORTIE_TRY(jobs::fetchPathTo(*context, job, path, copyTo, transfer));
                return copyTo + '/' + toQt(path);
            }
            SORTIE_LET(fetched, jobs::fetchFile(*context, job, path, transfer));
            if (copyTo.isEmpty())
                return fetched;
            SORTIE_TRY(copyFile(fetched.toStdString(), copyTo.toStdString()));
            return copyTo;
        },
        [this, copyTo](const Result<QString> &fetched) {
            if (!fetched)
                return m_banner->showError(fetched.error());
            if (!copyTo.isEmpty())
                return m_banner->showMessage(Banner::Severity::Success, tr("Saved as %1").arg(*fetched));
            m_banner->hide();
            emit openInResults(*fetched);
        });
}

} // namespace sortie::ui
