#include "launch/secretsform.h"

#include "secrets/jobsecrets.h"
#include "secrets/keychain.h"
#include "support/text.h"
#include "widgets/controls.h"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace sortie::ui {

SecretsForm::SecretsForm() : m_form(new QFormLayout(this))
{
    m_form->setContentsMargins({});
    hide();
}

void SecretsForm::ask(const core::Plan &plan, std::function<void()> shown)
{
    struct Found {
        QStringList missing;
        QStringList inDotenv;
    };
    QStringList names;
    for (const std::string &name : plan.request.secretNames)
        names.append(toQt(name));
    m_checking.run(
        [names, specPath = plan.specPath](std::stop_token) {
            const secrets::JobSecrets known(specPath);
            Found found;
            for (const QString &name : names) {
                if (const std::optional<secrets::JobSecret> secret = known.find(name); !secret)
                    found.missing.append(name);
                else if (secret->source == secrets::JobSecret::Source::Dotenv)
                    found.inDotenv.append(name);
            }
            return found;
        },
        [this, names, shown = std::move(shown)](const Found &found) {
            m_missing = found.missing;
            showFields(names, found.inDotenv);
            shown();
        });
}

void SecretsForm::showFields(const QStringList &names, const QStringList &inDotenv)
{
    for (const QString &name : m_fields.keys()) {
        if (!names.contains(name))
            m_form->removeRow(m_fields.take(name));
    }
    for (const QString &name : names) {
        QLineEdit *field = m_fields.contains(name) ? m_fields[name] : addField(name);
        // What was typed would go to the keychain, which .env outranks.
        field->setEnabled(!inDotenv.contains(name));
        if (inDotenv.contains(name))
            field->clear();
        field->setPlaceholderText(inDotenv.contains(name)    ? tr("Read from .env at each launch")
                                  : m_missing.contains(name) ? tr("A secret, to be saved in the keychain")
                                                             : tr("Known; type to replace it"));
    }
    setVisible(!names.isEmpty());
}

QLineEdit *SecretsForm::addField(const QString &name)
{
    auto *field = new QLineEdit;
    setNames(field, "secret." + name, name);
    field->setEchoMode(QLineEdit::Password);
    connect(field, &QLineEdit::textChanged, this, &SecretsForm::changed);
    m_form->addRow(makeLabel(name), field);
    m_fields.insert(name, field);
    return field;
}

bool SecretsForm::isComplete() const
{
    return std::ranges::none_of(m_missing,
                                [this](const QString &name) { return m_fields[name]->text().isEmpty(); });
}

void SecretsForm::keep(std::function<void(const Result<void> &)> done)
{
    QMap<QString, QString> typed;
    for (auto field = m_fields.cbegin(); field != m_fields.cend(); ++field) {
        if (!field.value()->text().isEmpty())
            typed.insert(field.key(), field.value()->text());
    }
    m_keeping.run(
        [typed](std::stop_token) -> Result<void> {
            for (auto secret = typed.cbegin(); secret != typed.cend(); ++secret) {
                const Result<void> kept = secrets::write(secrets::jobSecretKey(secret.key()), secret.value());
                if (!kept)
                    return makeError(kept.error().code, kept.error().message + ' ' +
                                                            tr("Or put the secret in the project's .env."));
            }
            return {};
        },
        std::move(done));
}

} // namespace sortie::ui
