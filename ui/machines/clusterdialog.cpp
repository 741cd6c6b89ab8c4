#include "machines/clusterdialog.h"

#include "widgets/banner.h"
#include "widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace sortie::ui {

using namespace kubernetes;

namespace {

enum StorageChoice { SortiesClaim, UsersClaim, NoClaim };

QLineEdit *addField(QFormLayout *form, const QString &label, const QString &objectName, const QString &value,
                    const QString &hint)
{
    auto *field = new QLineEdit(value);
    setNames(field, objectName, label);
    field->setPlaceholderText(hint);
    form->addRow(label, field);
    return field;
}

QSpinBox *addNumber(QFormLayout *form, const QString &label, const QString &objectName, int least, int most,
                    int value)
{
    auto *field = new QSpinBox;
    setNames(field, objectName, label);
    field->setRange(least, most);
    field->setValue(value);
    form->addRow(label, field);
    return field;
}

QString textOf(const QLineEdit *field, const QString &fallback = {})
{
    const QString text = field->text().trimmed();
    return text.isEmpty() ? fallback : text;
}

} // namespace

ClusterDialog::ClusterDialog(const core::Tracker &tracker, const Target &target, QWidget *parent)
    : Dialog(target.space.isEmpty() ? tr("Use another namespace of %1").arg(target.context)
                                    : tr("Settings of %1").arg(target.text()),
             tr("Save"), parent),
      m_tracker(tracker), m_cluster(target.context),
      m_original(tracker.ownMachines().settingsOf(target).value_or(Settings())), m_space(new QComboBox),
      m_grows(new QCheckBox(tr("The cluster adds nodes on demand")))
{
    setObjectName("clusterDialog");
    column()->addWidget(makeParagraph(tr(
        "A small staging pod puts the project on a volume, so that a job starts and keeps its results while "
        "Sortie is closed. Where no volume can be shared, each job gets its own until its results are fetched.")));
    setNames(m_space, "clusterNamespace", tr("Namespace"));
    m_space->setEditable(true);
    m_space->addItems(tracker.ownMachines().clusterOf(target).namespaces);
    m_space->setEditText(target.space);
    m_space->setEnabled(target.space.isEmpty());
    m_grows->setObjectName("clusterGrows");
    m_grows->setToolTip(tr("A job that fits none of today's nodes then waits, and is not refused"));
    m_grows->setChecked(m_original.grows);

    const Settings usual;
    auto *form = new QFormLayout;
    column()->addLayout(form);
    form->setHorizontalSpacing(theme::space::large);
    form->addRow(tr("Namespace"), m_space);
    m_image = addField(form, tr("Default image"), "clusterImage", m_original.image, usual.image);
    m_image->setToolTip(tr("For a spec with no environment.image"));
    m_stagingImage = addField(form, tr("Staging image"), "clusterStagingImage", m_original.stagingImage,
                              usual.stagingImage);
    addStorageRows(form);
    m_user = addNumber(form, tr("Run pods as user"), "clusterUser", 0, std::numeric_limits<int>::max(),
                       m_original.user);
    m_user->setSpecialValueText(tr("root, where the namespace allows it"));
    form->addRow(QString(), m_grows);
    updateFields();
}

void ClusterDialog::addStorageRows(QFormLayout *form)
{
    m_storage = new QComboBox;
    setNames(m_storage, "clusterStorage", tr("Storage"));
    m_storage->addItems({tr("Volume claims that Sortie makes"), tr("A volume claim of my own"),
                         tr("None: this computer must stay on")});
    m_storage->setCurrentIndex(!m_original.usesStorage      ? NoClaim
                               : m_original.claim.isEmpty() ? SortiesClaim
                                                            : UsersClaim);
    form->addRow(tr("Storage"), m_storage);
    m_storageClass = addField(form, tr("Storage class"), "clusterStorageClass", m_original.storageClass,
                              tr("A shared one, else the default"));
    m_storageClass->setToolTip(
        tr("A class that rents a file server, such as Filestore, EFS or Azure Files, is used "
           "only if you name it here"));
    m_size = addNumber(form, tr("Size"), "clusterSize", 1, 1'000'000, m_original.storageGb);
    m_size->setSuffix(tr(" GB"));
    m_claim = addField(form, tr("My claim"), "clusterClaim", m_original.claim, tr("Its name"));
    connect(m_storage, &QComboBox::currentIndexChanged, this, &ClusterDialog::updateFields);
    connect(m_claim, &QLineEdit::textChanged, this, &ClusterDialog::updateFields);
    connect(m_space, &QComboBox::currentTextChanged, this, &ClusterDialog::updateFields);
}

void ClusterDialog::updateFields()
{
    const int choice = m_storage->currentIndex();
    m_storageClass->setEnabled(choice == SortiesClaim);
    m_size->setEnabled(choice == SortiesClaim);
    m_claim->setEnabled(choice == UsersClaim);
    actionButton()->setEnabled(!m_saving.isRunning() && !m_space->currentText().trimmed().isEmpty() &&
                               (choice != UsersClaim || !textOf(m_claim).isEmpty()));
}

Settings ClusterDialog::enteredSettings() const
{
    const Settings usual;
    Settings settings = m_original;
    settings.image = textOf(m_image, usual.image);
    settings.stagingImage = textOf(m_stagingImage, usual.stagingImage);
    settings.usesStorage = m_storage->currentIndex() != NoClaim;
    if (settings.usesStorage)
        settings.claim = m_storage->currentIndex() == UsersClaim ? textOf(m_claim) : QString();
    settings.storageClass = textOf(m_storageClass);
    settings.storageGb = m_size->value();
    settings.user = m_user->value();
    settings.grows = m_grows->isChecked();
    return settings;
}

void ClusterDialog::accept()
{
    const Target target{m_cluster, m_space->currentText().trimmed()};
    if (m_space->isEnabled() && m_tracker.ownMachines().settingsOf(target))
        return banner()->showMessage(
            Banner::Severity::Error,
            tr("%1 is in the list already. Change its settings there.").arg(target.text()));
    m_saving.run(
        [context = m_tracker.context(), target, settings = enteredSettings()](const std::stop_token &stop) {
            return core::saveClusterSettings(*context, target, settings, stop);
        },
        [this](const Result<void> &saved) {
            updateFields();
            saved ? Dialog::accept() : banner()->showError(saved.error());
        });
    updateFields();
}

} // namespace sortie::ui
