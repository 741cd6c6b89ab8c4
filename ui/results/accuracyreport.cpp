#include "results/accuracyreport.h"

#include "models/drawing.h"
#include "results/bardelegate.h"
#include "results/classpicker.h"
#include "results/curveplot.h"
#include "results/modelpane.h"
#include "support/localised.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QStandardItemModel>
#include <QTreeView>

namespace sortie::ui {

using models::Evaluation;
using models::Scores;

namespace {

constexpr int firstFigureColumn = 2;
constexpr int columnCount = 6;

/// Two models may number a class differently, or, where labels were paired by number, name it differently.
const Scores *scoresOf(const Evaluation &evaluation, const QString &className, int classId)
{
    auto found = std::ranges::find(evaluation.classes, className, &Scores::name);
    if (found == evaluation.classes.end())
        found = std::ranges::find(evaluation.classes, classId, &Scores::classId);
    return found == evaluation.classes.end() ? nullptr : &*found;
}

QStandardItem *cellOf(const QVariant &value, const QVariant &barColor = {})
{
    auto *item = new QStandardItem;
    item->setData(value, Qt::DisplayRole);
    item->setData(barColor, BarDelegate::colorRole);
    return item;
}

} // namespace

AccuracyReport::AccuracyReport()
    : m_tiles(new QHBoxLayout), m_rows(new QStandardItemModel(0, columnCount, this)), m_table(new QTreeView),
      m_plotTitle(new ElidedLabel(theme::Text::Strong)), m_plot(new CurvePlot),
      m_footnote(new ElidedLabel(theme::Text::Muted)), m_useConfidence(makeButton({}, "useBestConfidence"))
{
    setObjectName("accuracyReport");
    setNames(m_table, "accuracyTable", tr("Accuracy of each class"));
    m_table->setModel(m_rows);
    styleAsTable(m_table);
    m_table->sortByColumn(1, Qt::DescendingOrder);
    m_table->setSortingEnabled(true);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_table->header()->resizeSection(1, 72);
    for (int column = firstFigureColumn; column < columnCount; ++column) {
        m_table->setItemDelegateForColumn(column, new BarDelegate(3, this));
        m_table->header()->resizeSection(column, 98);
    }

    auto *plotCard = new Card(theme::space::medium);
    addItems(plotCard->column(), {m_plotTitle, {m_plot, 1}});
    QLayout *middle = makeHBox({{Card::around(m_table), 3}, {plotCard, 2}});
    QLayout *foot = makeHBox({{m_footnote, 1}, m_useConfidence});
    setVBox(this, {m_tiles, {middle, 1}, foot}, theme::space::medium);

    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &AccuracyReport::showCurves);
    connect(m_useConfidence, &QPushButton::clicked, this,
            [this] { emit confidenceChosen(m_evaluations[0].evaluation.confidence); });
}

void AccuracyReport::setEvaluations(QList<ModelEvaluation> evaluations)
{
    m_evaluations = std::move(evaluations);
    const Evaluation &first = m_evaluations[0].evaluation;
    m_footnote->setText(
        tr("Images: %L1 · Labels: %L2 · Precision and recall are at the confidence with the best F1.")
            .arg(first.images)
            .arg(first.all.instances));
    m_useConfidence->setText(tr("See the images at confidence %1").arg(localNumber(first.confidence, 2)));
    m_useConfidence->setVisible(!first.top1);
    showTiles();
    showTable();
    showCurves();
}

void AccuracyReport::showTiles()
{
    while (const QLayoutItem *tile = m_tiles->itemAt(0))
        delete tile->widget();
    addTile(tr("Top-1 accuracy"), tr("The share of images whose first answer is right."),
            [](const Evaluation &e) { return e.top1; });
    addTile(tr("Top-5 accuracy"), tr("The share of images with the right class among five answers."),
            [](const Evaluation &e) { return e.top5; });
    if (!m_evaluations[0].evaluation.top1) {
        addTile(tr("mAP50"), tr("Mean average precision, where a box needs an IoU of 0.5 with its label."),
                [](const Evaluation &e) { return e.all.ap50; });
        addTile(tr("mAP50-95"), tr("The same, averaged over IoU thresholds from 0.5 to 0.95."),
                [](const Evaluation &e) { return e.all.ap50To95; });
    }
    addTile(tr("Mask mAP50-95"), tr("By the IoU of masks instead of boxes."),
            [](const Evaluation &e) { return e.masks ? std::optional(e.masks->ap50To95) : std::nullopt; });
    addTile(tr("Precision"), tr("The share of detections that are right."),
            [](const Evaluation &e) { return e.all.precision; });
    addTile(tr("Recall"), tr("The share of labelled objects that are found."),
            [](const Evaluation &e) { return e.all.recall; });
}

