#include "charts/chartgrid.h"

#include "charts/chartcard.h"
#include "theme/theme.h"

#include <QGraphicsLayout>
#include <QScrollBar>

namespace sortie::ui {

namespace {

constexpr int gap = theme::space::small;
constexpr int leastCardHeight = 168;
constexpr qsizetype maxChartsInImage = 60;

struct Layout {
    int columns = 1;
    int rows = 0;
    QSize pitch; ///< A card and its gap.

    [[nodiscard]] QRect cell(qsizetype index) const
    {
        return {QPoint(int(index % columns) * pitch.width(), int(index / columns) * pitch.height()),
                pitch - QSize(gap, gap)};
    }
};

/// Whole rows fill the view, so that no chart is cut off before the user scrolls.
Layout layoutFor(QSize view, qsizetype count)
{
    const int width = view.width();
    const int most = width < 480 ? 1 : width < 730 ? 2 : std::max(3, width / 380);
    Layout layout;
    layout.columns = count == 4 && most == 3 ? 2 : int(std::clamp<qsizetype>(count, 1, most));
    layout.rows = int((count + layout.columns - 1) / layout.columns);
    const int pitch = (width + gap) / layout.columns;
    const int height = view.height() + gap;
    const int fitting = std::min(qRound(height / (0.64 * pitch)), height / (leastCardHeight + gap));
    const int tallest = count == 1 ? height : std::max(pitch, leastCardHeight + gap);
    layout.pitch = {pitch, std::max(leastCardHeight + gap,
                                    std::min(tallest, height / std::max(1, std::min(fitting, layout.rows))))};
    return layout;
}

} // namespace

ChartGrid::ChartGrid(QWidget *parent) : QAbstractScrollArea(parent)
{
    setObjectName("chartGrid");
    setAccessibleName(tr("Charts"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setBackgroundRole(QPalette::Window);
    verticalScrollBar()->setSingleStep(theme::space::page);
}

void ChartGrid::setGroups(const QList<CurveGroup> &groups)
{
    m_groups = groups;
    arrange(true);
}

void ChartGrid::setOptions(const PlotOptions &options)
{
    const bool changesScale = options.axis != m_options.axis || options.isLog != m_options.isLog;
    m_options = options;
    if (changesScale)
        resetZoom();
    else
        arrange(true);
}

void ChartGrid::resetZoom()
{
    m_zooms.clear();
    arrange(true);
    emit zoomChanged(false);
}

QList<CurveGroup> ChartGrid::shownGroups() const
{
    const auto enlarged = std::ranges::find(m_groups, m_enlarged, &CurveGroup::title);
    return enlarged == m_groups.end() ? m_groups : QList<CurveGroup>{*enlarged};
}

ChartCard *ChartGrid::makeCard()
{
    auto *card = new ChartCard(viewport());
    connect(card, &ChartCard::zoomed, this, [this, card](const Zoom &zoom) {
        if (zoom.x || zoom.y)
            m_zooms[card->plot().title] = zoom;
        else
            m_zooms.remove(card->plot().title);
        emit zoomChanged(!m_zooms.isEmpty());
    });
    connect(card, &ChartCard::enlargeClicked, this, [this, card] {
        m_enlarged = m_enlarged == card->plot().title ? QString() : card->plot().title;
        arrange(true);
    });
    return card;
}

void ChartGrid::arrange(bool redraws)
{
    const QList<CurveGroup> groups = isVisible() ? shownGroups() : QList<CurveGroup>();
    const QSize view = viewport()->size();
    // The scroll bar's coming and going must not change the number of columns, or the two would take turns.
    Layout layout =
        layoutFor({width() - verticalScrollBar()->sizeHint().width(), view.height()}, groups.size());
    layout.pitch.setWidth((view.width() + gap) / layout.columns);
    if (isVisible()) {
        verticalScrollBar()->setRange(0, layout.rows * layout.pitch.height() - gap - view.height());
        verticalScrollBar()->setPageStep(view.height() + gap);
    }

    const int top = verticalScrollBar()->value();
    const qsizetype first = top / layout.pitch.height() * layout.columns;
    const qsizetype end = std::min<qsizetype>(
        groups.size(), ((top + view.height()) / layout.pitch.height() + 1) * layout.columns);
    for (const qsizetype index : m_cards.keys()) {
        if (index >= first && index < end)
            continue;
        ChartCard *card = m_spareCards.emplace_back(m_cards.take(index));
        card->hide();
        card->setCurves({}, m_options);
    }
    for (qsizetype index = first; index < end; ++index) {
        const bool isNew = !m_cards.contains(index);
        if (isNew)
            m_cards[index] = m_spareCards.isEmpty() ? makeCard() : m_spareCards.takeLast();
        ChartCard *card = m_cards[index];
        if (isNew || redraws) {
            card->setCurves(groups[index], m_options, m_zooms.value(groups[index].title));
            card->setEnlarged(groups[index].title == m_enlarged);
        }
        card->setGeometry(layout.cell(index).translated(0, -top));
        card->show();
    }
}

qsizetype ChartGrid::chartsLeftOutOfImage() const
{
    return std::max<qsizetype>(0, shownGroups().size() - maxChartsInImage);
}

QImage ChartGrid::toImage() const
{
    constexpr int scale = 2;
    const QList<CurveGroup> groups = shownGroups().mid(0, maxChartsInImage);
    const int columns = groups.size() == 4 ? 2 : int(std::clamp<qsizetype>(groups.size(), 1, 3));
    const Layout layout{columns, int((groups.size() + columns - 1) / columns),
                        columns == 1 ? QSize(900, 520) : QSize(440, 290)};
    QImage image(scale *
                     QSize(columns * layout.pitch.width() + gap, layout.rows * layout.pitch.height() + gap),
                 QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    image.fill(theme::color(theme::Color::Window));
    QPainter painter(&image);
    ChartCard card;
    card.setAttribute(Qt::WA_DontShowOnScreen);
    card.resize(layout.cell(0).size());
    card.show();
    for (qsizetype index = 0; index < groups.size(); ++index) {
        card.setCurves(groups[index], m_options, m_zooms.value(groups[index].title));
        card.chart()->layout()->activate();
        card.render(&painter, layout.cell(index).translated(gap, gap), card.rect());
    }
    return image;
}

void ChartGrid::resizeEvent(QResizeEvent * /*event*/)
{
    arrange(false);
}

void ChartGrid::showEvent(QShowEvent * /*event*/)
{
    arrange(true);
}

void ChartGrid::scrollContentsBy(int /*dx*/, int /*dy*/)
{
    arrange(false);
}

} // namespace sortie::ui
