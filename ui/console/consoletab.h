#pragma once

#include "jobs/context.h"
#include "link/remotestream.h"
#include "support/background.h"

#include <QWidget>

namespace sortie::ui {

class Banner;
class TerminalView;

/// A terminal joined to a shell on a machine.
class ConsoleTab : public QWidget {
    Q_OBJECT

public:
    /// With a `jobId`, the shell starts in that job's folder and environment.
    ConsoleTab(std::shared_ptr<jobs::Context> context, TargetId target, QString jobId);
    ~ConsoleTab() override;

    [[nodiscard]] bool isOpen() const { return m_stream != nullptr; }
    [[nodiscard]] const TargetId &target() const { return m_target; }

private:
    void open();
    void readMore();
    void sendPending();
    void end(const Result<int> &exitCode);
    void release();

    std::shared_ptr<jobs::Context> m_context;
    TargetId m_target;
    QString m_jobId;
    std::shared_ptr<link::RemoteStream> m_stream;
    QByteArray m_unsent;
    bool m_wasResized = false;
    Banner *m_banner;
    TerminalView *m_terminal;
    Background m_reading;
    Background m_writing;
};

} // namespace sortie::ui
