#pragma once

#include "targets/ssh/groups.h"
#include "widgets/dialog.h"

class QLineEdit;
class QListWidget;

namespace sortie::ui {

/// Makes or changes a group of hosts. Once accepted, the group is in the store.
class GroupDialog : public Dialog {
    Q_OBJECT

public:
    /// A group with no name is a new one.
    GroupDialog(store::Store store, const jobs::Group &group, QWidget *parent);

    void accept() override;

private:
    void listHosts(const QStringList &chosen);
    [[nodiscard]] QStringList chosenHosts() const;

    store::Store m_store;
    QLineEdit *m_name;
    QListWidget *m_hosts;
};

} // namespace sortie::ui
