#pragma once

#include "accounts/prompter.h"
#include "support/text.h"

#include <functional>

namespace sortie::test {

/// Answers in turn, and declines once it has no answers left.
class ScriptedUser : public jobs::Prompter {
public:
    QStringList answers;
    QStringList asked;
    std::function<void()> whileAsked;

    Result<void> confirmHostKey(const link::HostKey &key) override
    {
        asked.append(key.fingerprint);
        return {};
    }

    Result<jobs::TypedSecret> askSecret(const link::SecretPrompt &prompt) override
    {
        asked.append(prompt.question);
        if (whileAsked)
            whileAsked();
        if (answers.isEmpty())
            return cancelledError();
        return jobs::TypedSecret{answers.takeFirst(), true};
    }

    void warn(const QString &text) override
    {
        asked.append(text);
        if (whileAsked)
            whileAsked();
    }
};

} // namespace sortie::test
