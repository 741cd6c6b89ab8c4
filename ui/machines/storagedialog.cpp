#include "machines/storagedialog.h"

#include "machines/storagebar.h"
#include "support/localised.h"
#include "support/text.h"
#include "targets/disks.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"
#include "widgets/tonedtree.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QPushButton>

namespace sortie::ui {

using core::DiskReport;
using protocol::Holding;

namespace {

enum Column { Project, Largest, Size, Freeable };

constexpr int legendColumns = 3;

QWidget *makeLegendEntry(const Holding &kind)
{
    constexpr int dotSize = 10;
    auto *dot = new StorageBar(dotSize);
    dot->setFixedWidth(dotSize);
    dot->setParts({kind});
    QWidget *entry = makeWidget(makeHBox({dot,
                                          {new ElidedLabel(core::titleOf(kind.kind), theme::Text::Body), 1},
                                          makeLabel(localBytes(kind.bytes), theme::Text::Muted)},
                                         theme::space::small));
    entry->setToolTip(plainToolTip(core::explanationOf(kind.kind)));
    entry->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred); // So that the columns are equal.
    return entry;
}

} // namespace

StorageDialog::StorageDialog(std::shared_ptr<jobs::Context> context, const QString &target, QWidget *parent)
    : Dialog(target == jobs::localTarget ? tr("Storage on this computer") : tr("Storage on %1").arg(target),
             {}, parent),
      m_context(std::move(context)), m_total(makeLabel(tr("Measuring…"), theme::Text::Title)),
      m_folder(new ElidedLabel(theme::Text::Caption)), m_free(makeLabel({}, theme::Text::Strong)),
      m_size(makeLabel({}, theme::Text::Caption)), m_bar(new StorageBar(14)), m_legend(new QGridLayout),
      m_projects(new TonedTree("storageProjects", tr("Projects"))), m_dropsFetched(new QCheckBox)
{
    setObjectName("storageDialog");
    setMinimumWidth(680);
    resize(720, 560);
    cancelButton()->setText(tr("Close"));

    m_projects->setHeaderLabels({tr("Project"), tr("Largest part"), tr("Size"), tr("Can be freed")});
    m_projects->setSelectionMode(QAbstractItemView::NoSelection);
    QHeaderView *header = m_projects->header();
    header->setStretchLastSection(false);
    header->setSectionResizeMode(Project, QHeaderView::Stretch);
    header->resizeSection(Largest, 160);
    for (const int column : {Size, Freeable}) {
        header->resizeSection(column, 110);
        m_projects->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_dropsFetched->setObjectName("dropFetched");
    m_dropsFetched->hide();
    connect(m_dropsFetched, &QCheckBox::toggled, this, &StorageDialog::showAction);

    auto *table = new Card;
    constexpr int side = theme::space::medium; // With the cells' own padding, in line with the overview.
    table->column()->setContentsMargins(side, theme::space::small, side, theme::space::small);
    table->column()->addWidget(m_projects);
    QLabel *note = makeParagraph(
        tr("Only what Sortie can send, download or build again is freed, and nothing that a job is using."),
        theme::Text::Caption);
    addItems(column(), {makeOverview(), {table, 1}, note, m_dropsFetched});
    measure(target);
}

QWidget *StorageDialog::makeOverview()
{
    m_total->setObjectName("storageTotal");
    m_free->setAlignment(Qt::AlignRight | Qt::AlignBottom);
    m_size->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_legend->setHorizontalSpacing(theme::space::page);
    m_legend->setVerticalSpacing(theme::space::small);
    for (int column = 0; column < legendColumns; ++column)
        m_legend->setColumnStretch(column, 1);
    auto *card = new Card;
    card->column()->setSpacing(theme::space::medium);
    addItems(
        card->column(),
        {makeHBox({{makeVBox({m_total, m_folder}, 0), 1}, makeVBox({m_free, m_size}, 0)}), m_bar, m_legend});
    return card;
}

void StorageDialog::measure(const QString &target)
{
    using Measured = std::pair<std::optional<TargetId>, DiskReport>;
    m_working.run(
        [context = m_context, target](const std::stop_token &stop) -> Result<Measured> {
            SORTIE_LET(id, context->parse(target));
            SORTIE_LET(disks, targets::disksOf(*context, id, stop));
            if (disks.isEmpty()) {
                const DiskReport nothing{target, {}, unixTime()};
                core::remember(nothing);
                return Measured{std::nullopt, nothing};
            }
            SORTIE_LET(report, core::measureDisk(*context, disks.first(), jobs::Asking::Allowed, stop));
            return Measured{disks.first(), report};
        },
        [this, target](const Result<Measured> &outcome) {
            if (outcome) {
                m_disk = outcome->first;
                return showReport(outcome->second);
            }
            m_total->setText(tr("Not measured"));
            banner()->showError(outcome.error());
            banner()->setAction(tr("Try Again"), [this, target] {
                banner()->hide();
                m_total->setText(tr("Measuring…"));
                measure(target);
            });
        });
    showAction();
}

void StorageDialog::showReport(const DiskReport &report)
{
    m_report = report;
    const protocol::Holdings &held = report.held;
    m_total->setText(localBytes(core::totalOf(held.parts).bytes));
    m_folder->setText(held.folder.empty() ? tr("Sortie has no storage here.")
                                          : tr("held by Sortie in %1").arg(toQt(held.folder)));
    m_free->setText(held.diskBytes > 0 ? tr("%1 free").arg(localBytes(held.freeDiskBytes)) : QString());
    m_size->setText(held.diskBytes > 0 ? tr("on a disk of %1").arg(localBytes(held.diskBytes)) : QString());
    m_dropsFetched->setText(tr("Also delete the second copy of outputs that were fetched (%1)")
                                .arg(localBytes(report.fetchedBytes())));
    m_dropsFetched->setChecked(false);
    m_dropsFetched->setVisible(report.fetchedBytes() > 0);
    showKinds();
    showProjects();
    showAction();
    emit measured(report);
}

void StorageDialog::showKinds()
{
    m_bar->setParts(m_report.held.parts);
    discardWidgets(m_legend);
    int place = 0;
    for (const Holding &kind : core::byKind(m_report.held.parts)) {
        m_legend->addWidget(makeLegendEntry(kind), place / legendColumns, place % legendColumns);
        ++place;
    }
}

void StorageDialog::showProjects()
{
    m_projects->clear();
    for (const Holding &project : core::byProject(m_report.held.parts)) {
        core::HoldingList own = m_report.held.parts;
        std::erase_if(own, [&](const Holding &part) { return part.project != project.project; });
        own = core::byKind(own);
        QTreeWidgetItem *row = m_projects->addRow(
            {core::projectTitleOf(project),
             core::titleOf(std::ranges::max_element(own, {}, &Holding::bytes)->kind),
             localBytes(project.bytes), project.freeableBytes > 0 ? localBytes(project.freeableBytes) : "–"});
        QStringList kinds;
        for (const Holding &kind : own)
            kinds << tr("%1: %2").arg(localised(core::titleOf(kind.kind)), localBytes(kind.bytes));
        row->setToolTip(Largest, plainToolTip(kinds.join('\n')));
        TonedTree::setTone(row, Largest, theme::Color::Muted);
        TonedTree::setTone(row, Freeable,
                           project.freeableBytes > 0 ? theme::Color::Success : theme::Color::Muted);
        if (project.project.empty())
            TonedTree::setTone(row, Project, theme::Color::Muted);
        for (const int column : {Size, Freeable})
            row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
}

void StorageDialog::showAction()
{
    const std::uint64_t bytes = core::totalOf(m_report.held.parts).freeableBytes +
                                (m_dropsFetched->isChecked() ? m_report.fetchedBytes() : 0);
    actionButton()->setEnabled(bytes > 0 && !m_working.isRunning());
    m_dropsFetched->setEnabled(!m_working.isRunning());
    actionButton()->setText(m_disk && m_working.isRunning() ? tr("Freeing…")
                            : bytes > 0                     ? tr("Free %1").arg(localBytes(bytes))
                            : m_report.measuredAt > 0       ? tr("Nothing to Free")
                                                            : tr("Free Space"));
}

void StorageDialog::accept()
{
    const bool dropsFetched = m_dropsFetched->isChecked();
    if (!m_disk || (dropsFetched && !askToConfirm(this, tr("Delete the second copy of the fetched outputs?"),
                                                  core::describeDropping(m_report), tr("Delete"))))
        return;
    banner()->hide();
    m_working.run(
        [context = m_context, disk = m_disk.value_or(TargetId()), dropsFetched](const std::stop_token &stop) {
            return core::cleanDisk(
                *context, disk, dropsFetched ? core::FetchedOutputs::Drop : core::FetchedOutputs::Keep, stop);
        },
        [this](const Result<core::DiskCleaning> &cleaning) {
            if (!cleaning) {
                banner()->showError(cleaning.error());
                return showAction();
            }
            showReport(cleaning->left);
            showFreed(cleaning->freed);
            if (!cleaning->remark.empty())
                banner()->showMessage(Banner::Severity::Warning,
                                      tr("Freed %1.").arg(localBytes(core::totalOf(cleaning->freed).bytes)) +
                                          ' ' + localised(cleaning->remark));
        });
    showAction();
}

void StorageDialog::showFreed(const core::HoldingList &freed)
{
    QStringList kinds;
    for (const Holding &kind : core::byKind(freed))
        kinds << localised(core::titleOf(kind.kind)) + ' ' + localBytes(kind.bytes);
    if (kinds.isEmpty())
        return banner()->showMessage(Banner::Severity::Info,
                                     tr("Nothing was freed, since it is all in use now."));
    banner()->showMessage(Banner::Severity::Success,
                          tr("Freed %1.").arg(localBytes(core::totalOf(freed).bytes)) + '\n' +
                              kinds.join(" · "));
}

} // namespace sortie::ui
