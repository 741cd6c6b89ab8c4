#pragma once

#include "testsupport.h"

#include <QFile>
#include <QTest>

namespace sortie::test {

/// Programs of the user's, first on the PATH: editors that note their arguments, and the real ssh, which
/// would otherwise read the account's own ~/.ssh whatever HOME says.
class UserTools {
public:
    explicit UserTools(const Scratch &scratch) : m_scratch(scratch)
    {
        qputenv("PATH", scratch.path("tools").toUtf8() + ':' + qgetenv("PATH"));
        const QByteArray known = scratch.path("known_hosts").toUtf8();
        scratch.write("ssh_config",
                      "Include " + scratch.path("home/.ssh/config").toUtf8() +
                          "\nBatchMode yes\nIdentityFile /absent\nStrictHostKeyChecking accept-new\n"
                          "UserKnownHostsFile " +
                          known + '\n');
        add("ssh", "exec /usr/bin/ssh -F " + scratch.path("ssh_config").toUtf8() + " \"$@\"");
    }

    void add(const QString &name, const QByteArray &script) const
    {
        const QString path = m_scratch.write("tools/" + name, "#!/bin/sh\n" + script + '\n');
        QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }

    void addRecorder(const QString &name) const
    {
        const QByteArray file = m_scratch.path("started").toUtf8();
        add(name,
            "printf '%s\\n' " + name.toUtf8() + " \"$@\" >" + file + ".new && mv " + file + ".new " + file);
    }

    void remove(const QString &name) const { QFile::remove(m_scratch.path("tools/" + name)); }

    /// Waits for a recorder to be started, and gives its name and arguments.
    [[nodiscard]] QStringList takeStart() const
    {
        const QString file = m_scratch.path("started");
        (void)QTest::qWaitFor([&] { return QFile::exists(file); }, 90'000);
        const QStringList words = QString::fromUtf8(contentsOf(file)).split('\n', Qt::SkipEmptyParts);
        QFile::remove(file);
        return words;
    }

private:
    const Scratch &m_scratch;
};

/// Pastes `command` into a shell, and types `line` into the shell that it opens.
inline Outcome typeInto(const QString &command, const QString &line)
{
    return runProgram("sh", {"-c", R"(printf '%s\n' "$2" | sh -c "$1")", "sh", command, line});
}

} // namespace sortie::test
