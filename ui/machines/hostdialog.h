#pragma once

#include "targets/ssh/hosttrial.h"
#include "widgets/dialog.h"
#include "workflows/tracking/tracker.h"

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace sortie::ui {

/// Adds or changes an SSH host, and tries it. Once accepted, the host is in the store.
class HostDialog : public Dialog {
    Q_OBJECT

public:
    /// A host with no name is a new one.
    HostDialog(const core::Tracker &tracker, const store::Host &host, QWidget *parent);

    [[nodiscard]] QString hostName() const;
    void accept() override;
    void reject() override;

private:
    QLineEdit *addField(QFormLayout *form, const QString &label, const QString &objectName,
                        const QString &value, const QString &hint);
    [[nodiscard]] store::Host enteredHost() const;
    void showClient();
    void connectTo(const store::Host &host);
    void showOutcome(const Result<protocol::MachineFacts> &facts);

    std::shared_ptr<jobs::Context> m_context;
    store::Host m_original;
    std::shared_ptr<jobs::HostTrial> m_trial;
    QComboBox *m_address;
    QLineEdit *m_name;
    QLineEdit *m_identity;
    QLineEdit *m_jump;
    QLineEdit *m_folder;
    QLabel *m_client;
    Background m_connecting;
    Background m_choosingClient;
};

} // namespace sortie::ui
