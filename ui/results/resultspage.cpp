#include "results/resultspage.h"

#include "results/accuracyview.h"
#include "results/bucketdialog.h"
#include "results/datasetbar.h"
#include "results/dropzone.h"
#include "results/exportbar.h"
#include "results/exportbutton.h"
#include "results/filterpanel.h"
#include "results/galleryview.h"
#include "results/imagesources.h"
#include "results/imagesview.h"
#include "results/resultsmessages.h"
#include "results/servepanel.h"
#include "results/statesaver.h"
#include "results/welcomeview.h"
#include "support/filenames.h"
#include "support/paths.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"

#include <QClipboard>
#include <QDropEvent>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QShortcut>
#include <QTabBar>
#include <QToolButton>

namespace sortie::ui {

namespace {
enum Tab { ImagesTab, AccuracyTab, VersionsTab };
}

ResultsPage::ResultsPage(QWidget *parent)
    : Page(tr("Results"), parent), m_session(new ModelSession(this)),
      m_sources(new ImageSources(m_session, this)), m_memory(new StateSaver(m_session, m_sources)),
      m_messages(new ResultsMessages(m_session, banner())), m_images(new ImagesView(m_session)),
      m_accuracy(new AccuracyView(m_session)), m_tabs(new QTabBar),
      m_queueProgress(new ActivityBar("queueProgress")), m_exportBar(new ExportBar(m_session, banner())),
      m_body(new QStackedWidget), m_dropHighlight(DropZone::highlightOn(this))
{
    setObjectName("resultsPage");
    setAcceptDrops(true);
    makeHeader();
    auto *welcome = new WelcomeView;
    connect(welcome, &WelcomeView::weightsWanted, this, [this] { chooseWeights(0); });
    connect(welcome, &WelcomeView::bucketWanted, this, [this] { openBucket(0, {}); });
    connect(welcome, &WelcomeView::exampleWanted, this, &ResultsPage::openExample);
    m_body->addWidget(new DropZone(welcome));
    m_body->addWidget(makeWorkspace());
    m_gallery = new GalleryView;
    connect(m_gallery, &GalleryView::closed, this, &ResultsPage::closeGallery);
    m_body->addWidget(m_gallery);
    setBody(withServing(m_body));
    connectSources();
    connect(new QShortcut(QKeySequence::Paste, this), &QShortcut::activated, this, [this] {
        if (const QMimeData *copied = QGuiApplication::clipboard()->mimeData())
            receive(*copied, 0);
    });
    showState();
}

void ResultsPage::makeHeader()
{
    QPushButton *weights = makeButton(tr("Weights…"), "openWeights", "folder");
    weights->setToolTip(tr("Open another checkpoint in place of this one"));
    QToolButton *bucket = makeIconButton("cloud", tr("Open weights from a bucket"), "openBucket");
    connect(bucket, &QToolButton::clicked, this, [this] { openBucket(0, {}); });
    // With no text, so that a progress bar has room in a window 1280 wide.
    m_compare = makeIconButton("side-by-side", tr("Compare with a second checkpoint"), "compareWeights");
    QPushButton *add = makeButton(tr("Add"), "addImages", "image");
    add->setMenu(new QMenu(add));
    add->menu()->addAction(tr("Images or Labels…"), this, &ResultsPage::chooseImages);
    add->menu()->addAction(tr("Folder…"), this, [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, tr("Add a folder of images"));
            !folder.isEmpty())
            addImages({folder});
    });
    auto *exports = new ExportButton;
    m_export = exports;
    m_serve = makeButton(tr("Serve"), "serveModel", "serve");
    m_serve->setToolTip(
        tr("Put this model behind HTTP on this computer, with the thresholds that are set now"));
    addHeaderWidget(m_queueProgress);
    addHeaderWidget(m_exportBar);
    addTitleWidget(m_tabs);
    m_workspaceButtons = {weights, bucket, m_compare, add, m_export, m_serve};
    for (QWidget *button : std::as_const(m_workspaceButtons))
        addHeaderWidget(button);
    connect(weights, &QPushButton::clicked, this, [this] { chooseWeights(0); });
    connect(m_compare, &QAbstractButton::clicked, this, [this] { chooseWeights(1); });
    connect(exports, &ExportButton::chosen, this, &ResultsPage::exportTo);
}

