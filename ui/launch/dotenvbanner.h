#pragma once

#include "plan/dotenvoffer.h"
#include "support/background.h"

#include <QWidget>

namespace sortie::ui {

class Banner;

/// Offers to give the job the variables of the project's .env. It is hidden while it has nothing to say.
class DotenvBanner : public QWidget {
    Q_OBJECT

public:
    DotenvBanner();

    /// Calls `shown` once the file has been read.
    void offerFor(std::shared_ptr<const core::Plan> plan, std::function<void()> shown);
    [[nodiscard]] const core::DotenvOffer &offer() const { return m_offer; }

signals:
    void accepted();

private:
    void showOffer();

    core::DotenvOffer m_offer;
    Banner *m_banner;
    Banner *m_warnings;
    Background m_reading;
};

} // namespace sortie::ui