void AccuracyReport::addTile(const QString &title, const QString &help,
                             const std::function<std::optional<double>(const Evaluation &)> &figureOf)
{
    const std::optional<double> first = figureOf(m_evaluations[0].evaluation);
    if (!first)
        return;
    const bool isComparing = m_evaluations.size() > 1;
    auto *tile = new Card(theme::space::medium);
    tile->setToolTip(help);
    tile->column()->setSpacing(0);
    tile->column()->addWidget(makeLabel(isComparing ? tr("%1 of A").arg(title) : title, theme::Text::Muted));
    QLabel *figure = makeLabel(localNumber(*first, 3), theme::Text::Display);
    figure->setObjectName("figure " + title);
    tile->column()->addWidget(figure);
    if (const auto second = isComparing ? figureOf(m_evaluations[1].evaluation) : std::nullopt)
        tile->column()->addWidget(makeLabel(
            tr("B: %1 (%2)").arg(localNumber(*second, 3)).arg(QString::asprintf("%+.3f", *second - *first))));
    tile->column()->addStretch();
    m_tiles->addWidget(tile, 1);
}

void AccuracyReport::showTable()
{
    const bool isComparing = m_evaluations.size() > 1;
    m_rows->setRowCount(0);
    m_rows->setHorizontalHeaderLabels(
        QStringList{tr("Class"), tr("Labels")} +
        (isComparing ? QStringList{tr("AP50 A"), tr("AP50 B"), tr("AP50-95 A"), tr("AP50-95 B")}
                     : QStringList{tr("Precision"), tr("Recall"), tr("AP50"), tr("AP50-95")}));
    for (const Scores &scores : std::as_const(m_evaluations[0].evaluation.classes)) {
        QList<QStandardItem *> row{
            new QStandardItem(classDot(models::classColor(scores.classId)), scores.name),
            cellOf(scores.instances)};
        if (isComparing) {
            const Scores *other = scoresOf(m_evaluations[1].evaluation, scores.name, scores.classId);
            for (const auto figure : {&Scores::ap50, &Scores::ap50To95})
                row << cellOf(scores.*figure, laneColor(0))
                    << cellOf(other ? other->*figure : QVariant(), laneColor(1));
        } else {
            for (const double figure : {scores.precision, scores.recall, scores.ap50, scores.ap50To95})
                row << cellOf(figure, laneColor(0));
        }
        row[0]->setData(scores.classId, Qt::UserRole);
        m_rows->appendRow(row);
    }
    m_rows->sort(m_table->header()->sortIndicatorSection(), m_table->header()->sortIndicatorOrder());
}

void AccuracyReport::showCurves()
{
    const QModelIndex row = m_table->selectionModel()->selectedRows().value(0);
    const QString chosen = row.data().toString();
    QList<CurvePlot::Curve> leading;
    for (int lane = 0; lane < m_evaluations.size(); ++lane) {
        const auto &[name, evaluation] = m_evaluations.at(lane);
        if (const Scores *scores = chosen.isEmpty()
                                       ? &evaluation.all
                                       : scoresOf(evaluation, chosen, row.data(Qt::UserRole).toInt()))
            leading.append({scores->curve, lane, tr("%1 · AP50 %2").arg(name, localNumber(scores->ap50, 3))});
    }
    QList<QPolygonF> background;
    if (m_evaluations.size() == 1) {
        for (const Scores &scores : std::as_const(m_evaluations[0].evaluation.classes))
            background.append(scores.curve);
    }
    m_plotTitle->setText(tr("Precision and recall: %1").arg(chosen.isEmpty() ? tr("all classes") : chosen));
    m_plot->setCurves(leading, background);
}

} // namespace sortie::ui