QWidget *ResultsPage::makeWorkspace()
{
    setNames(m_tabs, "resultsTabs", tr("View"));
    m_tabs->setUsesScrollButtons(false);
    m_tabs->addTab(tr("Images"));
    m_tabs->addTab(tr("Accuracy"));
    auto *views = new QStackedWidget;
    views->addWidget(m_images);
    views->addWidget(m_accuracy);

    connect(m_tabs, &QTabBar::currentChanged, this, [this, views](int tab) {
        views->setCurrentIndex(tab == AccuracyTab ? 1 : 0);
        showState();
    });

    connect(m_images, &ImagesView::weightsWanted, this, [this] { chooseWeights(0); });
    connect(m_images, &ImagesView::imagesWanted, this, &ResultsPage::chooseImages);
    connect(m_accuracy, &AccuracyView::warned, m_messages, &ResultsMessages::showWarnings);
    connect(m_accuracy, &AccuracyView::confidenceChosen, this, [this](double confidence) {
        m_images->filterPanel()->setConfidence(confidence);
        m_images->filterPanel()->setShowsTruth(true);
        m_tabs->setCurrentIndex(ImagesTab);
    });
    connect(m_exportBar, &ExportBar::warned, m_messages, &ResultsMessages::showWarnings);
    connect(m_queueProgress, &ActivityBar::clicked, this, [this] {
        if (m_sources->isListing() && !m_sources->isReloading())
            m_sources->cancel();
        else
            m_session->setPaused(!m_session->isPaused());
    });
    connect(m_images, &ImagesView::cutChanged, m_messages, &ResultsMessages::showCutWarning);

    return makeWidget(makeVBox({new DatasetBar(m_sources), {views, 1}}, theme::space::small));
}

QWidget *ResultsPage::withServing(QWidget *body)
{
    auto *panel = new ServePanel;
    connect(panel, &ServePanel::failed, banner(), &Banner::showError);
    connect(m_serve, &QPushButton::clicked, this, [this, panel] {
        const ResultFilter filter = m_images->filterPanel()->filter();
        if (const auto &model = m_session->model(m_images->activeLane()))
            panel->serve(*model, filter.confidence, filter.iou.value_or(model->info.defaultIou));
    });
    return makeWidget(makeVBox({panel, {body, 1}}, theme::space::medium));
}

void ResultsPage::addVersions(QWidget *view, QWidget *button)
{
    m_versions = view;
    m_versionsButton = button;
    m_body->addWidget(view);
    addHeaderWidget(button);
    m_tabs->addTab(tr("Versions"));
    showState();
}

void ResultsPage::showVersions()
{
    banner()->hide(); // It speaks of the weights that are open, not of these.
    m_tabs->setCurrentIndex(VersionsTab);
}

void ResultsPage::leaveVersions()
{
    if (m_tabs->currentIndex() == VersionsTab)
        m_tabs->setCurrentIndex(ImagesTab);
}

void ResultsPage::connectSources()
{
    connect(m_session, &ModelSession::loadingChanged, this, &ResultsPage::showState);
    connect(m_session, &ModelSession::progressChanged, this, &ResultsPage::showState);
    connect(m_sources, &ImageSources::listingChanged, this, &ResultsPage::showState);
    connect(m_sources, &ImageSources::warned, m_messages, &ResultsMessages::showListingWarnings);
    connect(m_sources, &ImageSources::failed, m_messages, &ResultsMessages::showListingFailure);
    connect(new QShortcut(Qt::Key_F5, this), &QShortcut::activated, m_sources, &ImageSources::reload);
    connect(m_memory, &StateSaver::changed, this, &ResultsPage::memoryChanged);
}

bool ResultsPage::event(QEvent *event)
{
    // Whoever comes back may have been correcting labels.
    if (event->type() == QEvent::Show || (event->type() == QEvent::WindowActivate && isVisible()))
        m_sources->reload();
    return Page::event(event);
}

