#pragma once

#include "results/activitybar.h"
#include "results/exportjob.h"
#include "support/background.h"

namespace sortie::ui {

class Banner;
class ModelSession;

/// Runs one export at a time, shows how far it has come, and says in the banner how it ended.
class ExportBar : public ActivityBar {
    Q_OBJECT

public:
    ExportBar(ModelSession *session, Banner *banner);

    void start(const ExportJob &job);
    [[nodiscard]] bool isRunning() const { return m_exporting.isRunning(); }

signals:
    void warned(const QStringList &warnings);

private:
    void end();

    ModelSession *m_session;
    Banner *m_banner;
    Background m_exporting;
};

} // namespace sortie::ui
