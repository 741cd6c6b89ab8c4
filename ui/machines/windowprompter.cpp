#include "machines/windowprompter.h"

#include "support/text.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/dialog.h"

#include <QApplication>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <future>

namespace sortie::ui {

namespace {

/// Shows the dialog that `fill` makes, and waits for what the function that it returns reads from it.
template <typename Answer>
Result<Answer> ask(const QString &title, const QString &action,
                   std::function<std::function<Answer()>(Dialog *)> fill)
{
    const auto promise = std::make_shared<std::promise<Result<Answer>>>();
    std::future<Result<Answer>> answer = promise->get_future();
    QMetaObject::invokeMethod(qApp, [=] {
        QWidget *modal = QApplication::activeModalWidget();
        auto *dialog = new Dialog(title, action, modal ? modal : QApplication::activeWindow());
        const std::function<Answer()> read = fill(dialog);
        const auto given = std::make_shared<Result<Answer>>(cancelledError());
        QObject::connect(dialog, &QDialog::accepted, [given, read] { *given = read(); });
        // Also when the dialog goes with its parent, unanswered.
        QObject::connect(dialog, &QObject::destroyed, [given, promise] { promise->set_value(*given); });
        dialog->showModally();
    });
    return answer.get();
}

} // namespace

Result<void> WindowPrompter::confirmHostKey(const link::HostKey &key)
{
    SORTIE_TRY(ask<bool>(Tr::tr("Trust this machine?"), Tr::tr("Trust and Connect"), [key](Dialog *dialog) {
        dialog->setObjectName("hostKeyDialog");
        const QStringList paragraphs = jobs::explainHostKey(key).split('\n', Qt::SkipEmptyParts);
        for (qsizetype index = 0; index < paragraphs.size(); ++index) {
            QLabel *label =
                makeParagraph(paragraphs[index], index % 2 == 0 ? theme::Text::Body : theme::Text::Code);
            label->setTextInteractionFlags(Qt::TextSelectableByMouse);
            dialog->column()->addWidget(label);
        }
        dialog->actionButton()->setDefault(false); // Trust takes more than a stray Enter.
        return [] { return true; };
    }));
    return {};
}

Result<jobs::TypedSecret> WindowPrompter::askSecret(const link::SecretPrompt &prompt)
{
    return ask<jobs::TypedSecret>(
        Tr::tr("Sign in to %1").arg(prompt.title), Tr::tr("Sign In"), [prompt](Dialog *dialog) {
            dialog->setObjectName("secretDialog");
            auto *field = new QLineEdit;
            setNames(field, "secret", prompt.question);
            field->setEchoMode(prompt.isVisible ? QLineEdit::Normal : QLineEdit::Password);
            auto *keep = new QCheckBox(Tr::tr("Save in the keychain"));
            keep->setChecked(true);
            addItems(dialog->column(), {makeParagraph(prompt.question, theme::Text::Body), field, keep});
            keep->setVisible(!prompt.key.isEmpty());
            if (prompt.isRetry)
                dialog->banner()->showMessage(Banner::Severity::Warning,
                                              Tr::tr("That was not accepted. Try again."));
            field->setFocus();
            return [field, keep] { return jobs::TypedSecret{field->text(), keep->isChecked()}; };
        });
}

void WindowPrompter::warn(const QString &text)
{
    QMetaObject::invokeMethod(qApp, [text] {
        QWidget *modal = QApplication::activeModalWidget();
        const QWidget *window = modal ? modal : QApplication::activeWindow();
        for (Banner *banner : window ? window->findChildren<Banner *>() : QList<Banner *>()) {
            if (banner->parentWidget()->isVisible())
                return banner->showMessage(Banner::Severity::Warning, text);
        }
    });
}

} // namespace sortie::ui
