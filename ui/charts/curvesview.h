#pragma once

#include "base/result.h"
#include "charts/run.h"
#include "support/background.h"

#include <QTimer>
#include <QWidget>

#include <memory>

class QComboBox;
class QLineEdit;
class QSlider;
class QStackedWidget;
class QToolButton;

namespace sortie::ui {

class Banner;
class ChartGrid;
class EmptyState;
class RunLoader;
class RunTable;

/// The charts of one run, or of several overlaid, with their toolbar. It follows the files by itself.
class CurvesView : public QWidget {
    Q_OBJECT

public:
    using Run = CurvesRun;

    explicit CurvesView(QWidget *parent = nullptr);
    ~CurvesView() override;

    /// Runs that are shown already are not loaded again, so this is cheap to repeat.
    void setRuns(const QList<Run> &runs);
    /// Replaces what is said while there are no curves, as for a job that has ended. Empty restores it.
    void setEmptyText(const QString &title, const QString &explanation);

    /// For readings that have times and no steps.
    void showOverTimeOnly();
    /// For an owner that lists the runs itself. Run N has theme::seriesColor(N).
    void hideRunTable();

    [[nodiscard]] bool isLoading() const;
    [[nodiscard]] qsizetype pointCount(const QString &series, int run = 0) const;
    /// In the order of the grid.
    [[nodiscard]] QStringList chartTitles() const;

    /// Both write in the background, and say in the banner how it went.
    void exportPng(const QString &path);
    void exportCsv(const QString &path);

public slots:
    /// Looks for new points now.
    void refresh();

signals:
    /// The charts show new points.
    void updated();
    void exported(const QString &path);

private:
    QWidget *makeToolbar();
    QToolButton *makeExportButton();
    std::unique_ptr<RunLoader> makeLoader(const QString &path);
    void applyOptions();
    void regroup();
    void showUpdate();
    void showState();
    void showProblems();
    void startExport(const QString &path, std::function<Result<void>()> write, int chartsLeftOut = 0);

    QList<Run> m_runs;
    std::vector<std::unique_ptr<RunLoader>> m_loaders;
    std::size_t m_groupedSeries = 0;
    bool m_listsRuns = true;
    QString m_emptyTitle;
    QString m_emptyExplanation;
    QString m_shownProblem;
    QTimer m_redraw;
    Background m_export;

    QLineEdit *m_filter;
    QSlider *m_smoothing;
    QToolButton *m_logScale;
    QComboBox *m_axis;
    ChartGrid *m_grid;
    QWidget *m_toolbar;
    Banner *m_banner;
    RunTable *m_runTable;
    QWidget *m_runCard;
    EmptyState *m_empty;
    QStackedWidget *m_stack;
};

} // namespace sortie::ui
