#include "results/filterpanel.h"

#include "models/tasks/task.h"
#include "models/truthmapper.h"
#include "results/classpicker.h"
#include "support/localised.h"
#include "support/text.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QSlider>

namespace sortie::ui {

static int hundredths(double value)
{
    return qRound(value * 100);
}

FilterPanel::FilterPanel(ModelSession *session)
    : Card(theme::space::medium), m_session(session),
      m_confidence(addSlider(tr("Confidence"), "confidenceSlider",
                             tr("Detections that score less are hidden."),
                             hundredths(ResultFilter().confidence))),
      m_iou(addSlider(tr("IoU threshold"), "iouSlider",
                      tr("A box is dropped if its IoU with a better one of its class is above this."),
                      hundredths(detection::ModelInfo().defaultIou))),
      m_classes(new ClassPicker), m_boxes(makeToggle(tr("Boxes"), "showBoxes")),
      m_labels(makeToggle(tr("Names"), "showNames")), m_masks(makeToggle(tr("Masks"), "showMasks")),
      m_truth(makeToggle(tr("Ground truth"), "showTruth")), m_defaultIou(m_iou->value())
{
    auto *layers = new QGridLayout;
    layers->addWidget(m_boxes, 0, 0);
    layers->addWidget(m_labels, 0, 1);
    layers->addWidget(m_masks, 1, 1);
    layers->addWidget(m_truth, 1, 0);
    addItems(column(), {m_classes, layers});

    connect(m_classes, &ClassPicker::changed, this, &FilterPanel::changed);
    connect(session, &ModelSession::modelsChanged, this, &FilterPanel::fitToModels);
    connect(session, &ModelSession::imagesChanged, this, &FilterPanel::fitToImages);
    fitToModels();
}

QSlider *FilterPanel::addSlider(const QString &title, const QString &objectName, const QString &help,
                                int value)
{
    auto *slider = new QSlider(Qt::Horizontal);
    setNames(slider, objectName, title);
    slider->setToolTip(help);
    slider->setRange(1, 99);
    slider->setPageStep(5);
    QLabel *figure = makeLabel({}, theme::Text::Strong);
    connect(slider, &QSlider::valueChanged, figure,
            [figure](int now) { figure->setText(localNumber(now / 100.0, 2)); });
    slider->setValue(value);
    connect(slider, &QSlider::valueChanged, this, &FilterPanel::changed);

    auto *grid = new QGridLayout;
    grid->setVerticalSpacing(theme::space::tiny);
    grid->addWidget(makeLabel(title), 0, 0);
    grid->addWidget(figure, 0, 1, Qt::AlignRight);
    grid->addWidget(slider, 1, 0, 1, 2);
    column()->addLayout(grid);
    return slider;
}

QAbstractButton *FilterPanel::makeToggle(const QString &text, const QString &objectName)
{
    auto *toggle = new QCheckBox(text);
    toggle->setObjectName(objectName);
    toggle->setChecked(true);
    connect(toggle, &QCheckBox::toggled, this, &FilterPanel::changed);
    return toggle;
}

ResultFilter FilterPanel::filter() const
{
    return {float(m_confidence->value()) / 100,
            m_iou->value() == m_defaultIou ? std::nullopt : std::optional(float(m_iou->value()) / 100),
            m_classes->hiddenClasses(),
            m_truth->isChecked(),
            {m_boxes->isChecked(), m_labels->isChecked(), m_masks->isChecked()}};
}

void FilterPanel::setConfidence(double confidence)
{
    m_confidence->setValue(hundredths(confidence));
}

void FilterPanel::setShowsTruth(bool shows)
{
    m_truth->setChecked(shows);
}

void FilterPanel::fitToModels()
{
    QList<ClassPicker::Class> classes;
    bool hasBoxes = false;
    bool hasMasks = false;
    bool usesNms = false;
    float lowest = 0.01F;
    for (int lane = 0; lane < laneCount; ++lane) {
        const std::optional<OpenModel> &model = m_session->model(lane);
        if (!model || !models::taskOf(model->info.task).hasBoxes())
            continue;
        const detection::ModelInfo &info = model->info;
        hasBoxes = true;
        hasMasks = hasMasks || models::taskOf(info.task).hasMasks();
        usesNms = usesNms || info.usesNms;
        lowest = std::max(lowest, model->lowestConfidence());
        for (int i = info.firstClass; i < std::ssize(info.names); ++i)
            classes.append({toQt(info.nameOf(i)), models::classColor(i)});
    }
    // The slider follows the model's own threshold until the user has moved it.
    if (const auto &first = m_session->model(0); first && m_iou->value() == m_defaultIou) {
        m_defaultIou = hundredths(first->info.defaultIou);
        m_iou->setValue(m_defaultIou);
    }
    m_confidence->setMinimum(hundredths(lowest));
    m_confidence->setEnabled(hasBoxes);
    m_iou->setEnabled(usesNms);
    m_classes->setEnabled(hasBoxes);
    m_boxes->setEnabled(hasBoxes);
    m_masks->setVisible(hasMasks);
    m_classes->setClasses(classes);
    fitToImages();
}

void FilterPanel::fitToImages()
{
    const std::optional<OpenModel> &model = m_session->model(0);
    const models::TruthMapper mapper(model ? model->info : detection::ModelInfo());
    m_hasTruth = std::ranges::any_of(m_session->entries(),
                                     [&](const ImageEntry &entry) { return mapper.hasTruth(entry.image); });
    m_truth->setEnabled(m_hasTruth);
    m_truth->setToolTip(m_hasTruth
                            ? tr("Marks what is correct, false positives and misses, at an IoU of 0.5.")
                            : tr("Drop YOLO labels or a COCO JSON file to see where the model is wrong."));
    emit changed();
}

} // namespace sortie::ui
