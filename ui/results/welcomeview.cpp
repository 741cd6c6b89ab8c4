#include "results/welcomeview.h"

#include "models/drawing.h"
#include "models/yolofiles.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"

#include <QBoxLayout>
#include <QFile>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace sortie::ui {
namespace {

/// Three of the example's images, fanned out, with their labels' boxes.
class ImageFan : public QWidget {
public:
    ImageFan() { setFixedSize(500, 210); }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        for (const auto &[number, side] : {std::pair(1, -1), {3, 1}, {4, 0}}) {
            painter.save();
            painter.translate(QRectF(rect()).center() + QPointF(140 * side, 10 * std::abs(side)));
            painter.rotate(7 * side);
            const QSizeF size = QSizeF(216, 162) * (side == 0 ? 1 : 0.82);
            paintCard(painter, {QPointF(-size.width(), -size.height()) / 2, size},
                      QString("shapes-%1").arg(number));
            painter.restore();
        }
    }

private:
    static void paintCard(QPainter &painter, const QRectF &card, const QString &name)
    {
        constexpr double radius = 2 * theme::cornerRadius;
        const QPixmap image(":/example/images/" + name + ".png");
        QFile labels(":/example/labels/" + name + ".txt");
        if (image.isNull() || !labels.open(QIODevice::ReadOnly))
            return;
        const QTransform place(card.width(), 0, 0, card.height(), card.x(), card.y());
        const QSize pixels = (2 * card.size()).toSize();
        QBrush fill(image.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        fill.setTransform(QTransform::fromScale(1.0 / pixels.width(), 1.0 / pixels.height()) * place);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0, 0, 0, 7));
        for (int spread = 1; spread <= theme::space::small; ++spread)
            painter.drawRoundedRect(card.adjusted(-spread, 3 - spread, spread, 3 + spread), radius + spread,
                                    radius + spread);
        painter.setPen(theme::color(theme::Color::Border));
        painter.setBrush(fill);
        painter.drawRoundedRect(card, radius, radius);
        painter.setBrush(Qt::NoBrush);
        for (const models::Label &label : models::parseYoloLabels(labels.readAll(), name).valueOr({})) {
            const models::Mark mark{{label.classId, 0, label.box}};
            painter.setPen(QPen(mark.color(), 2));
            painter.drawRoundedRect(place.mapRect(mark.rect()).adjusted(-2, -2, 2, 2), 3, 3);
        }
    }
};

} // namespace

WelcomeView::WelcomeView()
{
    QPushButton *open = makePrimaryButton(tr("Open Weights…"), "welcomeOpenWeights");
    QPushButton *bucket = makeButton(tr("From a Bucket…"), "welcomeOpenBucket");
    QPushButton *example = makeButton(tr("Try the Example Model"), "openExample");
    connect(open, &QPushButton::clicked, this, &WelcomeView::weightsWanted);
    connect(bucket, &QPushButton::clicked, this, &WelcomeView::bucketWanted);
    connect(example, &QPushButton::clicked, this, &WelcomeView::exampleWanted);

    QLabel *title = makeParagraph(tr("Drop a checkpoint and some images"), theme::Text::Title);
    QLabel *explanation =
        makeParagraph(tr("Sortie opens the file that the trainer wrote, with no export and no Python."));
    QLabel *families = makeParagraph(
        tr("YOLOv5, YOLOv8, YOLO11 and YOLO26 · Mask R-CNN and Faster R-CNN from torchvision or Detectron2"),
        theme::Text::Caption);
    for (QLabel *label : {title, explanation, families})
        label->setAlignment(Qt::AlignCenter);
    QLayout *buttons = makeHBox({Stretch(), open, bucket, example, Stretch()});
    auto *column = new QVBoxLayout(this);
    column->setSpacing(theme::space::small);
    addItems(column, {Stretch{4}, {new ImageFan, 0, Qt::AlignCenter}, Gap{theme::space::small}});
    addItems(column, {title, explanation, Gap{theme::space::medium}, buttons, Stretch{5}, families});
}

} // namespace sortie::ui
