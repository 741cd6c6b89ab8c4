#include "results/imagesview.h"

#include "models/batch.h"
#include "results/detectiontable.h"
#include "results/explainpanel.h"
#include "results/filterpanel.h"
#include "results/imagelist.h"
#include "results/imageview.h"
#include "results/modelpane.h"
#include "results/thumbnailstrip.h"
#include "support/localised.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"

#include <QComboBox>
#include <QKeyEvent>
#include <QToolButton>

namespace sortie::ui {

using Order = ImageList::Order;

constexpr int sideWidth = 296;

ImagesView::ImagesView(ModelSession *session)
    : m_session(session), m_filter(new FilterPanel(session)), m_explain(new ExplainPanel(session)),
      m_list(new ImageList(session, this)), m_strip(new ThumbnailStrip(m_list)), m_table(new DetectionTable),
      m_panes{new ModelPane(session, 0), new ModelPane(session, 1)},
      m_place(makeLabel({}, theme::Text::Strong)), m_caption(new ElidedLabel(theme::Text::Muted)),
      m_order(new QComboBox), m_stripPanel(makeStripPanel())
{
    for (int lane = 0; lane < laneCount; ++lane) {
        m_panes.at(lane)->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
        connectPane(lane);
    }
    m_filter->setFixedWidth(sideWidth);
    m_explain->setFixedWidth(sideWidth);
    m_table->setFixedWidth(sideWidth);
    QLayout *panes = makeHBox({{m_panes[0], 1}, {m_panes[1], 1}}, theme::space::small);
    QLayout *main = makeVBox({{panes, 1}, m_stripPanel}, theme::space::small);
    QLayout *side = makeVBox({m_filter, m_explain, {m_table, 1}});
    setHBox(this, {{main, 1}, side}, theme::space::medium);

    connect(m_filter, &FilterPanel::changed, this, &ImagesView::applyFilter);
    connect(m_table, &DetectionTable::laneChanged, this, &ImagesView::showTable);
    connect(m_table, &DetectionTable::markSelected, this,
            [this](int mark) { m_panes.at(activeLane())->view()->setFocusedMark(mark); });
    connect(m_table, &DetectionTable::markSelected, m_explain, &ExplainPanel::selectMark);
    connect(m_explain, &ExplainPanel::heatChanged, this,
            [this](int lane, const models::HeatMap &heat) { m_panes.at(lane)->view()->setHeat(heat); });
    connect(session, &ModelSession::loadingChanged, this, &ImagesView::showLanes);
    connect(session, &ModelSession::currentChanged, this, &ImagesView::showCurrent);
    connect(session, &ModelSession::imagesChanged, this,
            [this] { m_stripPanel->setVisible(!m_session->entries().isEmpty()); });
    connect(session, &ModelSession::entryChanged, this, [this](int position) {
        if (position == m_session->current())
            showFilteredResults();
    });
    m_stripPanel->hide();
    showLanes();
    applyFilter();
}

QWidget *ImagesView::makeStripPanel()
{
    m_caption->setObjectName("imageCaption");
    setNames(m_order, "imageOrder", tr("Order of the images"));
    m_order->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    QToolButton *clear = makeIconButton("trash", tr("Remove all images from this page"), "clearImages");
    QLayout *header = makeHBox({m_place, {m_caption, 1}, m_order, clear}, theme::space::small);
    header->setContentsMargins(theme::space::tiny, 0, 0, 0);

    connect(clear, &QToolButton::clicked, m_session, &ModelSession::clearImages);
    connect(m_order, &QComboBox::activated, this, [this] {
        m_userChoseOrder = true;
        m_list->setOrder(Order(m_order->currentData().toInt()));
        m_strip->setCurrentIndex(m_list->index(0));
    });
    connect(m_strip->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex &index) {
                if (!index.isValid() || m_list->positionAt(index.row()) == m_session->current())
                    return;
                m_followsFirstRow = false;
                m_session->setCurrent(m_list->positionAt(index.row()));
            });
    connect(m_list, &ImageList::sorted, this, [this] {
        if (m_followsFirstRow && m_session->model(0) && m_session->isDone() &&
            m_list->order() != Order::Added)
            m_strip->setCurrentIndex(m_list->index(0));
        m_followsFirstRow = m_followsFirstRow && !(m_session->model(0) && m_session->isDone());
        m_strip->scrollTo(m_strip->currentIndex());
        showCaption();
    });
    return makeWidget(makeVBox({header, m_strip}, theme::space::tiny));
}

void ImagesView::connectPane(int lane)
{
    const ModelPane *pane = m_panes.at(lane);
    connect(pane, &ModelPane::weightsWanted, this, &ImagesView::weightsWanted);
    connect(pane, &ModelPane::imagesWanted, this, &ImagesView::imagesWanted);
    connect(pane->view(), &ImageView::framingChanged, m_panes.at(1 - lane)->view(), &ImageView::setFraming);
    connect(pane->view(), &ImageView::markClicked, this, [this, lane](int mark) {
        if (m_session->model(lane))
            m_table->setLane(lane);
        m_table->selectMark(mark);
    });
}

