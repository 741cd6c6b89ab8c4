#pragma once

#include "jobs/context.h"
#include "support/background.h"
#include "widgets/dialog.h"

class QComboBox;
class QFormLayout;
class QLineEdit;

namespace sortie::ui {

/// Adds or changes an SSH host, and tries it. Once accepted, the host is in the store.
class HostDialog : public Dialog {
    Q_OBJECT

public:
    /// A host with no name is a new one.
    HostDialog(std::shared_ptr<jobs::Context> context, const store::Host &host, QWidget *parent);

    [[nodiscard]] QString hostName() const;
    void accept() override;
    void reject() override;

private:
    QLineEdit *addField(QFormLayout *form, const QString &label, const QString &objectName,
                        const QString &value, const QString &hint);
    [[nodiscard]] store::Host enteredHost() const;
    void showOutcome(const Result<protocol::MachineFacts> &facts);

    std::shared_ptr<jobs::Context> m_context;
    store::Host m_original;
    QString m_savedAs; ///< Connecting needs the host stored; cancelling takes that back.
    QComboBox *m_address;
    QLineEdit *m_name;
    QLineEdit *m_identity;
    QLineEdit *m_jump;
    QLineEdit *m_folder;
    Background m_connecting;
};

} // namespace sortie::ui
