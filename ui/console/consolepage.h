#pragma once

#include "store/targetid.h"
#include "widgets/page.h"
#include "workflows/tracking/tracker.h"

class QMenu;
class QPushButton;
class QStackedWidget;
class QTabWidget;

namespace sortie::ui {

/// Tabs of terminals on jobs and machines, and forwarded ports.
class ConsolePage : public Page {
    Q_OBJECT

public:
    explicit ConsolePage(core::Tracker &tracker, QWidget *parent = nullptr);

    void openOnMachine(const QString &target);
    void openInJob(const QString &id);
    [[nodiscard]] bool hasOpenShell() const;

private:
    QPushButton *makeOpenButton(const QString &objectName);
    void fillMenu(QMenu *menu);
    void addTab(const QString &title, const TargetId &target, const QString &jobId);
    void askForPort();
    void showState();

    core::Tracker &m_tracker;
    QPushButton *m_forward;
    QVBoxLayout *m_forwards;
    QStackedWidget *m_body;
    QTabWidget *m_tabs;
};

} // namespace sortie::ui