static QString exampleFolder()
{
    return paths::cache() + "/example-" + QCoreApplication::applicationVersion();
}

static bool isInBucket(const QString &path)
{
    return path.startsWith("s3://");
}

void ResultsPage::openBucket(int lane, const QString &address)
{
    auto *dialog = new BucketDialog(address, this);
    connect(dialog, &BucketDialog::fetched, this, [this, lane](const QString &path) { load(lane, path); });
    dialog->showModally();
}

void ResultsPage::load(int lane, const QString &path)
{
    if (isInBucket(path))
        return openBucket(lane, path);
    closeGallery();
    banner()->hide();
    // The example's labels would count against any other model.
    if (lane == 0 && !path.startsWith(exampleFolder()))
        m_sources->removeBelow(exampleFolder());
    m_session->load(lane, {bytesOfPath(absolutePathOf(path))});
}

void ResultsPage::openWeights(const QString &path)
{
    load(0, path);
}

void ResultsPage::compareWith(const QString &path)
{
    load(m_session->isInUse(0) ? 1 : 0, path);
}

void ResultsPage::addImages(const QStringList &paths)
{
    closeGallery();
    m_sources->add(paths);
}

void ResultsPage::replaceImages(const std::function<QStringList(std::stop_token)> &find)
{
    m_sources->replaceWith(find);
}

void ResultsPage::setRunNamer(const std::function<QString(const QString &)> &namer)
{
    m_session->setRunNamer(namer);
}

ResultsMemory ResultsPage::memory() const
{
    return m_memory->memory();
}

void ResultsPage::restore(const ResultsMemory &memory)
{
    m_memory->restore(memory);
}

void ResultsPage::showGallery(const QString &title, const QStringList &paths)
{
    banner()->hide();
    m_gallery->setImages(title, paths);
    leaveVersions();
    showState();
}

void ResultsPage::closeGallery()
{
    m_gallery->setImages({}, {});
    leaveVersions();
    showState();
}

void ResultsPage::openFiles(const QStringList &paths, int lane)
{
    QStringList weights;
    QStringList others;
    for (const QString &path : paths)
        (models::isWeightsName(path) || isInBucket(path) ? weights : others).append(path);
    banner()->hide();
    if (!weights.isEmpty()) {
        others.removeAll(
            QFileInfo(weights[0]).dir().filePath("config.yaml")); // Detectron2's; the worker finds it.
        load(weights.size() > 1 ? 0 : lane, weights[0]);
    }
    if (weights.size() > 1)
        load(1, weights[1]);
    if (weights.size() > laneCount)
        m_messages->showWarnings(
            {tr("Two checkpoints can be open at a time, so only the first two were opened.")});
    if (!others.isEmpty())
        addImages(others);
}

void ResultsPage::openExample()
{
    const QString folder = exampleFolder();
    if (const Result<void> unpacked = paths::unpackResources(":/example", folder); !unpacked)
        return banner()->showError(unpacked.error());
    m_images->filterPanel()->setShowsTruth(false); // The classes' own colours make a better first sight.
    openFiles({folder + "/shapes-tiny.pt", folder + "/images"});
}

void ResultsPage::exportTo(const models::ExportTargets &targets)
{
    const int lane = m_images->activeLane();
    if (m_session->model(lane))
        m_exportBar->start({targets, *m_session->model(lane), lane, m_images->filterPanel()->filter(),
                            m_session->entries()});
}

QString ResultsPage::weightsPath(int lane) const
{
    return m_session->model(lane) ? m_session->model(lane)->path() : QString();
}

models::Marks ResultsPage::shownMarks(int lane) const
{
    return m_images->marks(lane);
}

bool ResultsPage::isEmpty() const
{
    return !m_session->model(0) && m_session->entries().isEmpty() && m_gallery->isEmpty() && !isBusy();
}

bool ResultsPage::isBusy() const
{
    return m_sources->isListing() || m_exportBar->isRunning() || m_session->isWorking();
}

