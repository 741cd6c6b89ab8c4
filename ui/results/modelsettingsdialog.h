#pragma once

#include "results/modelsession.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QPushButton;
class QSpinBox;

namespace sortie::ui {

/// What a checkpoint may not say about itself, and how it is run.
class ModelSettingsDialog : public QDialog {
    Q_OBJECT

public:
    ModelSettingsDialog(OpenModel model, QWidget *parent);

    [[nodiscard]] detection::LoadRequest request() const;

private:
    [[nodiscard]] QStringList typedNames() const;
    void checkNames();

    OpenModel m_model;
    QStringList m_originalNames;
    QSpinBox *m_size;
    QSpinBox *m_maxObjects;
    QComboBox *m_precision;
    QSpinBox *m_threads;
    QPlainTextEdit *m_names;
    QLabel *m_namesNote;
    QPushButton *m_apply;
};

} // namespace sortie::ui
