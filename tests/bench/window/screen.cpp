#include "screen.h"

#include "jobtestsupport.h"

#include <QDeadlineTimer>
#include <QThread>

#include <cstring>

namespace sortie::test {

Screen::Screen(const Scratch &scratch) : m_file(scratch.path("Xvfb_screen0"))
{
    constexpr int width = 1280;
    constexpr int height = 720;
    constexpr qint64 bytes = qint64(4) * width * height;
    m_server.start("Xvfb", {"-displayfd", "1", "-screen", "0", "1280x720x24", "-fbdir", scratch.path(),
                            "-nocursor", "-noreset", "-nolisten", "unix", "-nolisten", "tcp"});
    if (!m_server.waitForReadyRead(timeout) || !m_file.open(QIODevice::ReadOnly))
        qFatal("Xvfb did not start: %s", m_server.readAllStandardError().constData());
    m_display = ':' + m_server.readLine().trimmed();
    const uchar *pixels = m_file.map(m_file.size() - bytes, bytes); // They follow a header.
    m_live = QImage(pixels, width, height, QImage::Format_RGB32);
    m_blank = m_live.copy();
}

Screen::~Screen()
{
    m_server.terminate();
    m_server.waitForFinished();
}

std::unique_ptr<QProcess> Screen::open(const QString &program) const
{
    await(m_blank);
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    variables.insert("DISPLAY", m_display);
    variables.insert("QT_QPA_PLATFORM", "xcb");
    auto process = std::make_unique<QProcess>();
    process->setProcessEnvironment(variables);
    process->start(program, {});
    return process;
}

QImage Screen::settled() const
{
    QImage image = m_blank;
    for (const QDeadlineTimer limit(timeout); !limit.hasExpired(); image = m_live.copy()) {
        QThread::msleep(1500);
        if (shows(image) && !shows(m_blank))
            return image;
    }
    qFatal("The screen never settled");
}

bool Screen::shows(const QImage &image, int stripWidth) const
{
    int left = image.width();
    int right = -1;
    for (int row = image.height() - 1; row >= 0; --row) {
        const auto *live = reinterpret_cast<const QRgb *>(m_live.constScanLine(row));
        const auto *wanted = reinterpret_cast<const QRgb *>(image.constScanLine(row));
        if (std::memcmp(live, wanted, std::size_t(image.bytesPerLine())) == 0)
            continue;
        for (int column = 0; column < image.width(); ++column) {
            if (live[column] == wanted[column])
                continue;
            left = std::min(left, column);
            right = std::max(right, column);
            if (right - left >= stripWidth)
                return false;
        }
    }
    return true;
}

void Screen::await(const QImage &image, int stripWidth) const
{
    for (const QDeadlineTimer limit(timeout); !shows(image, stripWidth); QThread::usleep(1000)) {
        if (limit.hasExpired())
            qFatal("The screen never showed what it did the first time");
    }
}

} // namespace sortie::test
