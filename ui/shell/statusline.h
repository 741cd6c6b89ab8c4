#pragma once

#include <QWidget>

class QLabel;

namespace sortie::core {
class Tracker;
}

namespace sortie::ui {

/// The foot of the window: what is running, and what it costs.
class StatusLine : public QWidget {
    Q_OBJECT

public:
    explicit StatusLine(const core::Tracker &tracker, QWidget *parent = nullptr);

signals:
    void runningCountChanged(int count);
    void deployedCountChanged(int count);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void refresh();
    void showCost();

    const core::Tracker &m_tracker;
    QLabel *m_running;
    QLabel *m_cost;
    int m_count = 0;
    int m_deployedCount = 0;
};

} // namespace sortie::ui
