#pragma once

#include "accounts/prompter.h"

namespace sortie::ui {

/// Puts a connecting thread's questions to the user in dialogs. It must not be called on the window's thread.
class WindowPrompter : public jobs::Prompter {
public:
    Result<void> confirmHostKey(const link::HostKey &key) override;
    Result<jobs::TypedSecret> askSecret(const link::SecretPrompt &prompt) override;
    void warn(const QString &text) override;
};

} // namespace sortie::ui
