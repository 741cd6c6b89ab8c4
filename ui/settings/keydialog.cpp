#include "settings/keydialog.h"

#include "cloud/keycheck.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace sortie::ui {

KeyDialog::KeyDialog(const cloud::Traits &traits, QWidget *parent)
    : Dialog(tr("Key for %1").arg(traits.title), tr("Check and Save"), parent), m_traits(traits)
{
    setObjectName("keyDialog");
    QLabel *origin = makeParagraph();
    origin->setTextFormat(Qt::RichText);
    origin->setOpenExternalLinks(true);
    origin->setTextInteractionFlags(Qt::TextBrowserInteraction);
    origin->setText(tr("Make one in <a href=\"%1\">your %2 account</a>. Sortie saves it in your keychain.")
                        .arg(traits.keyPage, traits.title));
    column()->addWidget(origin);
    if (traits.name == "aws") {
        addField("keyId", tr("Access key ID"))->setEchoMode(QLineEdit::Normal);
        addField("key", tr("Secret access key"));
    } else {
        addField("key", tr("API key"));
    }
    if (traits.releaseNeedsAccountKey)
        column()->addWidget(makeParagraph(
            tr("A machine at %1 can end its own bill only with this key. Sortie asks before it puts the key on one.")
                .arg(traits.title)));
    column()->addStretch();
    m_fields.first()->setFocus();
    actionButton()->setEnabled(false);
}

QLineEdit *KeyDialog::addField(const QString &name, const QString &label)
{
    auto *field = new QLineEdit;
    setNames(field, name, label);
    field->setEchoMode(QLineEdit::Password);
    connect(field, &QLineEdit::textChanged, this, [this] {
        actionButton()->setEnabled(
            std::ranges::none_of(m_fields, [](const QLineEdit *each) { return each->text().isEmpty(); }));
    });
    column()->addLayout(makeVBox({makeLabel(label), field}, theme::space::tiny));
    m_fields.append(field);
    return field;
}

QString KeyDialog::enteredKey() const
{
    QStringList parts;
    for (const QLineEdit *field : m_fields)
        parts.append(field->text().trimmed());
    return parts.join(':');
}

void KeyDialog::accept()
{
    actionButton()->setEnabled(false);
    banner()->showMessage(Banner::Severity::Info, tr("Asking %1…").arg(m_traits.title));
    m_saving.run([traits = m_traits,
                  key = enteredKey()](std::stop_token stop) { return cloud::saveKey(traits, key, stop); },
                 [this](const Result<QString> &outcome) {
                     finish(outcome);
                     // A key that is only for S3, or for a compatible store, means nothing to EC2.
                     if (!outcome && m_traits.name == "aws")
                         banner()->setAction(tr("Save for S3 Only"), [this] { saveUnchecked(); });
                 });
}

void KeyDialog::saveUnchecked()
{
    m_saving.run(
        [traits = m_traits, key = enteredKey()](std::stop_token) -> Result<QString> {
            SORTIE_TRY(cloud::saveKeyUnchecked(traits, key));
            return tr("The key is saved, but has not been checked.");
        },
        [this](const Result<QString> &outcome) { finish(outcome); });
}

void KeyDialog::finish(const Result<QString> &outcome)
{
    actionButton()->setEnabled(true);
    if (!outcome)
        return banner()->showError(outcome.error());
    emit saved(*outcome);
    Dialog::accept();
}

} // namespace sortie::ui
