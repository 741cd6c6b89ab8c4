#include "runningapp.h"
#include "sshserver.h"

#include <QComboBox>

using namespace sortie::test;

/// Adding a host that takes the user's own ssh, in the real window.
class TestHostDialog : public QObject {
    Q_OBJECT

private slots:
    void namesTheClientAndAsksItsQuestions()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        const Scratch scratch;
        const SshServer server(scratch, "box", 2222);
        makeSshKey(server.keyFile(), "ed25519", "open sesame");
        scratch.write("home/.ssh/config",
                      ("Host cluster\nHostName 127.0.0.1\nPort 2222\nIdentityFile " + server.keyFile() +
                       "\nControlMaster auto\nControlPath " + scratch.path("master"))
                          .toUtf8());
        const RunningApp app;
        app.click("page.machines");
        app.click("addHost");
        app.await("hostDialog")->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(app.await("hostDialog")));
        app.type("hostAddress", "cluster");
        QTest::keyClick(app.await<QComboBox>("hostAddress"), Qt::Key_Tab);
        AWAIT_CONTAINS(app.textOf("hostDialog"), "Sortie connects with your own ssh.");
        screenshot(app.await("hostDialog"), "add-host-openssh");

        app.click("dialogAccept");
        AWAIT_CONTAINS(app.textOf("hostKeyDialog"), server.fingerprint());
        app.click("dialogAccept");
        AWAIT_CONTAINS(app.textOf("secretDialog"), "Passphrase for");
        app.type("secret", "open sesame");
        app.click("dialogAccept");
        AWAIT_CONTAINS(app.textOf("machine.cluster"), "memory");
    }
};

QTEST_MAIN(TestHostDialog)
#include "tst_hostdialog.moc"
