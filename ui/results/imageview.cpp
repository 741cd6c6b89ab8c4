#include "results/imageview.h"

#include "models/annotate.h"
#include "theme/painting.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"

#include <QApplication>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>

namespace sortie::ui {

namespace {

constexpr double zoomStepFactor = 1.4;
constexpr double greatestScale = 32;
/// Beyond this, pixels are shown as squares: someone who zooms so far wants to see them.
constexpr double smoothestScale = 4;
constexpr int margin = theme::space::small;

} // namespace

ImageView::ImageView(QWidget *parent)
    : QWidget(parent), m_zoomLabel(makeLabel({}, theme::Text::Caption)), m_zoomBar(makeZoomBar())
{
    setObjectName("imageView");
    setAccessibleName(tr("Image with detections"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(200, 160);
}

QWidget *ImageView::makeZoomBar()
{
    QToolButton *out = makeIconButton("minus", tr("Zoom out (-)"), "zoomOut");
    QToolButton *in = makeIconButton("plus", tr("Zoom in (+)"), "zoomIn");
    QToolButton *fit = makeIconButton("fit-image", tr("Fit the image (0)"), "zoomFit");
    connect(out, &QToolButton::clicked, this, [this] { zoomStep(-1); });
    connect(in, &QToolButton::clicked, this, [this] { zoomStep(1); });
    connect(fit, &QToolButton::clicked, this, [this] { setFraming({}); });
    m_zoomLabel->setAlignment(Qt::AlignCenter);
    m_zoomLabel->setFixedWidth(m_zoomLabel->fontMetrics().horizontalAdvance("8888%"));

    auto *bar = new Card(1, this);
    bar->column()->addLayout(makeHBox({out, m_zoomLabel, in, fit}, 0));
    bar->setCursor(Qt::ArrowCursor);
    bar->setAttribute(Qt::WA_NoMousePropagation);
    return bar;
}

void ImageView::setImage(ImageLevels levels, QSize size)
{
    m_levels = std::move(levels);
    m_size = size;
    updateZoomBar();
    update();
}

void ImageView::setOverlay(models::Overlay overlay)
{
    m_overlay = std::move(overlay);
    update();
}

void ImageView::setHeat(models::HeatMap heat)
{
    m_heat = std::move(heat);
    update();
}

void ImageView::setFocusedMark(int mark)
{
    m_focusedMark = mark;
    update();
    if (mark < 0 || mark >= m_overlay.marks().size() || m_size.isEmpty())
        return;
    const QPointF middle = m_overlay.marks()[mark].rect().center();
    const QPointF fraction(middle.x() / m_size.width(), middle.y() / m_size.height());
    const QRectF whole = imageRect();
    if (!QRectF(rect()).contains(whole.x() + fraction.x() * whole.width(),
                                 whole.y() + fraction.y() * whole.height()))
        setFraming({m_framing.zoom, fraction});
}

double ImageView::fitScale() const
{
    if (m_size.isEmpty())
        return 1;
    return std::min(double(width() - 2 * margin) / m_size.width(),
                    double(height() - 2 * margin) / m_size.height());
}

QRectF ImageView::imageRect() const
{
    const QSizeF size = QSizeF(m_size) * fitScale() * m_framing.zoom;
    const auto start = [](double view, double image, double centre) {
        const double slack = view - 2 * margin - image;
        return slack >= 0 ? margin + slack / 2
                          : std::clamp<double>(view / 2 - centre * image, margin + slack, margin);
    };
    return {{start(width(), size.width(), m_framing.centre.x()),
             start(height(), size.height(), m_framing.centre.y())},
            size};
}

void ImageView::setFraming(Framing framing)
{
    if (std::exchange(m_framing, framing) == framing)
        return;
    updateZoomBar();
    update();
    emit framingChanged(framing);
}

void ImageView::zoomBy(double factor, QPointF anchor)
{
    if (m_size.isEmpty())
        return;
    const double zoom = std::clamp(m_framing.zoom * factor, 1.0, std::max(1.0, greatestScale / fitScale()));
    const QRectF whole = imageRect();
    const QPointF middle =
        anchor - whole.topLeft() + (QRectF(rect()).center() - anchor) * m_framing.zoom / zoom;
    setFraming({zoom, {middle.x() / whole.width(), middle.y() / whole.height()}});
}

void ImageView::zoomStep(int direction)
{
    zoomBy(std::pow(zoomStepFactor, direction), QRectF(rect()).center());
}

void ImageView::panBy(QPointF pixels)
{
    zoomBy(1, {}); // Brings a centre that lies past the edge back to it.
    const QRectF whole = imageRect();
    if (!whole.isEmpty())
        setFraming({m_framing.zoom,
                    m_framing.centre - QPointF(pixels.x() / whole.width(), pixels.y() / whole.height())});
}

int ImageView::markAt(QPointF point) const
{
    const QRectF whole = imageRect();
    return whole.isEmpty() ? -1
                           : m_overlay.markAt((point - whole.topLeft()) * m_size.width() / whole.width());
}

void ImageView::updateZoomBar()
{
    m_zoomLabel->setText(tr("%1%").arg(qRound(100 * fitScale() * m_framing.zoom)));
    m_zoomBar->setVisible(!m_levels.isEmpty());
    m_zoomBar->adjustSize();
    const int inset = margin + theme::space::tiny;
    m_zoomBar->move(width() - m_zoomBar->width() - inset, height() - m_zoomBar->height() - inset);
}

void ImageView::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    theme::drawBox(&painter, rect(), theme::color(theme::Color::Sunken));
    if (m_levels.isEmpty() || m_size.isEmpty())
        return;
    const QRectF whole = imageRect();
    const QRectF visible = whole & QRectF(rect());
    const double pixelsAcross = whole.width() * devicePixelRatioF();
    qsizetype level = 0;
    while (level + 1 < m_levels.size() && m_levels[level + 1].width() >= pixelsAcross)
        ++level;
    const QImage &image = m_levels.at(level);
    const QTransform toImage =
        QTransform::fromScale(image.width() / whole.width(), image.height() / whole.height());
    painter.setRenderHint(QPainter::SmoothPixmapTransform,
                          m_framing.zoom == 1 || whole.width() < smoothestScale * m_size.width());
    painter.drawImage(visible, image, toImage.mapRect(visible.translated(-whole.topLeft())));
    m_heat.paint(painter, whole);
    models::Overlay overlay = m_overlay;
    if (!m_heat.isNull())
        overlay.hideMasks();
    // A tiny or narrow image has no room for labels, which then spill on to the background.
    const bool isRoomy = std::min(visible.width(), visible.height()) > 120;
    models::paintOverlay(overlay, painter, whole, isRoomy ? visible : QRectF(rect()), 1, m_focusedMark);
}

void ImageView::resizeEvent(QResizeEvent * /*event*/)
{
    updateZoomBar();
}

void ImageView::wheelEvent(QWheelEvent *event)
{
    zoomBy(std::pow(zoomStepFactor, event->angleDelta().y() / (2.0 * int(QWheelEvent::DefaultDeltasPerStep))),
           event->position());
}

void ImageView::mousePressEvent(QMouseEvent *event)
{
    m_pressedAt = event->position();
    m_isDragging = false;
}

void ImageView::mouseMoveEvent(QMouseEvent *event)
{
    if (event->buttons() == Qt::NoButton) {
        setCursor(markAt(event->position()) >= 0 ? Qt::PointingHandCursor
                  : m_framing.zoom > 1           ? Qt::OpenHandCursor
                                                 : Qt::ArrowCursor);
        return;
    }
    m_isDragging = m_isDragging ||
                   (event->position() - m_pressedAt).manhattanLength() >= QApplication::startDragDistance();
    if (m_isDragging && m_framing.zoom > 1) {
        setCursor(Qt::ClosedHandCursor);
        panBy(event->position() - std::exchange(m_pressedAt, event->position()));
    }
}

void ImageView::mouseReleaseEvent(QMouseEvent *event)
{
    unsetCursor();
    if (m_isDragging || event->button() != Qt::LeftButton)
        return;
    const int mark = markAt(event->position());
    emit markClicked(mark == m_focusedMark ? -1 : mark);
}

void ImageView::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (m_framing.zoom > 1)
        setFraming({});
    else
        zoomBy(std::max(2.5, 1 / fitScale()), event->position());
}

void ImageView::keyPressEvent(QKeyEvent *event)
{
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoomStep(1);
    case Qt::Key_Minus:
        return zoomStep(-1);
    case Qt::Key_0:
        return setFraming({});
    case Qt::Key_Escape:
        emit markClicked(-1);
        return;
    default:
        QWidget::keyPressEvent(event);
    }
}

} // namespace sortie::ui