models::Marks ImagesView::marks(int lane) const
{
    return m_panes.at(lane)->view()->overlay().marks();
}

int ImagesView::activeLane() const
{
    return m_table->lane();
}

int ImagesView::laneAt(QPoint global) const
{
    return m_panes[1]->isVisible() && m_panes[1]->rect().contains(m_panes[1]->mapFromGlobal(global)) ? 1 : 0;
}

void ImagesView::applyFilter()
{
    const ResultFilter filter = m_filter->filter();
    m_readers = readersOf(*m_session, filter);
    m_list->setFilter(filter);
    offerOrders();
    if (std::exchange(m_hadTruth, m_filter->hasTruth()) != m_filter->hasTruth())
        m_followsFirstRow = m_hadTruth;
    showFilteredResults();
}

void ImagesView::offerOrders()
{
    m_order->clear();
    m_order->addItem(tr("In the order added"), int(Order::Added));
    if (m_filter->hasTruth() && m_filter->filter().showsTruth)
        m_order->addItem(tr("Worst first"), int(Order::WorstFirst));
    if (m_session->model(1))
        m_order->addItem(tr("Most different first"), int(Order::MostDifferent));
    m_order->setCurrentIndex(
        std::max(0, m_order->findData(int(m_userChoseOrder ? m_list->order() : Order::WorstFirst))));
    m_order->setVisible(m_order->count() > 1);
    if (const auto order = Order(m_order->currentData().toInt()); order != m_list->order()) {
        m_list->setOrder(order);
        if (order == Order::WorstFirst)
            m_strip->setCurrentIndex(m_list->index(0));
    }
}

void ImagesView::showLanes()
{
    m_panes[1]->setVisible(m_session->isInUse(1));
    m_table->setComparing(m_session->model(1).has_value());
    showTable();
}

void ImagesView::showCurrent()
{
    m_strip->setCurrentIndex(m_list->indexOf(m_session->current()));
    m_panes[0]->view()->setFraming({});
    showFilteredResults();
}

void ImagesView::showFilteredResults()
{
    const ImageEntry entry = m_session->currentEntry();
    QString cutWarning;
    for (int lane = 0; lane < laneCount; ++lane) {
        std::optional<ResultReader> &reader = m_readers.at(lane);
        const FilteredResult filtered = reader ? reader->read(entry, lane) : FilteredResult();
        m_panes.at(lane)->view()->setOverlay(reader ? reader->overlayOf(filtered, entry.size)
                                                    : models::Overlay());
        if (filtered.wasCut)
            cutWarning = models::cutWarning(reader->model(), 1);
    }
    if (std::exchange(m_cutWarning, cutWarning) != cutWarning)
        emit cutChanged(cutWarning);
    showTable();
}

void ImagesView::showTable()
{
    for (const ModelPane *pane : m_panes)
        pane->view()->setFocusedMark(-1);
    showCaption();
    const int lane = activeLane();
    const std::optional<ResultReader> &reader = m_readers.at(lane);
    const ImageEntry entry = m_session->currentEntry();
    if (!reader || m_session->current() < 0 || entry.error)
        m_table->showNote(tr("What the model finds is listed here."));
    else if (!entry.runs.at(lane).candidates)
        m_table->showNote(tr("Running the model…"));
    else
        m_table->setMarks(marks(lane), reader->model().task,
                          reader->filter().showsTruth && reader->hasTruth(entry.image));
    m_explain->setMarks(lane, marks(lane));
}

void ImagesView::showCaption()
{
    const ImageEntry entry = m_session->currentEntry();
    QStringList facts{entry.image.name()};
    if (!entry.size.isEmpty())
        facts.append(QStringLiteral("%1 × %2").arg(entry.size.width()).arg(entry.size.height()));
    if (!entry.conversion.empty())
        facts.append(localised(entry.conversion).split("; "));
    if (const ImageEntry::Run &run = entry.runs.at(activeLane()); run.candidates)
        facts.append(tr("%1 ms").arg(localNumber(run.milliseconds, run.milliseconds < 10 ? 1 : 0)));
    m_caption->setText(facts.join(" · "));
    m_place->setText(tr("%L1 of %L2")
                         .arg(m_list->indexOf(m_session->current()).row() + 1)
                         .arg(m_session->entries().size()));
}

void ImagesView::keyPressEvent(QKeyEvent *event)
{
    if (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right)
        return QWidget::keyPressEvent(event);
    const QModelIndex next =
        m_list->index(m_strip->currentIndex().row() + (event->key() == Qt::Key_Left ? -1 : 1));
    if (next.isValid())
        m_strip->setCurrentIndex(next);
}

} // namespace sortie::ui
