#pragma once

#include "targets/kubernetes/clusters.h"
#include "widgets/dialog.h"
#include "workflows/tracking/tracker.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace sortie::ui {

/// How Sortie uses a namespace. For a target with no namespace, it also asks for one.
class ClusterDialog : public Dialog {
    Q_OBJECT

public:
    ClusterDialog(const core::Tracker &tracker, const kubernetes::Target &target, QWidget *parent);

    void accept() override;

private:
    void addStorageRows(QFormLayout *form);
    void updateFields();
    [[nodiscard]] kubernetes::Settings enteredSettings() const;

    const core::Tracker &m_tracker;
    QString m_cluster;
    kubernetes::Settings m_original;
    QComboBox *m_space;
    QLineEdit *m_image = nullptr;
    QLineEdit *m_stagingImage = nullptr;
    QComboBox *m_storage = nullptr;
    QLineEdit *m_claim = nullptr;
    QLineEdit *m_storageClass = nullptr;
    QSpinBox *m_size = nullptr;
    QSpinBox *m_user = nullptr;
    QCheckBox *m_grows;
    Background m_saving;
};

} // namespace sortie::ui
