#pragma once

#include "models/drawing.h"
#include "models/heatmap.h"
#include "results/modelsession.h"
#include "widgets/card.h"

#include <QTimer>

class QCheckBox;
class QComboBox;
class QLabel;
class QToolButton;

namespace sortie::ui {

class ActivityBar;

/// The Explain toggle. While it is on, this works out a heat map for the current image, in a worker of its
/// own, and starts again whenever the image or the selection changes.
class ExplainPanel : public Card {
    Q_OBJECT

public:
    explicit ExplainPanel(ModelSession *session);

    /// What the table lists, with nothing selected.
    void setMarks(int lane, models::Marks marks);
    /// -1 for none.
    void selectMark(int mark);

signals:
    /// A null map takes the last one away.
    void heatChanged(int lane, const sortie::models::HeatMap &heat);

private:
    struct Subject {
        int lane = 0;
        QString path;
        qint64 modified = 0;
        detection::Detections targets;
        bool operator==(const Subject &) const = default;
    };
    struct Finding {
        Subject subject;
        models::HeatMap heat;
        QString caveat;
    };

    void forgetModels();
    void offerClasses();
    [[nodiscard]] bool classifies() const;
    [[nodiscard]] detection::Detections targets() const;
    [[nodiscard]] QString whyNoTargets() const;
    void follow();
    void start();
    void halt();
    void showFinding(const Finding &finding);
    void showNote(const QString &text);
    void save();

    ModelSession *m_session;
    QCheckBox *m_toggle;
    QComboBox *m_class;
    QToolButton *m_save;
    ActivityBar *m_progress;
    QWidget *m_legend;
    QLabel *m_note;

    int m_lane = 0;
    models::Marks m_marks;
    int m_selected = -1;
    Subject m_subject;
    QList<Finding> m_findings; ///< The latest first.
    /// Null while one is at work, since a cancelled run may still be using its own.
    std::array<std::shared_ptr<models::Worker>, laneCount> m_idleWorkers;
    QTimer m_settling;
    Background m_work;
    Background m_saving;
    bool m_holdsSession = false;
};

} // namespace sortie::ui
