#pragma once

#include "plan/plan.h"
#include "support/background.h"

#include <QMap>
#include <QWidget>

class QFormLayout;
class QLineEdit;

namespace sortie::ui {

/// A field for each secret of a job or service. One that Sortie has already may stay empty.
class SecretsForm : public QWidget {
    Q_OBJECT

public:
    SecretsForm();

    /// Calls `shown` once the keychain has said which are missing.
    void ask(const core::Plan &plan, std::function<void()> shown);
    [[nodiscard]] bool isComplete() const;
    /// Puts what was typed into the keychain.
    void keep(std::function<void(const Result<void> &)> done);

signals:
    void changed();

private:
    void showFields(const QStringList &names, const QStringList &inDotenv);
    QLineEdit *addField(const QString &name);

    QFormLayout *m_form;
    QMap<QString, QLineEdit *> m_fields;
    QStringList m_missing;
    Background m_checking;
    Background m_keeping;
};

} // namespace sortie::ui
