#include "browser.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

#include <csignal>
#include <unistd.h>

namespace sortie::test {

bool Browser::isInstalled()
{
    return !findProgram("chromium", currentVariables()).empty();
}

Browser::Browser(const QString &folder)
{
    SocketPair ends = *makeSocketPair();
    // Its own sandbox cannot start as root, which the tests' namespace makes everyone.
    ProcessSpec spec{{"chromium", "--headless", "--no-sandbox", "--disable-gpu", "--no-first-run",
                      "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
                      "--disable-dev-shm-usage", "--password-store=basic", "--remote-debugging-pipe",
                      "--user-data-dir=" + folder.toStdString(), "about:blank"}};
    spec.variables["HOME"] = folder.toStdString();
    spec.descriptors = {-1, -1, -1, ends.far.get(), ends.far.get()};
    m_pid = *spawn(spec);
    m_pipe = std::move(ends.near);
    ends.far.close();

    const QJsonValue tab = send("Target.createTarget", {{"url", "about:blank"}}).value("targetId");
    m_session =
        send("Target.attachToTarget", {{"targetId", tab}, {"flatten", true}}).value("sessionId").toString();
    for (const char *domain : {"Page.enable", "Runtime.enable", "Log.enable"})
        send(domain);
    send("Emulation.setDeviceMetricsOverride",
         {{"width", 1280}, {"height", 720}, {"deviceScaleFactor", 1}, {"mobile", false}});
}

Browser::~Browser()
{
    ::kill(-m_pid, SIGKILL);
    waitForExit(m_pid);
}

QJsonObject Browser::receive()
{
    while (!m_unread.contains('\0')) {
        std::array<char, 65536> buffer{};
        const ssize_t size = ::read(m_pipe.get(), buffer.data(), buffer.size());
        if (size <= 0)
            qFatal("Chromium has gone");
        m_unread.append(buffer.data(), size);
    }
    const QByteArray message = m_unread.left(m_unread.indexOf('\0'));
    m_unread.remove(0, message.size() + 1);
    if (message.contains("Runtime.exceptionThrown") || message.contains("Page.javascriptDialogOpening") ||
        message.contains(R"("source":"security")"))
        m_complaints.append(message);
    return QJsonDocument::fromJson(message).object();
}

QJsonObject Browser::send(const QString &method, const QJsonObject &parameters)
{
    QJsonObject command{{"id", ++m_lastId}, {"method", method}, {"params", parameters}};
    if (!m_session.isEmpty())
        command["sessionId"] = m_session;
    logIfFailed(writeAll(m_pipe.get(), QJsonDocument(command).toJson().toStdString() + '\0', "to Chromium"));
    for (;;) {
        if (const QJsonObject message = receive(); message["id"].toInt() == m_lastId)
            return message["result"].toObject();
    }
}

void Browser::open(const QString &url)
{
    send("Page.navigate", {{"url", url}});
}

QJsonValue Browser::evaluate(const QString &script)
{
    const QJsonObject answer =
        send("Runtime.evaluate", {{"expression", script}, {"returnByValue", true}, {"awaitPromise", true}});
    return answer["result"]["value"];
}

QString Browser::textOf(const QString &selector)
{
    return evaluate("(found => found?.checkVisibility() ? found.innerText : '')(document.querySelector('" +
                    selector + "'))")
        .toString();
}

void Browser::chooseFile(const QString &selector, const QString &path)
{
    const QJsonObject found =
        send("Runtime.evaluate", {{"expression", "document.querySelector('" + selector + "')"}});
    send("DOM.setFileInputFiles", {{"objectId", found["result"]["objectId"]}, {"files", QJsonArray{path}}});
}

void Browser::screenshot(const QString &name)
{
    const QString folder = qEnvironmentVariable("SORTIE_SCREENSHOTS");
    if (folder.isEmpty() || !QDir().mkpath(folder))
        return;
    for (const QString scheme : {"dark", "light"}) {
        send("Emulation.setEmulatedMedia",
             {{"features", QJsonArray{QJsonObject{{"name", "prefers-color-scheme"}, {"value", scheme}}}}});
        QImage::fromData(
            QByteArray::fromBase64(send("Page.captureScreenshot").value("data").toString().toLatin1()))
            .save(folder + '/' + name + '-' + scheme + ".png");
    }
}

} // namespace sortie::test
