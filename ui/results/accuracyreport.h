#pragma once

#include "models/evaluation.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QPushButton;
class QStandardItemModel;
class QTreeView;

namespace sortie::ui {

class CurvePlot;

struct ModelEvaluation {
    QString modelName;
    models::Evaluation evaluation;
};

/// The headline figures, a table of the classes, and the curve of the class that is selected.
class AccuracyReport : public QWidget {
    Q_OBJECT

public:
    AccuracyReport();

    /// One for each lane.
    void setEvaluations(QList<ModelEvaluation> evaluations);

signals:
    void confidenceChosen(double confidence);

private:
    void showTiles();
    void addTile(const QString &title, const QString &help,
                 const std::function<std::optional<double>(const models::Evaluation &)> &figureOf);
    void showTable();
    void showCurves();

    QList<ModelEvaluation> m_evaluations;
    QHBoxLayout *m_tiles;
    QStandardItemModel *m_rows;
    QTreeView *m_table;
    QLabel *m_plotTitle;
    CurvePlot *m_plot;
    QLabel *m_footnote;
    QPushButton *m_useConfidence;
};

} // namespace sortie::ui
