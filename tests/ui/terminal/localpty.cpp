#include "localpty.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <csignal>

namespace sortie::test {

LocalPty::LocalPty(ui::TerminalView &view, const QStringList &command, const QString &home)
    : m_master(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK)),
      m_notifier(m_master.get(), QSocketNotifier::Read)
{
    const int master = m_master.get();
    if (grantpt(master) != 0 || unlockpt(master) != 0)
        qFatal("Cannot open a pseudo-terminal");
    const auto setSize = [master](int columns, int rows) {
        const winsize size{ushort(rows), ushort(columns)};
        ioctl(master, TIOCSWINSZ, &size);
    };
    setSize(view.columns(), view.rows());
    connect(&view, &ui::TerminalView::resized, this, setSize);
    connect(&view, &ui::TerminalView::input, this, [master](const QByteArray &bytes) {
        logIfFailed(writeAll(master, bytes.toStdString(), "the terminal"));
    });
    connect(&m_notifier, &QSocketNotifier::activated, this, [this, master, &view] {
        QByteArray bytes(65'536, Qt::Uninitialized);
        const ssize_t size = read(master, bytes.data(), bytes.size());
        m_notifier.setEnabled(size > 0 || errno == EAGAIN);
        bytes.resize(std::max<ssize_t>(size, 0));
        m_bytesRead += bytes.size();
        view.feed(bytes);
    });

    m_process.setEnvironment({"TERM=xterm-256color", "LANG=C.UTF-8", "PS1=ready> ", "SHELL=/bin/sh",
                              "HOME=" + home, "PATH=" + qEnvironmentVariable("PATH")});
    m_process.setWorkingDirectory(home);
    m_process.setChildProcessModifier([name = std::string(ptsname(master))] {
        // A test that was started in the background inherits an ignored Ctrl+C.
        signal(SIGINT, SIG_DFL);
        setsid();
        const int terminal = open(name.c_str(), O_RDWR);
        for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
            dup2(terminal, stream);
    });
    m_process.start(command.first(), command.mid(1));
    m_process.waitForStarted();
}

LocalPty::~LocalPty()
{
    m_notifier.setEnabled(false);
    m_master.close();
    if (isRunning() && !m_process.waitForFinished(2000)) {
        m_process.kill();
        m_process.waitForFinished();
    }
}

} // namespace sortie::test
