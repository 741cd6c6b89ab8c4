#pragma once

#include "jobs/context.h"
#include "support/background.h"
#include "widgets/banner.h"

namespace sortie::ui {

/// One forwarded port, shown as a banner with its address. Closing the banner ends the forwarding.
class ForwardRow : public Banner {
    Q_OBJECT

public:
    ForwardRow(std::shared_ptr<jobs::Context> context, const TargetId &target, int port);

protected:
    void hideEvent(QHideEvent *event) override;

private:
    Background m_serving;
};

} // namespace sortie::ui
