#include "results/modelsettingsdialog.h"

#include "models/tasks/task.h"
#include "support/text.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QThread>

namespace sortie::ui {

using detection::Precision;

ModelSettingsDialog::ModelSettingsDialog(OpenModel model, QWidget *parent)
    : QDialog(parent), m_model(std::move(model)), m_size(new QSpinBox), m_maxObjects(new QSpinBox),
      m_precision(new QComboBox), m_threads(new QSpinBox), m_names(new QPlainTextEdit),
      m_namesNote(makeLabel({}, theme::Text::Caption)),
      m_apply(makePrimaryButton(tr("Apply"), "applyModelSettings"))
{
    const detection::ModelInfo &info = m_model.info;
    setObjectName("modelSettingsDialog");
    setWindowTitle(tr("Model settings"));
    setMinimumWidth(440);

    m_size->setObjectName("inputSize");
    m_size->setRange(detection::smallestInputSize, detection::largestInputSize);
    m_size->setSingleStep(32);
    m_size->setSuffix(info.sizeIsShorterSide ? tr(" px on the shorter side") : tr(" px on the longer side"));
    m_size->setValue(info.size);
    m_size->setEnabled(!info.sizeIsFixed);
    m_maxObjects->setObjectName("maxObjects");
    m_maxObjects->setRange(1,
                           info.maxDetectionsIsFixed ? info.maxDetections : detection::largestMaxDetections);
    m_maxObjects->setSingleStep(100);
    m_maxObjects->setSuffix(tr(" in an image"));
    m_maxObjects->setValue(info.maxDetections);
    m_precision->setObjectName("precision");
    m_precision->addItem(tr("fp32: exact"));
    if (info.fastest != Precision::Fp32)
        m_precision->addItem(tr("%1: faster, a little less exact")
                                 .arg(detection::precisionNames.at(std::size_t(info.fastest))));
    m_precision->setCurrentIndex(info.precision == Precision::Fp32 ? 0 : 1);
    m_threads->setObjectName("threads");
    m_threads->setRange(0, QThread::idealThreadCount());
    m_threads->setSpecialValueText(tr("Automatic"));
    m_threads->setValue(m_model.request.threads);
    m_names->setObjectName("classNames");
    m_names->setTabChangesFocus(true);
    for (int i = info.firstClass; i < std::ssize(info.names); ++i)
        m_originalNames.append(toQt(info.nameOf(i)).simplified());
    m_names->setPlainText(m_originalNames.join('\n'));

    auto *form = new QFormLayout;
    form->addRow(tr("Input &size"), m_size);
    form->addRow(tr("&Max objects"), m_maxObjects);
    form->setRowVisible(m_maxObjects, models::taskOf(info.task).hasBoxes());
    form->addRow(tr("&Precision"), m_precision);
    form->addRow(tr("&Threads"), m_threads);
    form->addRow(tr("Class &names"), m_names);
    form->addRow(QString(), m_namesNote);

    QPushButton *cancel = makeButton(tr("Cancel"), "cancelModelSettings");
    QLayout *buttons = makeHBox({Stretch(), cancel, m_apply});
    setVBox(this, {makeParagraph(m_model.name(), theme::Text::Heading), form, buttons}, theme::space::medium,
            {theme::space::page, theme::space::large, theme::space::page, theme::space::large});

    m_apply->setDefault(true);
    connect(m_apply, &QPushButton::clicked, this, &QDialog::accept);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_names, &QPlainTextEdit::textChanged, this, &ModelSettingsDialog::checkNames);
    checkNames();
}

QStringList ModelSettingsDialog::typedNames() const
{
    QStringList names = m_names->toPlainText().split('\n');
    for (QString &name : names)
        name = name.simplified();
    names.removeAll(QString());
    return names;
}

void ModelSettingsDialog::checkNames()
{
    const qsizetype needed = std::ssize(m_model.info.names) - m_model.info.firstClass;
    const qsizetype typed = typedNames().size();
    m_apply->setEnabled(typed == needed);
    m_namesNote->setText(typed == needed
                             ? tr("One on each line, in the order of training.")
                             : tr("The model needs %1 names, and there are %2.").arg(needed).arg(typed));
}

detection::LoadRequest ModelSettingsDialog::request() const
{
    detection::LoadRequest request = m_model.request;
    if (m_size->value() != m_model.info.size)
        request.size = m_size->value();
    if (m_maxObjects->value() != m_model.info.maxDetections)
        request.maxDetections = m_maxObjects->value();
    request.precision = m_precision->currentIndex() == 1 ? m_model.info.fastest : Precision::Fp32;
    request.threads = m_threads->value();
    if (typedNames() != m_originalNames) {
        request.names.clear();
        for (const QString &name : typedNames())
            request.names.push_back(name.toStdString());
    }
    return request;
}

} // namespace sortie::ui
