#pragma once

#include "support/background.h"
#include "targets/destinations.h"
#include "workflows/launch/review.h"
#include "workflows/tracking/tracker.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace sortie::ui {

class Banner;
class CostEstimateView;

/// Chooses where a plan runs, shows the review for that place, and asks for what must be agreed to.
class TargetPicker : public QWidget {
    Q_OBJECT

public:
    using Planner = std::function<Result<app::Plan>(std::stop_token)>;

    /// A target that cannot be used is explained in `errors`.
    TargetPicker(const app::Tracker &tracker, const QString &target, Banner *errors);

    /// Null while there is none.
    void setPlan(std::shared_ptr<const app::Plan> plan);
    /// For an owner whose plan does not follow every keystroke: gives the maker of the plan as it now would
    /// be.
    void setPlanForPreview(std::function<Planner()> planner) { m_planForPreview = std::move(planner); }
    /// Lists it, if need be.
    void choose(const QString &target);

    [[nodiscard]] QString target() const;
    /// For Plan::consent. Absent until the review is through and its questions are answered.
    [[nodiscard]] std::optional<app::Consent> consent() const;
    /// Whether launching rents a new machine.
    [[nodiscard]] bool rents() const
    {
        return m_review && m_review->estimate && !m_review->estimate->isReused;
    }
    [[nodiscard]] std::optional<app::CostEstimate> estimate() const
    {
        return m_review ? m_review->estimate : std::nullopt;
    }
    /// To be agreed to before the launch, unless it is empty.
    [[nodiscard]] QString gpuQuestion() const { return m_review ? m_review->gpuQuestion : QString(); }

signals:
    /// The target or consent() may be another.
    void changed();
    /// Offered, where it is connected, for a job that wants a GPU and does not fit the machine.
    void offersRequested();
    /// The same, where the machine has none or too few.
    void smokeTestRequested();

private:
    void add(const QList<app::Destination> &destinations);
    void addHost();
    void preview();
    void review();
    void showReview(const Result<app::Review> &review);

    const app::Tracker &m_tracker;
    std::shared_ptr<jobs::Context> m_context;
    std::shared_ptr<const app::Plan> m_plan;
    std::function<Planner()> m_planForPreview;
    std::optional<app::Review> m_review;
    Banner *m_errors;
    QComboBox *m_target;
    QPushButton *m_preview;
    QLabel *m_machine;
    QLabel *m_environment;
    QLabel *m_data;
    CostEstimateView *m_estimate;
    Banner *m_warnings;
    Banner *m_refusal;
    Background m_finding;
    Background m_reviewing;
};

} // namespace sortie::ui
