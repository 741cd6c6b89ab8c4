#include "console/consoletab.h"

#include "terminal/terminalview.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"

#include <QThreadPool>

namespace sortie::ui {

using link::RemoteStream;

ConsoleTab::ConsoleTab(std::shared_ptr<jobs::Context> context, TargetId target, QString jobId)
    : m_context(std::move(context)), m_target(std::move(target)), m_jobId(std::move(jobId)),
      m_banner(makePinnedBanner("consoleBanner")), m_terminal(new TerminalView)
{
    setFocusProxy(m_terminal);
    setVBox(this, {m_banner, {Card::around(m_terminal), 1}}, -1, {0, theme::space::small, 0, 0});

    connect(m_terminal, &TerminalView::input, this, [this](const QByteArray &bytes) {
        m_unsent += bytes;
        sendPending();
    });
    connect(m_terminal, &TerminalView::resized, this, [this] {
        m_wasResized = true;
        sendPending();
    });
    QTimer::singleShot(0, this, &ConsoleTab::open); // Once the layout has given the terminal its size.
}

ConsoleTab::~ConsoleTab()
{
    release();
}

/// Hanging up writes to the connection, which the window's thread must not wait for.
void ConsoleTab::release()
{
    m_reading.cancel();
    m_writing.cancel();
    if (m_stream)
        QThreadPool::globalInstance()->start([stream = std::move(m_stream)] {});
}

void ConsoleTab::open()
{
    m_unsent.clear();
    m_banner->showMessage(Banner::Severity::Info, tr("Connecting…"));
    const protocol::OpenShell request{
        m_jobId.toStdString(), {}, "xterm-256color", m_terminal->columns(), m_terminal->rows()};
    m_reading.run(
        [context = m_context, target = m_target,
         request](std::stop_token stop) -> Result<std::shared_ptr<RemoteStream>> {
            SORTIE_LET(agent, context->connect(target, jobs::Asking::Allowed, stop));
            return RemoteStream::open(agent, request, stop);
        },
        [this](const Result<std::shared_ptr<RemoteStream>> &stream) {
            if (!stream)
                return end(stream.error());
            m_stream = *stream;
            m_banner->hide();
            m_terminal->setFocus();
            readMore();
            sendPending();
        });
}

void ConsoleTab::readMore()
{
    // Reading no faster than the screen takes it holds a flood back on the machine, so that Ctrl+C acts at
    // once.
    if (m_terminal->backlog() > 256 * qsizetype(kibibyte))
        return QTimer::singleShot(10, this, &ConsoleTab::readMore);
    m_reading.run([stream = m_stream](std::stop_token stop) { return stream->read(stop); },
                  [this](const Result<link::Answer<protocol::StreamData>> &data) {
                      if (!data)
                          return end(data.error());
                      m_terminal->feed(QByteArray::fromStdString(data->body));
                      data->reply.ended ? end(data->reply.exitCode) : readMore();
                  });
}

void ConsoleTab::sendPending()
{
    if (!m_stream || m_writing.isRunning() || (m_unsent.isEmpty() && !m_wasResized))
        return;
    const QByteArray bytes = m_unsent.left(qsizetype(protocol::chunkSize));
    m_unsent.remove(0, bytes.size());
    const QSize size =
        std::exchange(m_wasResized, false) ? QSize(m_terminal->columns(), m_terminal->rows()) : QSize();
    m_writing.run(
        [stream = m_stream, bytes, size](std::stop_token stop) -> Result<void> {
            if (size.isValid())
                SORTIE_TRY(stream->resize(size.width(), size.height(), stop));
            return bytes.isEmpty() ? Result<void>() : stream->write(bytes.toStdString(), stop);
        },
        // The reader meets the same failure, and reports it.
        [this](const Result<void> &) { sendPending(); });
}

void ConsoleTab::end(const Result<int> &exitCode)
{
    release();
    if (exitCode)
        m_banner->showMessage(Banner::Severity::Info,
                              *exitCode == 0 ? tr("The shell has ended.")
                                             : tr("The shell has ended with exit status %1.").arg(*exitCode));
    else
        m_banner->showError(exitCode.error());
    m_banner->setAction(tr("Open Again"), [this] {
        m_terminal->feed("\033c"); // A program that was cut off may have left the screen in any mode.
        open();
    });
}

} // namespace sortie::ui
