#pragma once

#include "platform/fd.h"
#include "terminal/terminalview.h"

#include <QProcess>
#include <QSocketNotifier>

namespace sortie::test {

/// Runs a program on a pseudo-terminal that is wired to a view.
class LocalPty : public QObject {
public:
    LocalPty(ui::TerminalView &view, const QStringList &command, const QString &home);
    ~LocalPty() override;

    [[nodiscard]] bool isRunning() const { return m_process.state() != QProcess::NotRunning; }
    [[nodiscard]] qint64 bytesRead() const { return m_bytesRead; }

private:
    Fd m_master;
    QSocketNotifier m_notifier;
    QProcess m_process;
    qint64 m_bytesRead = 0;
};

} // namespace sortie::test
