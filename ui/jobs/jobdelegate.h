#pragma once

#include <QStyledItemDelegate>

namespace sortie::app {
class Tracker;
}

namespace sortie::ui {

/// Draws a job as three lines: its name and time, its state and progress, its machine and cost.
class JobDelegate : public QStyledItemDelegate {
public:
    JobDelegate(const app::Tracker &tracker, QObject *parent)
        : QStyledItemDelegate(parent), m_tracker(tracker)
    {
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    const app::Tracker &m_tracker;
};

} // namespace sortie::ui
