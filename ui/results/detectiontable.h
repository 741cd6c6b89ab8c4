#pragma once

#include "models/drawing.h"
#include "widgets/card.h"

class QLabel;
class QStackedWidget;
class QTabBar;
class QTreeView;

namespace sortie::ui {

/// The marks on the image as rows, under a line that counts them.
class DetectionTable : public Card {
    Q_OBJECT

public:
    DetectionTable();

    void setMarks(const models::Marks &marks, detection::Task task, bool isJudged);
    /// In place of the rows.
    void showNote(const QString &note);
    /// -1 for none.
    void selectMark(int mark);

    /// With two models, tabs choose whose marks are listed.
    void setComparing(bool comparing);
    void setLane(int lane);
    [[nodiscard]] int lane() const;

signals:
    void markSelected(int mark);
    void laneChanged();

private:
    class Model;

    Model *m_model;
    QLabel *m_heading;
    QLabel *m_verdicts;
    QTabBar *m_lanes;
    QStackedWidget *m_stack;
    QTreeView *m_view;
    QLabel *m_note;
};

} // namespace sortie::ui
