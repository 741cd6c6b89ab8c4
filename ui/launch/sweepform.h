#pragma once

#include "plan/gpus.h"
#include "workflows/proposal.h"

#include <QTimer>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace sortie::ui {

class Banner;
class ParamsForm;

/// The launch dialog's parameters: `single` for one job or, once the user asks for a sweep, several values
/// for each and the sweep's limits.
class SweepForm : public QWidget {
    Q_OBJECT

public:
    SweepForm(const spec::JobSpec &spec, ParamsForm *single, QWidget *parent = nullptr);

    [[nodiscard]] bool isOn() const;
    /// Whether what is filled in can be launched, as one job or as a sweep.
    [[nodiscard]] bool isValid() const;
    /// False while a path of the data needs a parameter that has no right value.
    [[nodiscard]] bool canPlan() const;
    /// The one job's values, or the first trial's. Absent while one of them is wrong.
    [[nodiscard]] std::optional<spec::ParamValues> reviewedValues() const;
    /// Makes, on any thread, the plan to review: the one job's, or the first trial's.
    [[nodiscard]] core::Planner planner(const spec::LoadedSpec &loaded) const;
    /// Absent for one job.
    [[nodiscard]] std::optional<core::Sweep> sweep() const
    {
        return isOn() && m_sweep ? std::optional(*m_sweep) : std::nullopt;
    }
    /// The review's, for saying what the whole sweep costs.
    void setEstimate(const std::optional<core::CostEstimate> &estimate);
    /// Absent where there is nothing to propose.
    void proposeShare(const std::optional<core::ShareProposal> &proposal, int gpus);

signals:
    void changed();
    /// The plan that is under review is out of date.
    void planChanged();
    void shareChosen(double share);

private:
    struct Row {
        spec::Param param;
        QLineEdit *input = nullptr;
        QLabel *note = nullptr;
    };

    QWidget *makeSweepPart();
    void addRow(QFormLayout *form, const spec::Param &param);
    void addSettings(QFormLayout *form);
    void switchMode();
    [[nodiscard]] core::SweepSettings settings() const;
    [[nodiscard]] QStringList pathsWithParams() const;
    void replanIfOutdated();
    void check();
    bool checkRows();
    void showSummary();

    spec::JobSpec m_spec;
    ParamsForm *m_single;
    QCheckBox *m_switch;
    QComboBox *m_method;
    QSpinBox *m_trials;
    QSpinBox *m_seed;
    QWidget *m_randomPart;
    QSpinBox *m_parallel;
    QDoubleSpinBox *m_budget;
    QLabel *m_summary;
    QLabel *m_terms;
    Banner *m_share;
    QList<Row> m_rows;
    QWidget *m_sweepPart;
    Result<core::Sweep> m_sweep = Error();
    std::optional<core::CostEstimate> m_estimate;
    std::optional<double> m_reviewedBudget; ///< The first trial's share; absent for one job.
    QStringList m_reviewedPaths;
    QTimer m_replan;
};

} // namespace sortie::ui
