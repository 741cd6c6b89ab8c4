#include "results/thumbnailstrip.h"

#include "results/imagelist.h"
#include "support/text.h"
#include "theme/icons.h"
#include "theme/painting.h"

#include <QPainter>
#include <QPainterPath>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QWheelEvent>

namespace sortie::ui {
namespace {

using models::Mark;
using theme::Color;

constexpr QSize tileSize(104, 78);
constexpr int ringGap = 4;
constexpr int badgeHeight = 17;

class ThumbnailDelegate : public QStyledItemDelegate {
public:
    ThumbnailDelegate(const ImageList *list, QObject *parent) : QStyledItemDelegate(parent), m_list(list) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &) const override
    {
        return tileSize;
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const QRect cell(option.rect.topLeft(), tileSize);
        const QRect tile = cell.adjusted(ringGap, ringGap, -ringGap, -ringGap);
        painter->save();
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        if (const QPixmap thumbnail = m_list->thumbnailAt(index.row()); thumbnail.isNull()) {
            const bool failed = m_list->entryAt(index.row()).error.has_value();
            theme::drawBox(painter, tile, failed ? theme::tint(Color::Error) : theme::color(Color::Sunken));
            theme::icon(failed ? "error" : "image", failed ? Color::Error : Color::Border)
                .paint(painter, QRect(tile.center() - QPoint(11, 11), QSize(24, 24)));
        } else {
            paintImage(painter, tile, thumbnail, m_list->tallyAt(index.row()));
            paintBadge(painter, tile, m_list->tallyAt(index.row()));
        }
        if (const bool selected = option.state & QStyle::State_Selected;
            selected || option.state & QStyle::State_MouseOver) {
            painter->setBrush(Qt::NoBrush);
            painter->setPen(QPen(theme::color(selected ? Color::Accent : Color::Border), 2));
            painter->drawRoundedRect(cell.adjusted(1, 1, -1, -1), theme::cornerRadius + 3,
                                     theme::cornerRadius + 3);
        }
        painter->restore();
    }

private:
    static void paintImage(QPainter *painter, const QRectF &tile, const QPixmap &thumbnail,
                           const ImageTally &tally)
    {
        QRectF whole({}, QSizeF(thumbnail.size()).scaled(tile.size(), Qt::KeepAspectRatioByExpanding));
        whole.moveCenter(tile.center());
        const QTransform place(whole.width(), 0, 0, whole.height(), whole.x(), whole.y());
        QBrush image(thumbnail);
        image.setTransform(QTransform::fromScale(1.0 / thumbnail.width(), 1.0 / thumbnail.height()) * place);
        painter->setPen(Qt::NoPen);
        painter->setBrush(image);
        painter->drawRoundedRect(tile, theme::cornerRadius, theme::cornerRadius);

        painter->setBrush(Qt::NoBrush);
        for (const ImageTally::Outline &outline : tally.outlines) {
            painter->setPen(QPen(outline.color, 1.2));
            if (const QRectF shown = place.mapRect(outline.rect) & tile.adjusted(2, 2, -2, -2);
                !shown.isEmpty())
                painter->drawRoundedRect(shown, 1.5, 1.5);
        }
    }

    void paintBadge(QPainter *painter, const QRect &tile, const ImageTally &tally) const
    {
        if (!tally.isKnown)
            return;
        const bool showsDifferences = m_list->order() == ImageList::Order::MostDifferent;
        const bool isWrong = !showsDifferences && tally.mistakes.value_or(0) > 0;
        const QString text = showsDifferences          ? Tr::tr("%1 differ").arg(tally.differences)
                             : !tally.answer.isEmpty() ? tally.answer
                             : isWrong                 ? Tr::tr("%1 wrong").arg(*tally.mistakes)
                                                       : QString::number(tally.objects);
        QFont font = theme::font(theme::Text::Caption);
        font.setWeight(QFont::DemiBold);
        font.setPointSizeF(font.pointSizeF() * 0.9);
        const QFontMetrics metrics(font);
        const int padding = theme::space::medium;
        const QString shown = metrics.elidedText(text, Qt::ElideRight, tile.width() - padding - 2 * ringGap);
        QRect badge(0, 0, metrics.horizontalAdvance(shown) + padding, badgeHeight);
        badge.moveBottomRight(tile.bottomRight() - QPoint(ringGap, ringGap));
        theme::drawBox(painter, badge,
                       isWrong ? models::kindColor(Mark::Kind::FalsePositive).darker(115)
                               : QColor(16, 18, 22, 200),
                       Qt::transparent, badgeHeight / 2.0);
        painter->setFont(font);
        painter->setPen(Qt::white);
        painter->drawText(badge, Qt::AlignCenter, shown);
    }

    const ImageList *m_list;
};

} // namespace

ThumbnailStrip::ThumbnailStrip(ImageList *list)
{
    setObjectName("thumbnailStrip");
    setAccessibleName(Tr::tr("Images"));
    setModel(list);
    setItemDelegate(new ThumbnailDelegate(list, this));
    setFlow(LeftToRight);
    setUniformItemSizes(true);
    setFrameShape(NoFrame);
    setEditTriggers(NoEditTriggers);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalScrollBar()->setSingleStep(tileSize.width() / 3);
    viewport()->setAutoFillBackground(false);
    viewport()->setAttribute(Qt::WA_Hover);
    setFixedHeight(tileSize.height() + horizontalScrollBar()->sizeHint().height());
}

void ThumbnailStrip::wheelEvent(QWheelEvent *event)
{
    const QPoint turn = event->angleDelta();
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - turn.x() - turn.y());
}

} // namespace sortie::ui
