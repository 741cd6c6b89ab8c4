#pragma once

#include "widgets/dialog.h"
#include "workflows/tracking/tracker.h"

class QLineEdit;
class QListWidget;

namespace sortie::ui {

/// Makes or changes a group of hosts. Once accepted, the group is in the store.
class GroupDialog : public Dialog {
    Q_OBJECT

public:
    /// A group with no name is a new one.
    GroupDialog(const core::Tracker &tracker, const jobs::Group &group, QWidget *parent);

    void accept() override;

private:
    void listHosts(const QStringList &chosen);
    [[nodiscard]] QStringList chosenHosts() const;

    const core::Tracker &m_tracker;
    QLineEdit *m_name;
    QListWidget *m_hosts;
    Background m_saving;
};

} // namespace sortie::ui
