#include "results/bucketdialog.h"

#include "jobs/buckets.h"
#include "protocol/weights.h"
#include "support/localised.h"
#include "support/paths.h"
#include "support/settings.h"
#include "support/text.h"
#include "theme/icons.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/emptystate.h"

#include <QDateTime>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QStackedWidget>
#include <QToolButton>
#include <QTreeWidget>

namespace sortie::ui {

static const QString allBuckets = QStringLiteral("s3://");
static const QString lastFolderSetting = QStringLiteral("results/bucketFolder");
static constexpr int addressRole = Qt::UserRole;
static constexpr int mostRows = 5000;

static QString folderAbove(const QString &address)
{
    return address.left(std::max(allBuckets.size(), address.lastIndexOf('/', -2) + 1));
}

static void alignNumbers(QTreeWidgetItem *row)
{
    for (const int column : {1, 2})
        row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
}

BucketDialog::BucketDialog(const QString &address, QWidget *parent)
    : Dialog(tr("Open weights from a bucket"), tr("Open"), parent), m_address(new QLineEdit),
      m_up(makeIconButton("chevron-up", tr("Parent folder"), "bucketUp")), m_view(new QTreeWidget),
      m_note(new EmptyState("bucket", {}, {})), m_stack(new QStackedWidget),
      m_progressText(makeLabel({}, theme::Text::Muted)), m_progress(new QProgressBar)
{
    setObjectName("bucketDialog");
    resize(720, 520);
    addItems(column(), {makeAddressRow(), {makeListing(), 1}, makeProgress()});
    m_address->setFocus();
    if (address.isEmpty()) {
        browse(QSettings(paths::settingsFile(), QSettings::IniFormat)
                   .value(lastFolderSetting, allBuckets)
                   .toString());
        return;
    }
    m_address->setText(address);
    go(typedAddress());
}

QLayout *BucketDialog::makeAddressRow()
{
    setNames(m_address, "bucketAddress", tr("Address"));
    m_address->setPlaceholderText("s3://BUCKET/PATH");
    connect(m_address, &QLineEdit::textEdited, this, [this] {
        m_view->setCurrentItem(nullptr);
        updateControls();
    });
    connect(m_up, &QToolButton::clicked, this, [this] { browse(folderAbove(m_folder)); });
    return makeHBox({m_up, {m_address, 1}});
}

QWidget *BucketDialog::makeListing()
{
    styleAsTable(m_view);
    setNames(m_view, "bucketList", tr("Buckets, folders and files"));
    m_view->setHeaderLabels({tr("Name"), tr("Size"), tr("Modified")});
    alignNumbers(m_view->headerItem());
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_view->header()->resizeSection(2, 160);
    connect(m_view, &QTreeWidget::itemDoubleClicked, this, &BucketDialog::accept, Qt::QueuedConnection);
    connect(m_view, &QTreeWidget::currentItemChanged, this, &BucketDialog::updateControls);
    m_stack->addWidget(m_note);
    m_stack->addWidget(m_view);
    return Card::around(m_stack);
}

QWidget *BucketDialog::makeProgress()
{
    m_progress->setAccessibleName(tr("Download"));
    m_progress->setTextVisible(false);
    m_progress->setFixedHeight(6);
    m_progressRow = makeWidget(makeHBox({{m_progress, 1}, m_progressText}, theme::space::medium));
    return m_progressRow;
}

QString BucketDialog::typedAddress() const
{
    const QString text = m_address->text().trimmed();
    return text.contains("://") ? text : allBuckets + text;
}

/// In the address field, Return goes there whatever is selected.
void BucketDialog::keyPressEvent(QKeyEvent *event)
{
    if (m_address->hasFocus() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        return go(typedAddress());
    Dialog::keyPressEvent(event);
}

void BucketDialog::accept()
{
    if (m_fetching.isRunning())
        return;
    const QTreeWidgetItem *row = m_view->currentItem();
    go(row ? row->data(0, addressRole).toString() : typedAddress());
}

/// A name with no ending is taken for a folder.
void BucketDialog::go(const QString &address)
{
    const bool isBucket = address.count('/') == 2;
    if (address.endsWith('/') || isBucket || !address.section('/', -1).contains('.'))
        return browse(address.endsWith('/') ? address : address + '/');
    if (const QString folder = folderAbove(address); folder != m_folder && address.startsWith(allBuckets))
        browse(folder);
    fetch(address);
}

void BucketDialog::browse(const QString &folder)
{
    m_folder = folder;
    m_address->setText(folder);
    m_view->clear();
    banner()->hide();
    showNote(tr("Looking…"), {});
    listPage({});
    updateControls();
}

void BucketDialog::listPage(const std::string &page)
{
    m_listing.run(
        [folder = m_folder, page](std::stop_token stop) { return jobs::browseBucket(folder, page, stop); },
        [this](const Result<protocol::ObjectPage> &listed) {
            if (!listed && m_folder == allBuckets)
                return showNote(tr("Type or paste an s3:// address"), localised(listed.error()));
            if (!listed)
                return showNote(tr("This cannot be listed"),
                                banner()->isVisible() ? QString() : localised(listed.error()));
            addRows(*listed);
            if (!listed->next.empty() && m_view->topLevelItemCount() < mostRows)
                listPage(listed->next);
            else if (!listed->next.empty())
                banner()->showMessage(
                    Banner::Severity::Info,
                    tr("Only the first %L1 names are shown. Type the address of any other.").arg(mostRows));
            else if (m_view->topLevelItemCount() == 0)
                showNote(tr("Nothing is here"),
                         tr("A job's outputs come here if io.outputs names this address under \"to\"."));
        });
}

void BucketDialog::addRows(const protocol::ObjectPage &page)
{
    const QString bucket = m_folder == allBuckets ? allBuckets : m_folder.section('/', 0, 2) + '/';
    const auto add = [&](const std::string &key, const QIcon &icon) {
        const QString address = bucket + toQt(key);
        auto *row = new QTreeWidgetItem(m_view, {address.section('/', -1, -1, QString::SectionSkipEmpty)});
        row->setIcon(0, icon);
        row->setData(0, addressRole, address);
        alignNumbers(row);
        return row;
    };
    const QIcon folderIcon = theme::icon(m_folder == allBuckets ? "bucket" : "folder", theme::Color::Muted);
    for (const std::string &folder : page.folders)
        add(folder, folderIcon);
    const QIcon weightsIcon = theme::icon("results", theme::Color::Accent);
    const QIcon fileIcon = theme::icon("file", theme::Color::Muted);
    for (const protocol::StoredObject &object : page.objects) {
        if (object.key.ends_with('/'))
            continue;
        const bool isWeights = protocol::isWeightsFile(object.key);
        QTreeWidgetItem *row = add(object.key, isWeights ? weightsIcon : fileIcon);
        row->setText(1, localBytes(object.size));
        row->setText(
            2, QLocale().toString(QDateTime::fromSecsSinceEpoch(object.modified), QLocale::ShortFormat));
        row->setDisabled(!isWeights);
    }
    if (m_view->topLevelItemCount() > 0)
        m_stack->setCurrentWidget(m_view);
}

void BucketDialog::showNote(const QString &title, const QString &explanation)
{
    m_note->setText(title, explanation);
    m_stack->setCurrentWidget(m_note);
}

void BucketDialog::fetch(const QString &address)
{
    m_address->setText(address);
    banner()->hide();
    const auto work = [this, address](std::stop_token stop, const Background::Post &post) {
        const auto report = [&](std::uint64_t done, std::uint64_t total) {
            post([=, this] { showProgress(done, total); });
        };
        return jobs::fetchWeights(address, {std::move(stop), report});
    };
    m_fetching.runReporting(work, [this](const Result<QString> &path) {
        updateControls();
        if (!path && m_stack->currentWidget() == m_note) // Its reason would only repeat the banner's.
            showNote(tr("This cannot be opened"), {});
        if (!path)
            return banner()->showError(path.error());
        logIfFailed(saveSettings({{lastFolderSetting, m_folder}}));
        emit fetched(*path);
        Dialog::accept();
    });
    showProgress(0, 0);
    updateControls();
}

void BucketDialog::showProgress(std::uint64_t done, std::uint64_t total)
{
    constexpr int steps = 1000;
    m_progress->setRange(0, total > 0 ? steps : 0);
    m_progress->setValue(total > 0 ? int(steps * done / total) : 0);
    m_progressText->setText(total > 0 ? tr("%1 of %2").arg(localBytes(done), localBytes(total))
                                      : tr("Connecting…"));
}

void BucketDialog::updateControls()
{
    const bool isIdle = !m_fetching.isRunning();
    m_progressRow->setVisible(!isIdle);
    m_address->setEnabled(isIdle);
    m_view->setEnabled(isIdle);
    m_up->setEnabled(isIdle && m_folder.size() > allBuckets.size());
    actionButton()->setEnabled(isIdle && (m_view->currentItem() || typedAddress() != m_folder));
}

} // namespace sortie::ui
