#pragma once

#include "results/filteredresult.h"
#include "widgets/card.h"

class QAbstractButton;
class QSlider;

namespace sortie::ui {

class ClassPicker;

/// The sliders, the class filter and the layers. What does not apply to the open models is disabled or
/// hidden.
class FilterPanel : public Card {
    Q_OBJECT

public:
    explicit FilterPanel(ModelSession *session);

    [[nodiscard]] ResultFilter filter() const;
    void setConfidence(double confidence);
    void setShowsTruth(bool shows);
    /// Whether any image has labels that the first model can be judged by.
    [[nodiscard]] bool hasTruth() const { return m_hasTruth; }

signals:
    void changed();

private:
    QSlider *addSlider(const QString &title, const QString &objectName, const QString &help, int value);
    QAbstractButton *makeToggle(const QString &text, const QString &objectName);
    void fitToModels();
    void fitToImages();

    ModelSession *m_session;
    QSlider *m_confidence;
    QSlider *m_iou;
    ClassPicker *m_classes;
    QAbstractButton *m_boxes;
    QAbstractButton *m_labels;
    QAbstractButton *m_masks;
    QAbstractButton *m_truth;
    int m_defaultIou;
    bool m_hasTruth = false;
};

} // namespace sortie::ui
