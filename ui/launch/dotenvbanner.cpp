#include "launch/dotenvbanner.h"

#include "plan/summary.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"

#include <QPushButton>

namespace sortie::ui {

DotenvBanner::DotenvBanner()
    : m_banner(makePinnedBanner("dotenvOffer")), m_warnings(makePinnedBanner("dotenvWarnings"))
{
    m_banner->findChild<QPushButton *>("bannerAction")->setObjectName("addDotenv");
    setVBox(this, {m_banner, m_warnings});
    hide();
}

void DotenvBanner::offerFor(std::shared_ptr<const core::Plan> plan, std::function<void()> shown)
{
    m_reading.run([plan = std::move(plan)](std::stop_token) { return core::dotenvOfferFor(*plan); },
                  [this, shown = std::move(shown)](core::DotenvOffer offer) {
                      m_offer = std::move(offer);
                      showOffer();
                      shown();
                  });
}

void DotenvBanner::showOffer()
{
    constexpr qsizetype mostNames = 40;
    QStringList lines{tr(".env stays on this computer. Give the job its variables?")};
    if (!m_offer.secrets.isEmpty())
        lines << tr("As secrets, whose values stay out of the spec: %1")
                     .arg(core::firstOf(m_offer.secrets, mostNames));
    if (!m_offer.variables.isEmpty())
        lines << tr("Copied into the spec's env: %1").arg(core::firstOf(m_offer.variableNames(), mostNames));
    m_banner->showMessage(Banner::Severity::Info, lines.join('\n'));
    m_banner->setAction(tr("Add to Spec"), [this] { emit accepted(); });
    m_banner->setVisible(!m_offer.isEmpty());
    m_warnings->showMessage(Banner::Severity::Warning, m_offer.warnings.join('\n'));
    m_warnings->setVisible(!m_offer.warnings.isEmpty());
    setVisible(!m_offer.isEmpty() || !m_offer.warnings.isEmpty());
}

} // namespace sortie::ui
