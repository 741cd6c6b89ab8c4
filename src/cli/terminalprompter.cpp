#include "cli/terminalprompter.h"

#include "cli/output.h"
#include "platform/console.h"
#include "support/text.h"
#include "targets/cloud/rentedmachines.h"
#include "targets/targets.h"

#include <iostream>

namespace sortie::cli {

namespace {

class TerminalPrompter : public jobs::Prompter {
public:
    explicit TerminalPrompter(bool agreed) : m_agreed(agreed) {}

    Result<void> confirmHostKey(const link::HostKey &key) override
    {
        if (m_agreed) {
            printNote(Tr::tr("Trusting the host key of %1: %2").arg(key.server, key.fingerprint));
            return {};
        }
        return confirm(jobs::explainHostKey(key) + "\n\n" + Tr::tr("Trust this host key?"), false);
    }

    Result<jobs::TypedSecret> askSecret(const link::SecretPrompt &prompt) override
    {
        if (!canPrompt())
            return makeError(
                ErrorCode::NeedsConsent,
                Tr::tr("There is no terminal to answer \"%1\" on; sign in once from one, or use ssh-agent.")
                    .arg(prompt.question));
        if (prompt.isRetry)
            printNote(Tr::tr("That was not accepted."));
        const auto answer =
            readAnswer(QString("(%1) %2").arg(prompt.title, prompt.question), prompt.isVisible);
        if (!answer)
            return cancelledError();
        return jobs::TypedSecret{*answer, !prompt.key.isEmpty() &&
                                              confirm(Tr::tr("Save it in the keychain?"), m_agreed)};
    }

    void warn(const QString &text) override { printWarning(text); }

private:
    bool m_agreed;
};

} // namespace

Result<std::shared_ptr<jobs::Context>> openContext(const Arguments &arguments)
{
    SORTIE_LET(context, targets::openContext(std::make_shared<TerminalPrompter>(arguments.yes())));
    core::resumeSupervision(context->store());
    return context;
}

std::optional<QString> readAnswer(const QString &question, bool isVisible)
{
    std::string line;
    bool answered = false;
    const auto ask = [&] {
        if (isTerminal(standardInput))
            std::cerr << question.toStdString() << (question.endsWith(':') ? " " : ": ");
        answered = bool(std::getline(std::cin, line));
    };
    isVisible ? ask() : inTerminalMode(TerminalMode::Hidden, ask);
    return answered ? std::optional(toQt(line)) : std::nullopt;
}

} // namespace sortie::cli
