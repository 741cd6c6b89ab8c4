#pragma once

#include "platform/process.h"

#include <QImage>
#include <QJsonObject>

namespace sortie::test {

/// Headless Chromium with one tab, driven through its DevTools pipe.
class Browser {
public:
    /// `folder` takes its profile.
    explicit Browser(const QString &folder);
    ~Browser();

    static bool isInstalled();

    /// Sends a command of the DevTools protocol to the tab, and returns its result.
    QJsonObject send(const QString &method, const QJsonObject &parameters = {});
    void open(const QString &url);
    QJsonValue evaluate(const QString &script);
    /// The text that a user sees in an element.
    QString textOf(const QString &selector);
    void chooseFile(const QString &selector, const QString &path);
    /// Where SORTIE_SCREENSHOTS names a folder, saves NAME-light.png and NAME-dark.png there.
    void screenshot(const QString &name);

    /// Uncaught exceptions, dialogs and breaches of the page's security policy so far.
    [[nodiscard]] QStringList complaints() const { return m_complaints; }

private:
    QJsonObject receive();

    Fd m_pipe;
    pid_t m_pid = 0;
    QByteArray m_unread;
    QString m_session;
    int m_lastId = 0;
    QStringList m_complaints;
};

} // namespace sortie::test
