#include "launch/sweepform.h"

#include "project/paramsform.h"
#include "spec/params.h"
#include "support/localised.h"
#include "support/text.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "workflows/sweeps/budget.h"
#include "workflows/sweeps/control.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRandomGenerator>
#include <QSpinBox>

namespace sortie::ui {

static QLayout *inRow(BoxItems items)
{
    QHBoxLayout *row = makeHBox(items, theme::space::small);
    row->addStretch();
    return row;
}

SweepForm::SweepForm(const spec::JobSpec &spec, ParamsForm *single, QWidget *parent)
    : QWidget(parent), m_spec(spec), m_single(single), m_switch(new QCheckBox(tr("Sweep several values"))),
      m_method(new QComboBox), m_trials(new QSpinBox), m_seed(new QSpinBox), m_randomPart(new QWidget),
      m_parallel(new QSpinBox), m_budget(new QDoubleSpinBox),
      m_summary(makeParagraph({}, theme::Text::Strong)), m_terms(makeParagraph()),
      m_share(makePinnedBanner("sweepShare")), m_sweepPart(makeSweepPart())
{
    m_switch->setObjectName("sweepSwitch");
    m_switch->setToolTip(tr("Launch a job for each combination of values, and rank them"));
    QLayout *heading = makeHBox({{makeLabel(tr("Parameters"), theme::Text::Strong), 1}, m_switch});
    setVBox(this, {heading, m_single, m_sweepPart});
    m_sweepPart->hide();
    if (spec.params.isEmpty())
        hide();

    m_reviewedPaths = pathsWithParams();
    connect(m_single, &ParamsForm::changed, this, &SweepForm::replanIfOutdated);
    m_replan.setSingleShot(true);
    m_replan.setInterval(400);
    connect(&m_replan, &QTimer::timeout, this, &SweepForm::planChanged);
    connect(m_switch, &QCheckBox::toggled, this, &SweepForm::switchMode);
    connect(m_method, &QComboBox::currentIndexChanged, this, &SweepForm::check);
    connect(m_budget, &QDoubleSpinBox::valueChanged, this, &SweepForm::check);
    for (QSpinBox *box : {m_trials, m_seed, m_parallel})
        connect(box, &QSpinBox::valueChanged, this, &SweepForm::check);
}

QWidget *SweepForm::makeSweepPart()
{
    auto *part = new QWidget;
    QFormLayout *form = setFormLayout(part);
    form->addRow(makeParagraph(
        tr("Give a list such as 16, 32, 64, or a range: 1..5, 0..1:5 for five values, 1e-4..1e-1:log:4 on a log scale."),
        theme::Text::Caption));
    for (const spec::Param &param : std::as_const(m_spec.params))
        addRow(form, param);
    addSettings(form);
    m_summary->setObjectName("sweepSummary");
    m_terms->setObjectName("sweepTerms");
    form->addRow(m_share);
    form->addRow(m_summary);
    form->addRow(m_terms);
    return part;
}

void SweepForm::addRow(QFormLayout *form, const spec::Param &param)
{
    const Row row{param, new QLineEdit, makeParagraph({}, theme::Text::Caption)};
    setNames(row.input, "sweep." + param.name, tr("Values of %1").arg(param.name));
    row.input->setAccessibleDescription(param.help);
    row.input->setFixedWidth(fontMetrics().averageCharWidth() * 26);
    row.note->setObjectName("sweepNote." + param.name);
    connect(row.input, &QLineEdit::textEdited, this, &SweepForm::check);
    QLayout *line = makeHBox({{row.input, 0, Qt::AlignTop}, {row.note, 1}}, theme::space::medium);
    form->addRow(makeLabel(param.name), line);
    m_rows.append(row);
}

void SweepForm::addSettings(QFormLayout *form)
{
    setNames(m_method, "sweepMethod", tr("Kind of search"));
    m_method->addItems({tr("Every combination"), tr("Random")});
    setNames(m_trials, "sweepTrials", tr("Number of trials"));
    m_trials->setRange(1, core::mostTrials);
    m_trials->setValue(10);
    setNames(m_seed, "sweepSeed", tr("Seed"));
    m_seed->setRange(0, 999'999);
    m_seed->setValue(QRandomGenerator::global()->bounded(100'000));
    m_randomPart->setLayout(inRow({makeLabel(tr("Trials")), m_trials, makeLabel(tr("Seed")), m_seed}));
    form->addRow(makeLabel(tr("Search"), theme::Text::Strong), inRow({m_method, m_randomPart}));

    setNames(m_parallel, "sweepParallel", tr("Trials at a time"));
    m_parallel->setRange(1, core::mostTrials);
    setNames(m_budget, "sweepBudget", tr("Budget for all trials, in US dollars"));
    m_budget->setPrefix("$");
    // Without a budget of its own, a sweep has the spec's.
    m_budget->setRange(m_spec.job.budget > 0 ? 0.01 : 0, core::mostBudget);
    m_budget->setSpecialValueText(m_spec.job.budget > 0 ? QString() : tr("None"));
    m_budget->setValue(m_spec.job.budget);
    form->addRow(makeLabel(tr("Limits"), theme::Text::Strong),
                 inRow({makeLabel(tr("At a time")), m_parallel, makeLabel(tr("Budget for all")), m_budget}));
}

bool SweepForm::isOn() const
{
    return m_switch->isChecked();
}

bool SweepForm::isValid() const
{
    return !m_replan.isActive() && (isOn() ? bool(m_sweep) : bool(m_single->values()));
}

void SweepForm::switchMode()
{
    const spec::ParamValues values = m_single->values().valueOr({});
    for (const Row &row : std::as_const(m_rows)) {
        if (!row.input->isModified())
            row.input->setText(
                core::escapeValue(values.value(row.param.name, row.param.defaultValue.value_or(QString()))));
    }
    m_single->setVisible(!isOn());
    m_sweepPart->setVisible(isOn());
    check();
}

core::SweepSettings SweepForm::settings() const
{
    core::Search search{{}, m_method->currentIndex() == 0 ? 0 : m_trials->value(), m_seed->value()};
    for (const Row &row : m_rows)
        search.values.insert(row.param.name, row.input->text());
    return {search, m_parallel->value(), m_budget->value()};
}

bool SweepForm::checkRows()
{
    bool areRight = true;
    for (const Row &row : std::as_const(m_rows)) {
        const Result<qint64> count =
            core::countValues(row.param, row.input->text(), m_method->currentIndex() != 0);
        const QString single = row.param.choices.isEmpty() ? row.param.help : row.param.choices.join(", ");
        setNote(row.note,
                !count        ? localised(count.error())
                : *count == 0 ? tr("Drawn from this range")
                : *count > 1  ? tr("%n value(s)", nullptr, int(*count))
                              : single,
                !count);
        areRight &= bool(count);
    }
    return areRight;
}

void SweepForm::check()
{
    m_randomPart->setVisible(m_method->currentIndex() != 0);
    m_sweep = checkRows() ? core::planSweep({.spec = m_spec}, settings()) : Error();
    showSummary();
    replanIfOutdated();
}

std::optional<spec::ParamValues> SweepForm::reviewedValues() const
{
    if (isOn() && m_sweep)
        return m_sweep->trials.first().params;
    const Result<spec::ParamValues> values = m_single->values();
    return values ? std::optional(*values) : std::nullopt;
}

/// The places of the data that mention a parameter, as they now read.
QStringList SweepForm::pathsWithParams() const
{
    QStringList paths{m_spec.prepare.creates};
    for (const spec::Input &input : m_spec.io.inputs)
        paths << input.from << input.to;
    for (const spec::Output &output : m_spec.io.outputs)
        paths << output.from << output.to;
    paths.removeIf([](const QString &path) { return spec::findMentions(path).isEmpty(); });
    const spec::ParamValues values = reviewedValues().value_or(spec::ParamValues());
    for (QString &path : paths)
        path = spec::substituteParams(path, values);
    return paths;
}

bool SweepForm::canPlan() const
{
    return reviewedValues() || pathsWithParams().isEmpty();
}

/// The review costs a look at the files and the machine, and depends on nothing else here.
void SweepForm::replanIfOutdated()
{
    const std::optional<double> budget = isOn() && m_sweep ? core::nextTrialBudget(*m_sweep) : std::nullopt;
    const QStringList paths = pathsWithParams();
    if ((!isOn() || m_sweep) && (budget != m_reviewedBudget || paths != m_reviewedPaths)) {
        m_reviewedBudget = budget;
        m_reviewedPaths = paths;
        m_replan.start();
    }
    emit changed();
}

void SweepForm::showSummary()
{
    setNote(m_summary, m_sweep ? core::summaryOf(*m_sweep) : localised(m_sweep.error()),
            !m_sweep && m_sweep.error().code == ErrorCode::TooLarge);
    m_terms->setText(m_sweep ? core::termsOf(*m_sweep, m_estimate).join(' ') : QString());
}

void SweepForm::setEstimate(const std::optional<core::CostEstimate> &estimate)
{
    m_estimate = estimate;
    showSummary();
}

void SweepForm::proposeShare(const std::optional<core::ShareProposal> &proposal, int gpus)
{
    if (!proposal)
        return m_share->hide();
    m_share->showMessage(Banner::Severity::Info, proposal->reason);
    m_share->setAction(tr("Share the GPU"), [this, proposal, gpus] {
        m_parallel->setValue(proposal->trials * gpus);
        emit shareChosen(proposal->share());
    });
}

core::Planner SweepForm::planner(const spec::LoadedSpec &loaded) const
{
    if (isOn() && m_sweep)
        return [loaded, sweep = *m_sweep](const std::stop_token &stop) {
            return core::planFirstTrial(loaded, sweep, stop);
        };
    return [loaded, params = m_single->values().valueOr({})](const std::stop_token &stop) {
        return core::makePlan(loaded, params, stop);
    };
}

} // namespace sortie::ui
