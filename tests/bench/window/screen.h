#pragma once

#include "testsupport.h"

#include <QFile>
#include <QImage>
#include <QProcess>

namespace sortie::test {

/// An X server whose pixels can be read at any time, so that a program is timed without its help.
class Screen {
public:
    explicit Screen(const Scratch &scratch);
    ~Screen();

    /// Starts the program on this screen, once that is blank.
    [[nodiscard]] std::unique_ptr<QProcess> open(const QString &program) const;
    /// Waits until something is drawn and has stopped changing, and returns a copy.
    [[nodiscard]] QImage settled() const;
    /// Returns when it looks like `image`, apart from one upright strip of that width.
    void await(const QImage &image, int stripWidth = 0) const;

private:
    [[nodiscard]] bool shows(const QImage &image, int stripWidth = 0) const;

    QProcess m_server;
    QString m_display;
    QFile m_file;
    QImage m_live;
    QImage m_blank;
};

} // namespace sortie::test
