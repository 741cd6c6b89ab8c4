#pragma once

#include "platform/fd.h"

#include <QTemporaryDir>

#include <memory>

/// OpenSSH puts its questions to the program that SSH_ASKPASS names. That is `sortie` under another name,
/// which passes them over a socket, so that no answer is in a file, a variable or an argument.
namespace sortie::link {

struct AskpassQuestion {
    enum class Kind {
        Answer,
        Confirmation, ///< Any answer agrees.
        Notice,       ///< It takes no answer.
    };

    int asker = 0;
    Kind kind = Kind::Answer;
    QString text;
    Fd connection; ///< Closing it with no reply ends the `ssh` that asked.

    void answer(const QString &words) const;
    /// Never for a password, in whose place `ssh` would try an empty one.
    void decline() const;
};

/// Sortie's side. It has a private folder, which goes with it.
class AskpassServer {
public:
    static Result<std::unique_ptr<AskpassServer>> open();

    /// For SSH_ASKPASS. Its questions carry the number.
    [[nodiscard]] Result<QString> program(int asker) const;
    /// In the folder.
    [[nodiscard]] QString path(const QString &name) const { return m_folder.filePath(name); }
    /// It does not wait for one.
    [[nodiscard]] std::optional<AskpassQuestion> nextQuestion() const;

private:
    AskpassServer();

    QTemporaryDir m_folder;
    Fd m_listener;
};

/// Whether this process was started under a name that program() gave.
bool isAskpass(std::string_view program);
/// Returns the exit status.
int runAskpass(std::string_view program, std::string_view question);

/// OpenSSH writes what is not ASCII as "\303\244".
QString fromOpenSsh(std::string_view output);

} // namespace sortie::link
