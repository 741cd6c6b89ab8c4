#include "platform/console.h"

#include <csignal>
#include <poll.h>
#include <semaphore.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

namespace sortie {

bool isTerminal(int stream)
{
    return ::isatty(stream) != 0;
}

bool hasLostReader(int stream)
{
    pollfd reader{stream, 0, 0};
    return ::poll(&reader, 1, 0) > 0;
}

void redirect(int stream, int target)
{
    ::dup2(target, stream);
}

TerminalSize terminalSize()
{
    winsize size{};
    ::ioctl(standardOutput, TIOCGWINSZ, &size);
    return size.ws_col > 0 ? TerminalSize{size.ws_col, size.ws_row} : TerminalSize();
}

void inTerminalMode(TerminalMode mode, const std::function<void()> &work)
{
    termios before{};
    if (::tcgetattr(standardInput, &before) != 0)
        return work();
    termios during = before;
    if (mode == TerminalMode::Raw)
        ::cfmakeraw(&during);
    else
        during.c_lflag = (before.c_lflag & ~tcflag_t(ECHO)) | ECHONL;
    ::tcsetattr(standardInput, TCSANOW, &during);
    work();
    ::tcsetattr(standardInput, mode == TerminalMode::Raw ? TCSADRAIN : TCSANOW, &before);
}

void ignoreWriteSignals()
{
    for (const int number : {SIGPIPE, SIGXFSZ})
        std::signal(number, SIG_IGN);
}

void waitForInterrupt(const std::function<void()> &onReady)
{
    static sem_t interrupted;
    ::sem_init(&interrupted, 0, 0);
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, [](int) { ::sem_post(&interrupted); });
    onReady();
    while (::sem_wait(&interrupted) != 0) {
    }
}

} // namespace sortie
