#pragma once

#include "widgets/banner.h"
#include "workflows/tracking/tracker.h"

namespace sortie::ui {

/// How a job could go faster or cost less. It shows one piece of advice until the user asks for the rest.
class AdviceBanner : public Banner {
    Q_OBJECT

public:
    explicit AdviceBanner(QWidget *parent = nullptr);

    /// It is hidden while none of the job's nodes has any.
    void showJob(const store::Job &job, const core::Tracker &tracker);

private:
    void showAdvice();

    QString m_id;
    QStringList m_lines;
    bool m_hasFault = false;
    bool m_showsAll = false;
};

} // namespace sortie::ui
