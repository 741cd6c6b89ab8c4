#include "models/drawing.h"

#include "models/lettering.h"
#include "support/text.h"

#include <QPainter>

#include <array>
#include <ranges>

namespace sortie::models {
namespace {

// In pixels, at a weight of 1.
constexpr double lineWidth = 2;
constexpr double textSize = 12;
constexpr double tagHeight = 19;
constexpr double tagPadding = 6;
constexpr double radius = 3;

constexpr double fadedOpacity = 0.25;
constexpr int maskAlpha = 96;
constexpr int longestMaskSide = 2048;
constexpr qsizetype longestName = 40;

struct Tag {
    QPainterPath text;
    QRectF rect;
};

Tag tagOf(const Mark &mark, double weight)
{
    const QString name =
        mark.name.size() > longestName ? mark.name.left(longestName) + QChar(u'…') : mark.name;
    const QString caption = mark.kind == Mark::Kind::Missed
                                ? Tr::tr("missed %1").arg(name)
                                : name + ' ' + QString::number(mark.detection.score, 'f', 2);
    const QPainterPath text = outlineOfText(caption, textSize * weight);
    return {text,
            {0, 0, std::ceil(text.controlPointRect().right() + 2 * tagPadding * weight), tagHeight * weight}};
}

void paintTag(QPainter &painter, const Tag &tag, const QColor &fill, double weight)
{
    const bool isLight = 0.299 * fill.redF() + 0.587 * fill.greenF() + 0.114 * fill.blueF() > 0.58;
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(tag.rect, radius * weight, radius * weight);
    const QPointF baseLine(tag.rect.left() + tagPadding * weight,
                           std::round(tag.rect.center().y() + 0.35 * textSize * weight));
    painter.fillPath(tag.text.translated(baseLine), isLight ? QColor(0x14161b) : QColor(Qt::white));
}

void paintBox(QPainter &painter, const QRectF &box, const Mark &mark, double weight)
{
    // A dark rim keeps the line apart from a background of its own colour.
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(QColor(0, 0, 0, 60), (lineWidth + 1.5) * weight));
    painter.drawRoundedRect(box, radius * weight, radius * weight);
    QPen pen(mark.color(), lineWidth * weight);
    // A dashed line is made piece by piece, even far outside the view, so a huge one is left whole.
    if (mark.kind == Mark::Kind::Missed && box.width() + box.height() < 20'000 * weight)
        pen.setDashPattern({2.5, 2.5});
    painter.setPen(pen);
    painter.drawRoundedRect(box, radius * weight, radius * weight);
}

/// Above the box, else within it or below: the first place at which the tag covers nothing that is taken.
std::optional<QRectF> freePlace(QRectF tag, const QRectF &box, const QRectF &visible,
                                const QList<QRectF> &taken)
{
    for (const double top :
         {box.top() - tag.height() + 1, box.top(), box.bottom() - 1, box.bottom() - tag.height()}) {
        tag.moveTo(
            std::round(std::max(visible.left(), std::min(box.left() - 1, visible.right() - tag.width()))),
            std::round(std::max(visible.top(), std::min(top, visible.bottom() - tag.height()))));
        if (std::ranges::none_of(taken, [&](const QRectF &other) { return other.intersects(tag); }))
            return tag;
    }
    return {};
}

QImage maskLayer(const Marks &marks, QSize image)
{
    const double scale = std::min(1.0, double(longestMaskSide) / std::max(image.width(), image.height()));
    const auto scaled = [scale](int pixels) { return int(std::ceil(pixels * scale)); };
    QImage layer;
    for (const Mark &mark : std::views::reverse(marks)) {
        const detection::Mask &mask = mark.detection.mask;
        if (mask.isNull() || QSize(mask.width, mask.height) != image)
            continue;
        if (layer.isNull()) {
            layer =
                QImage(scaled(image.height()), scaled(image.width()), QImage::Format_ARGB32_Premultiplied);
            layer.fill(Qt::transparent);
        }
        const QColor color = mark.color();
        const QRgb wash = qPremultiply(qRgba(color.red(), color.green(), color.blue(), maskAlpha));
        forEachSpan(mask, [&](int x, int top, int bottom) {
            auto *column = reinterpret_cast<QRgb *>(layer.scanLine(int(x * scale)));
            std::fill(column + scaled(top), column + scaled(bottom), wash);
        });
    }
    return layer;
}

} // namespace

QColor classColor(int classId)
{
    static constexpr std::array<QRgb, 12> colors{0x3d7bff, 0xff7a1a, 0x12c48b, 0xf0388a, 0x9061ff, 0x14c8e6,
                                                 0xffcf24, 0x8fd61e, 0xd545e8, 0xf5463d, 0x0f9aa8, 0xffa1c5};
    return {colors.at(std::size_t(classId) % colors.size())};
}

QColor kindColor(Mark::Kind kind)
{
    static constexpr std::array<QRgb, 4> colors{0x8a93a3, 0x2fd67b, 0xf5384e, 0xffc224};
    return {colors.at(std::size_t(kind))};
}

QColor Mark::color() const
{
    return kind == Kind::Plain ? classColor(detection.classId) : kindColor(kind);
}

QRectF Mark::rect() const
{
    return {detection.box.x1, detection.box.y1, detection.box.width(), detection.box.height()};
}

Marks marksOf(const detection::Detections &detections, const detection::ModelInfo &model,
              const std::optional<Judgement> &judgement)
{
    Marks marks;
    for (const detection::Detection &found : detections) {
        const Verdict verdict =
            judgement ? judgement->verdicts[std::size_t(marks.size())] : Verdict::Unjudged;
        const Mark::Kind kind = verdict == Verdict::Correct         ? Mark::Kind::Correct
                                : verdict == Verdict::FalsePositive ? Mark::Kind::FalsePositive
                                                                    : Mark::Kind::Plain;
        marks.append({found, toQt(model.nameOf(found.classId)), kind});
    }
    for (const Target &target : judgement ? judgement->missed : Targets())
        marks.append(
            {{target.classId, 0, target.box}, toQt(model.nameOf(target.classId)), Mark::Kind::Missed});
    return marks;
}

Overlay::Overlay(Marks marks, QSize image, detection::Task task, Layers layers)
    : m_marks(std::move(marks)), m_image(image), m_task(task), m_layers(layers)
{
    if (layers.masks)
        m_masks = maskLayer(m_marks, image);
}

void Overlay::paintMasks(const Canvas &canvas) const
{
    if (m_masks.isNull())
        return;
    const QRectF &target = canvas.target;
    canvas.painter.save();
    canvas.painter.setTransform(
        {0, target.height() / m_masks.width(), target.width() / m_masks.height(), 0, target.x(), target.y()},
        true);
    canvas.painter.drawImage(0, 0, m_masks);
    canvas.painter.restore();
}

void Overlay::paintBoxes(const Canvas &canvas) const
{
    const auto &[painter, target, visible, weight, focus] = canvas;
    const bool hasFocus = focus >= 0 && focus < m_marks.size();
    const QTransform place(target.width() / m_image.width(), 0, 0, target.height() / m_image.height(),
                           target.x(), target.y());
    painter.setOpacity(hasFocus ? fadedOpacity : 1);
    if (m_layers.boxes) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(QColor(255, 255, 255, 220), weight));
        for (const Target &found : m_foundLabels)
            painter.drawRect(place.mapRect(Mark{{.box = found.box}}.rect()));
        for (const Mark &mark : std::views::reverse(m_marks))
            paintBox(painter, place.mapRect(mark.rect()), mark, weight);
    }
    // A label hides neither a better one nor a small box. Zooming in makes room for those that are left out.
    QList<QRectF> taken;
    for (const Mark &mark : hasFocus ? Marks{m_marks[focus]} : m_marks) {
        const QRectF box = place.mapRect(mark.rect());
        if (m_layers.boxes && box.height() < 1.5 * tagHeight * weight &&
            visible.height() > 4 * tagHeight * weight)
            taken.append(box.adjusted(0, lineWidth, 0, -lineWidth));
    }
    const auto label = [&](const Mark &mark) {
        const QRectF box = place.mapRect(mark.rect());
        if (!box.intersects(visible))
            return;
        Tag tag = tagOf(mark, weight);
        if (const auto rect = freePlace(tag.rect, box, visible, taken)) {
            tag.rect = taken.emplace_back(*rect);
            paintTag(painter, tag, mark.color(), weight);
        }
    };
    if (m_layers.labels && !hasFocus)
        std::ranges::for_each(m_marks, label);
    painter.setOpacity(1);
    if (hasFocus) {
        paintBox(painter, place.mapRect(m_marks[focus].rect()), m_marks[focus], 1.3 * weight);
        label(m_marks[focus]);
    }
}

void Overlay::paintRanking(const Canvas &canvas) const
{
    if (!m_layers.labels)
        return;
    const double weight = canvas.weight;
    QPointF corner = canvas.visible.topLeft() + QPointF(tagPadding, tagPadding) * weight;
    for (qsizetype i = 0; i < m_marks.size(); ++i) {
        const Mark &mark = m_marks[i];
        const double size = i == 0 ? 1.35 * weight : weight;
        Tag tag = tagOf(mark, size);
        tag.rect.moveTo(corner.toPoint());
        paintTag(canvas.painter, tag,
                 i == 0 || mark.kind != Mark::Kind::Plain ? mark.color() : QColor(20, 22, 27, 190), size);
        corner.ry() += tag.rect.height() + radius * weight;
    }
}

int Overlay::markAt(QPointF point) const
{
    int smallest = -1;
    for (int i = 0; i < m_marks.size(); ++i) {
        if (m_marks[i].rect().contains(point) &&
            (smallest < 0 || m_marks[i].detection.box.area() < m_marks[smallest].detection.box.area()))
            smallest = i;
    }
    return smallest;
}

} // namespace sortie::models
