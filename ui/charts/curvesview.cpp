#include "charts/curvesview.h"

#include "charts/chartgrid.h"
#include "charts/exports.h"
#include "charts/runloader.h"
#include "charts/runtable.h"
#include "metrics/limits.h"
#include "support/localised.h"
#include "theme/icons.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/emptystate.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSlider>
#include <QStackedWidget>
#include <QToolButton>

#include <cmath>

namespace sortie::ui {

constexpr int redrawMilliseconds = 100;

CurvesView::CurvesView(QWidget *parent)
    : QWidget(parent), m_filter(new QLineEdit), m_smoothing(new QSlider(Qt::Horizontal)),
      m_logScale(new QToolButton), m_axis(new QComboBox), m_grid(new ChartGrid), m_toolbar(makeToolbar()),
      m_banner(new Banner), m_runTable(new RunTable), m_runCard(Card::around(m_runTable)),
      m_empty(new EmptyState("curves", {}, {})), m_stack(new QStackedWidget)
{
    setObjectName("curvesView");
    m_banner->setObjectName("curvesBanner");
    m_empty->setObjectName("curvesEmpty");
    m_stack->addWidget(m_empty);
    m_stack->addWidget(m_grid);
    m_runCard->hide();
    setVBox(this, {m_toolbar, m_banner, m_runCard, {m_stack, 1}}, theme::space::small);

    m_redraw.setSingleShot(true);
    connect(&m_redraw, &QTimer::timeout, this, &CurvesView::showUpdate);
    showState();
}

CurvesView::~CurvesView()
{
    m_grid->setGroups({});
}

QWidget *CurvesView::makeToolbar()
{
    m_filter->setObjectName("curvesFilter");
    m_filter->setPlaceholderText(tr("Filter charts"));
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_filter->addAction(theme::icon("search", theme::Color::Muted), QLineEdit::LeadingPosition);
    m_filter->setClearButtonEnabled(true);
    m_filter->setMaximumWidth(220);
    connect(m_filter, &QLineEdit::textChanged, this, &CurvesView::regroup);

    setNames(m_smoothing, "curvesSmoothing", tr("Smoothing"));
    m_smoothing->setRange(0, 100);
    m_smoothing->setFixedWidth(104);
    connect(m_smoothing, &QSlider::valueChanged, this, &CurvesView::applyOptions);

    m_logScale->setObjectName("curvesLogScale");
    m_logScale->setText(tr("Log scale"));
    m_logScale->setCheckable(true);
    connect(m_logScale, &QToolButton::toggled, this, &CurvesView::applyOptions);

    setNames(m_axis, "curvesAxis", tr("Horizontal axis"));
    m_axis->addItems({tr("By step"), tr("By time")});
    connect(m_axis, &QComboBox::currentIndexChanged, this, &CurvesView::applyOptions);

    auto *resetZoom = new QToolButton;
    resetZoom->setObjectName("curvesResetZoom");
    resetZoom->setText(tr("Reset zoom"));
    resetZoom->setToolTip(tr("Drag across a chart, or Ctrl+scroll, to zoom. Shift+drag pans."));
    connect(resetZoom, &QToolButton::clicked, m_grid, &ChartGrid::resetZoom);
    connect(m_grid, &ChartGrid::zoomChanged, resetZoom, &QWidget::setVisible);
    resetZoom->hide();

    QLabel *smoothing = makeLabel(tr("Smoothing"), theme::Text::Muted);
    QHBoxLayout *row = makeHBox({{m_filter, 2}, resetZoom, Stretch{1}, smoothing, m_smoothing});
    addItems(row, {Gap{theme::space::small}, m_logScale, m_axis, makeExportButton()});
    return makeWidget(row);
}

void CurvesView::showOverTimeOnly()
{
    m_axis->setCurrentIndex(1);
    m_axis->hide();
}

void CurvesView::hideRunTable()
{
    m_listsRuns = false;
    m_runCard->hide();
}

QToolButton *CurvesView::makeExportButton()
{
    QToolButton *button = makeIconButton("download", tr("Export"), "curvesExport");
    auto *menu = new QMenu(button);
    const auto offer = [&](const QString &text, const QString &suffix,
                           void (CurvesView::*write)(const QString &)) {
        menu->addAction(text, this, [this, suffix, write] {
            const QString path =
                QFileDialog::getSaveFileName(this, tr("Export"), "curves." + suffix, "*." + suffix);
            if (!path.isEmpty())
                (this->*write)(path);
        });
    };
    offer(tr("Export charts as PNG…"), "png", &CurvesView::exportPng);
    offer(tr("Export points as CSV…"), "csv", &CurvesView::exportCsv);
    popUpOnClick(button, menu);
    return button;
}

std::unique_ptr<RunLoader> CurvesView::makeLoader(const QString &path)
{
    auto loader = std::make_unique<RunLoader>(path);
    connect(loader.get(), &RunLoader::aboutToReplace, this, [this] {
        m_grid->setGroups({});
        m_groupedSeries = 0;
    });
    connect(loader.get(), &RunLoader::changed, this, [this] {
        if (!m_redraw.isActive())
            m_redraw.start(m_groupedSeries == 0 ? 0 : redrawMilliseconds);
    });
    return loader;
}

void CurvesView::setRuns(const QList<Run> &runs)
{
    if (runs == m_runs)
        return;
    auto earlier = std::exchange(m_loaders, {});
    bool keepsAny = false;
    for (const Run &run : runs) {
        const auto kept =
            std::ranges::find_if(earlier, [&](auto &loader) { return loader && loader->path() == run.path; });
        keepsAny = keepsAny || kept != earlier.end();
        m_loaders.push_back(kept != earlier.end() ? std::move(*kept) : makeLoader(run.path));
    }
    m_runs = runs;
    m_runTable->setRuns(runs);
    m_runCard->setVisible(m_listsRuns && runs.size() > 1);
    regroup();
    if (!keepsAny)
        m_grid->resetZoom();
}

void CurvesView::setEmptyText(const QString &title, const QString &explanation)
{
    m_emptyTitle = title;
    m_emptyExplanation = explanation;
    showState();
}

void CurvesView::refresh()
{
    for (const auto &loader : m_loaders)
        loader->refresh();
}

bool CurvesView::isLoading() const
{
    return std::ranges::any_of(m_loaders, &RunLoader::isLoading);
}

qsizetype CurvesView::pointCount(const QString &series, int run) const
{
    const auto *found = run < m_runs.size() ? m_loaders.at(run)->store().find(series.toStdString()) : nullptr;
    return found ? qsizetype(found->points().size()) : 0;
}

QStringList CurvesView::chartTitles() const
{
    QStringList titles;
    for (const CurveGroup &group : m_grid->groups())
        titles.append(group.title);
    return titles;
}

void CurvesView::applyOptions()
{
    // Equal moves of the slider multiply the number of points averaged, up to a thousand.
    const double smoothing = 1 - std::pow(1000, -m_smoothing->value() / 100.0);
    m_smoothing->setToolTip(localNumber(smoothing, 3));
    m_grid->setOptions({smoothing, m_logScale->isChecked(), metrics::Axis(m_axis->currentIndex())});
}

void CurvesView::regroup()
{
    QList<LabelledStore> stores;
    m_groupedSeries = 0;
    for (qsizetype i = 0; i < m_runs.size(); ++i) {
        stores.append({m_runs[i].label, &m_loaders[i]->store()});
        m_groupedSeries += stores.last().store->series().size();
    }
    m_grid->setGroups(groupCurves(stores, m_filter->text().trimmed()));
    showState();
}

void CurvesView::showUpdate()
{
    std::size_t series = 0;
    for (const auto &loader : m_loaders)
        series += loader->store().series().size();
    if (series != m_groupedSeries) {
        regroup();
    } else {
        m_grid->setGroups(m_grid->groups());
        showState();
    }
    emit updated();
}

void CurvesView::showState()
{
    m_toolbar->setVisible(m_groupedSeries > 0);
    m_stack->setCurrentWidget(m_grid->groups().isEmpty() ? static_cast<QWidget *>(m_empty) : m_grid);
    const bool hasTimes =
        std::ranges::any_of(m_loaders, [](auto &loader) { return loader->store().startTime() > 0; });
    m_axis->setEnabled(hasTimes);
    m_axis->setToolTip(hasTimes ? QString() : tr("This log records no times."));
    showProblems();

    if (m_groupedSeries > 0)
        m_empty->setText(tr("No chart matches"), tr("Change or clear the filter."));
    else if (isLoading())
        m_empty->setText(tr("Loading curves…"), {});
    else if (std::ranges::any_of(m_loaders, [](auto &loader) { return bool(loader->error()); }))
        m_empty->setText(tr("The curves cannot be read"), {});
    else if (!m_emptyTitle.isEmpty())
        m_empty->setText(m_emptyTitle, m_emptyExplanation);
    else if (std::ranges::any_of(m_loaders, &RunLoader::isForeign))
        m_empty->setText(tr("No curves here"),
                         tr("Choose a TensorBoard event file, a CSV or JSON training log, "
                            "or a folder that holds one."));
    else
        m_empty->setText(tr("No curves yet"),
                         tr("They appear as soon as the trainer writes a TensorBoard, CSV or "
                            "JSON log, or prints a line such as loss=0.12."));
}

void CurvesView::showProblems()
{
    QStringList problems;
    auto severity = Banner::Severity::Warning;
    for (qsizetype i = 0; i < m_runs.size(); ++i) {
        const auto &loader = m_loaders[i];
        if (loader->error()) {
            problems.prepend(localised(*loader->error()));
            severity = Banner::Severity::Error;
        }
        const QString whose = m_runs.size() > 1 ? m_runs[i].label + ": " : QString();
        for (const Message &warning : loader->store().warnings())
            problems.insert(metrics::isLimitWarning(warning) && !loader->error() ? 0 : problems.size(),
                            whose + localised(warning));
    }
    const QString problem = problems.size() > 1
                                ? tr("%1 (and %2 more)").arg(problems[0]).arg(problems.size() - 1)
                                : problems.value(0);
    // A banner that was dismissed stays away until there is something new.
    if (std::exchange(m_shownProblem, problem) == problem)
        return;
    m_banner->showMessage(severity, problem);
    m_banner->setToolTip(plainToolTip(problems.mid(0, 20).join('\n')));
    m_banner->setVisible(!problem.isEmpty());
}

void CurvesView::exportPng(const QString &path)
{
    startExport(
        path, [image = m_grid->toImage(), path] { return exportImage(image, path); },
        int(m_grid->chartsLeftOutOfImage()));
}

void CurvesView::exportCsv(const QString &path)
{
    startExport(path, [runs = m_runs, filter = m_filter->text().trimmed(), path] {
        return exportRuns(runs, filter, path);
    });
}

void CurvesView::startExport(const QString &path, std::function<Result<void>()> write, int chartsLeftOut)
{
    m_export.run([write](std::stop_token) { return write(); },
                 [this, path, chartsLeftOut](const Result<void> &result) {
                     if (!result)
                         return m_banner->showError(result.error());
                     if (chartsLeftOut > 0)
                         m_banner->showMessage(
                             Banner::Severity::Warning,
                             tr("Saved %1. Charts that did not fit: %2. Filter the charts to export those.")
                                 .arg(path, QString::number(chartsLeftOut)));
                     else
                         m_banner->showMessage(Banner::Severity::Success, tr("Saved %1.").arg(path));
                     emit exported(path);
                 });
}

} // namespace sortie::ui
