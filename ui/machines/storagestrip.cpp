#include "machines/storagestrip.h"

#include "machines/storagebar.h"
#include "machines/storagedialog.h"
#include "support/localised.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"
#include "workflows/storage/storage.h"

#include <QDateTime>
#include <QToolButton>

namespace sortie::ui {

using core::DiskReport;

StorageStrip::StorageStrip(std::shared_ptr<jobs::Context> context, QString target)
    : m_context(std::move(context)), m_target(std::move(target)), m_bar(new StorageBar(6)),
      m_text(new ElidedLabel(theme::Text::Caption))
{
    setObjectName("storageStrip");
    QToolButton *open = makeIconButton("bucket", tr("See and free what Sortie holds here"), "machineStorage");
    open->setText(tr("Storage…"));
    open->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(open, &QToolButton::clicked, this, [this] {
        auto *dialog = new StorageDialog(m_context, m_target, window());
        connect(dialog, &StorageDialog::measured, this, &StorageStrip::showReport);
        connect(dialog, &StorageDialog::measured, this, &StorageStrip::reached);
        dialog->showModally();
    });
    m_bar->setFixedWidth(160);
    constexpr int iconWidth = 28; // The line begins below the card's name.
    setHBox(this, {m_bar, {m_text, 1}, open}, theme::space::medium,
            {iconWidth + theme::space::large, 0, 0, 0});
    showReport({});
    m_loading.run([target = m_target](const std::stop_token &) { return core::rememberedReport(target); },
                  [this](const std::optional<DiskReport> &report) { showReport(report); });
}

void StorageStrip::refreshIfBefore(double time)
{
    if (time <= m_wantedAfter || m_measuring.isRunning())
        return;
    m_wantedAfter = time;
    m_measuring.run(
        [context = m_context, target = m_target, time](const std::stop_token &stop) -> Result<DiskReport> {
            if (const std::optional<DiskReport> known = core::rememberedReport(target);
                known && known->measuredAt >= time)
                return *known;
            SORTIE_LET(disk, context->parse(target));
            return core::measureDisk(*context, disk, jobs::Asking::Never, stop);
        },
        [this, askedAt = unixTime()](const Result<DiskReport> &report) {
            if (!report)
                return;
            m_loading.cancel();
            showReport(*report);
            if (report->measuredAt >= askedAt)
                emit reached();
        });
}

void StorageStrip::showReport(const std::optional<DiskReport> &report)
{
    m_bar->setParts(report ? report->held.parts : core::HoldingList());
    if (!report)
        return m_text->setText(tr("Storage not measured yet"));
    const protocol::Holding total = core::totalOf(report->held.parts);
    QStringList text{tr("Sortie holds %1").arg(localBytes(total.bytes))};
    if (total.freeableBytes > 0)
        text << tr("%1 can be freed").arg(localBytes(total.freeableBytes));
    if (constexpr double hour = 3600; report->measuredAt + hour < unixTime())
        text
            << tr("as of %1").arg(localDayAndTime(QDateTime::fromSecsSinceEpoch(qint64(report->measuredAt))));
    m_text->setText(text.join(" · "));
}

} // namespace sortie::ui