void ResultsPage::chooseWeights(int lane)
{
    const QString filter = tr("Checkpoints (%1);;All files (*)").arg(models::weightsPatterns().join(' '));
    const QString start =
        weightsPath().startsWith(exampleFolder()) ? QString() : weightsPath().section('/', 0, -2);
    const QString path = QFileDialog::getOpenFileName(this, tr("Open weights"), start, filter);
    if (!path.isEmpty())
        load(lane, path);
}

void ResultsPage::chooseImages()
{
    const QString filter = tr("Images (%1);;Labels (*.json *.yaml *.yml *.txt);;All files (*)")
                               .arg(models::imagePatterns().join(' '));
    if (const QStringList paths = QFileDialog::getOpenFileNames(this, tr("Add images"), {}, filter);
        !paths.isEmpty())
        addImages(paths);
}

void ResultsPage::receive(const QMimeData &data, int lane)
{
    closeGallery();
    if (const QStringList files = filesIn(data); !files.isEmpty())
        return openFiles(files, lane);
    if (const QString text = data.text().trimmed(); isInBucket(text))
        return load(lane, text);
    if (const QByteArray bytes = imageIn(data); !bytes.isEmpty())
        m_session->addImages({{tr("pasted-%1.png").arg(++m_pastedCount), bytes}});
    else
        banner()->showMessage(Banner::Severity::Info, tr("That is not an image or a file on this computer."));
}

void ResultsPage::dragEnterEvent(QDragEnterEvent *event)
{
    if (filesIn(*event->mimeData()).isEmpty() && !event->mimeData()->hasImage())
        return;
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_dropHighlight->setGeometry({m_body->mapTo(this, QPoint()), m_body->size()});
    m_dropHighlight->raise();
    m_dropHighlight->show();
}

void ResultsPage::dragLeaveEvent(QDragLeaveEvent * /*event*/)
{
    m_dropHighlight->hide();
}

void ResultsPage::dropEvent(QDropEvent *event)
{
    m_dropHighlight->hide();
    event->setDropAction(Qt::CopyAction); // After a move, the source would delete the files.
    event->accept();
    receive(*event->mimeData(), m_images->laneAt(mapToGlobal(event->position().toPoint())));
}

void ResultsPage::showState()
{
    const qsizetype total = m_session->entries().size();
    const bool hasModel = m_session->model(0).has_value();
    const bool isInUse = m_gallery->isEmpty() && (hasModel || total > 0 || isBusy());
    if (m_tabs->isTabVisible(AccuracyTab) != isInUse) {
        if (m_tabs->currentIndex() == AccuracyTab)
            m_tabs->setCurrentIndex(ImagesTab);
        m_tabs->setTabVisible(AccuracyTab, isInUse);
        m_tabs->updateGeometry();
    }
    const bool showsVersions = m_tabs->currentIndex() == VersionsTab;
    m_tabs->setVisible(isInUse || m_versions != nullptr);
    m_body->setCurrentWidget(showsVersions           ? m_versions
                             : !m_gallery->isEmpty() ? m_gallery
                                                     : m_body->widget(isInUse ? 1 : 0));
    for (QWidget *button : std::as_const(m_workspaceButtons))
        button->setVisible(isInUse && !showsVersions);
    if (m_versionsButton)
        m_versionsButton->setVisible(showsVersions);
    m_compare->setEnabled(hasModel);
    m_serve->setEnabled(hasModel);
    m_export->setEnabled(hasModel && total > 0 && !m_exportBar->isRunning());

    if (m_sources->isListing() && !m_sources->isReloading())
        m_queueProgress->showProgress(tr("Listing…"), 0, 0);
    else if (m_session->isDone() || m_session->isHeld())
        m_queueProgress->hide();
    else if (m_session->isPaused())
        m_queueProgress->showProgress(tr("Stopped at"), m_session->doneCount(), total, tr("Resume"));
    else
        m_queueProgress->showProgress(tr("Image"), m_session->doneCount(), total, tr("Stop"));
}

} // namespace sortie::ui
