#include "keyring.h"

#include "jobtestsupport.h"
#include "platform/files.h"

#include <QTest>

namespace sortie::test {

Keyring::Keyring()
{
    const std::string address = "unix:path=" + m_folder.filePath("bus").toStdString();
    logIfFailed(replaceFile(m_folder.filePath("bus.conf").toStdString(),
                            "<busconfig><type>session</type><listen>" + address +
                                "</listen><policy context='default'><allow send_destination='*'/>"
                                "<allow receive_sender='*'/><allow own='*'/></policy></busconfig>"));
    qputenv("DBUS_SESSION_BUS_ADDRESS", address.c_str());
    m_bus.start("dbus-daemon", {"--nofork", "--config-file=" + m_folder.filePath("bus.conf")});
    if (!QTest::qWaitFor([this] { return QFile::exists(m_folder.filePath("bus")); }, timeout))
        qFatal("dbus-daemon did not start");

    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const char *name : {"HOME", "XDG_RUNTIME_DIR", "XDG_DATA_HOME"})
        variables.insert(name, m_folder.path());
    m_daemon.setProcessEnvironment(variables);
    m_daemon.start("gnome-keyring-daemon", {"--foreground", "--unlock", "--components=secrets"});
    m_daemon.write("keyring password");
    m_daemon.closeWriteChannel();
    const QStringList isThere{"--session",
                              "--print-reply",
                              "--dest=org.freedesktop.DBus",
                              "/",
                              "org.freedesktop.DBus.NameHasOwner",
                              "string:org.freedesktop.secrets"};
    if (!QTest::qWaitFor([&] { return runProgram("dbus-send", isThere).out.contains("true"); }, timeout))
        qFatal("gnome-keyring-daemon did not start");
}

Keyring::~Keyring()
{
    for (QProcess *process : {&m_daemon, &m_bus}) {
        process->kill();
        process->waitForFinished();
    }
}

bool Keyring::lock()
{
    return runProgram("dbus-send", {"--session", "--print-reply", "--dest=org.freedesktop.secrets",
                                    "/org/freedesktop/secrets", "org.freedesktop.Secret.Service.Lock",
                                    "array:objpath:/org/freedesktop/secrets/collection/login"})
               .status == 0;
}

} // namespace sortie::test
