#include "runningapp.h"
#include "support/logging.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QMenu>
#include <QPlainTextEdit>

using namespace sortie;
using namespace sortie::test;

/// The Help menu, and the agent's log of a job.
class TestAbout : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    QUrl m_opened;

public slots:
    void noteOpened(const QUrl &url) { m_opened = url; }

private slots:
    void initTestCase()
    {
        startLogging("sortie-desktop", false);
        const Project project(m_scratch, "birds");
        project.setScript({"exit 3"});
        VERIFY_STATUS(project.run(), 1);
        VERIFY_STATUS(runSortie({"host", "add", "box", "me@127.0.0.1:9"}), 0);
    }

    void theDiagnosticsAreCopied()
    {
        const RunningApp app;
        logShownError(Message("It refused " + hideFromLog("planted-58e1c0")));
        app.click("menu.help");
        auto *menu = child<QMenu>(app.window(), "help");
        QVERIFY(menu->isVisible());
        screenshot(app.window(), "help");
        menu->close();
        app.choose("about");
        app.click("dialogAccept");
        const QString copied = QApplication::clipboard()->text();
        for (const char *piece : {"sortie.db", "me@127.0.0.1:9, unreachable", "It refused ***"})
            VERIFY_CONTAINS(copied, piece);
        VERIFY_CONTAINS(app.textOf("dialogBanner"), "Copied");
        screenshot(QApplication::activeModalWidget(), "about");
        QWidget *dialog = QApplication::activeModalWidget();
        for (const char *next : {"reportText", "dialogCancel", "dialogAccept"}) {
            QTest::keyClick(dialog->focusWidget(), Qt::Key_Tab);
            QCOMPARE(dialog->focusWidget()->objectName(), next);
        }
        app.click("dialogCancel");

        QDesktopServices::setUrlHandler("file", this, "noteOpened");
        app.choose("openLogFolder");
        QDesktopServices::unsetUrlHandler("file");
        QCOMPARE(m_opened.toLocalFile() + "/sortie.log", logFile());
    }

    void aJobShowsItsAgentsLog()
    {
        const RunningApp app;
        app.click("page.jobs");
        app.await("jobMore");
        app.choose("showAgentLog");
        AWAIT_CONTAINS(app.await<QPlainTextEdit>("reportText")->toPlainText(), "ended with status 3");
        screenshot(QApplication::activeModalWidget(), "agent-log");
    }
};

QTEST_MAIN(TestAbout)
#include "tst_about.moc"
