#include "manual/manualwindow.h"
#include "runningapp.h"
#include "shell/helptopics.h"
#include "sshserver.h"
#include "targets/targets.h"
#include "usertools.h"
#include "visit/visitactions.h"
#include "widgets/banner.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTabWidget>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeWidget>

using namespace sortie;
using namespace sortie::test;

/// From the window to an editor, a terminal, an earlier project and the manual.
class TestWaysOut : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    UserTools m_tools{m_scratch};
    std::optional<SshServer> m_server;
    Project m_project{m_scratch, "birds", "box"};
    QString m_path;

    static void pick(QMenu *menu, const QString &name)
    {
        QTRY_VERIFY_WITH_TIMEOUT(menu->isVisible() && menu->findChild<QAction *>(name), timeout);
        QTest::mouseClick(menu, Qt::LeftButton, {},
                          menu->actionGeometry(child<QAction>(menu, name)).center());
    }

    static QString copiedBy(QMenu *menu, const QString &name)
    {
        QApplication::clipboard()->clear();
        pick(menu, name);
        (void)QTest::qWaitFor([] { return !QApplication::clipboard()->text().isEmpty(); }, timeout);
        return QApplication::clipboard()->text();
    }

    static ui::ManualWindow *pressF1(QWidget *window)
    {
        window->activateWindow();
        (void)QTest::qWaitFor([window] { return QApplication::activeWindow() == window; }, timeout);
        QTest::keyClick(window->windowHandle(), Qt::Key_F1);
        auto *manual = dynamic_cast<ui::ManualWindow *>(child(window, "manual"));
        (void)QTest::qWaitFor([manual] { return !manual->topic().isEmpty(); }, timeout);
        return manual;
    }

    static QString firstLineIn(const QTextBrowser *text)
    {
        return text->cursorForPosition({40, 24}).block().text();
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_tools.addRecorder("code");
        m_tools.addRecorder("cursor");
        m_server.emplace(m_scratch, "box", 2222);
        m_server->addAsHost();
        m_project.setScript({"mkdir runs", "echo mine >runs/notes.txt", "echo ${{ params.lr }}"},
                            "params: {lr: 0.1}");
        VERIFY_STATUS(m_project.run(), 0);
        m_path = newestJob()["path"].toString();
    }

    void aJobOpensInAnEditor()
    {
        const RunningApp app;
        app.click("page.jobs");
        auto *menu = child<QMenu>(app.window(), "jobEditorMenu");
        app.click("jobEditor");
        pick(menu, "openIn.cursor");
        screenshot(app.await("sshConfigDialog"), "ssh-config");
        app.click("dialogCancel");
        QVERIFY(!QFile::exists(m_scratch.path("home/.ssh/config")));

        app.click("jobEditor");
        screenshot(menu, "editor-menu");
        pick(menu, "openIn.cursor");
        app.click("dialogAccept");
        const QString address = "vscode-remote://ssh-remote+box.sortie" + m_path;
        QCOMPARE(m_tools.takeStart(), QStringList({"cursor", "--folder-uri", address}));

        app.await<QTabWidget>("jobTabs")->setCurrentIndex(3);
        auto *files = app.await<QTreeWidget>("fileList");
        files->setCurrentItem(files->topLevelItem(0));
        QTest::keyClick(files, Qt::Key_Return);
        QTRY_COMPARE_WITH_TIMEOUT(files->topLevelItemCount(), 1, timeout);
        files->setCurrentItem(files->topLevelItem(0));
        auto *fileMenu = child<QMenu>(app.window(), "filesMenu");
        app.click("filesEditor");
        pick(fileMenu, "openIn.code");
        QCOMPARE(m_tools.takeStart(),
                 QStringList({"code", "--folder-uri", address, "--file-uri", address + "/runs/notes.txt"}));
        app.click("filesEditor");
        QCOMPARE(copiedBy(fileMenu, "copyPath"), m_path + "/runs/notes.txt");
        app.click("filesEditor");
        QCOMPARE(typeInto(copiedBy(fileMenu, "copySshCommand"), "cat notes.txt").out, "mine\n");
        screenshot(app.window(), "files-copied");
    }

    void theListCopiesTheWayThere()
    {
        const RunningApp app;
        app.click("page.jobs");
        auto *menu = child<QMenu>(app.window(), "jobListMenu");
        const auto popUp = [viewport = app.await<QListView>("jobList")->viewport()] {
            QContextMenuEvent event(QContextMenuEvent::Mouse, {20, 20},
                                    viewport->mapToGlobal(QPoint(20, 20)));
            QApplication::sendEvent(viewport, &event);
        };
        const QString mark = m_path.section('/', 0, -2) + "/keep";
        QFile::remove(mark);
        popUp();
        QCOMPARE(copiedBy(menu, "copyPath"), m_path);
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(mark), timeout);
        popUp();
        QCOMPARE(typeInto(copiedBy(menu, "copySshCommand"), "pwd").out, m_path.toUtf8() + '\n');
        screenshot(app.window(), "command-copied");
    }

    void aMachineHasTheSameActions()
    {
        const RunningApp app;
        app.click("page.machines");
        QWidget *card = app.await("machine.box");
        auto *menu = card->findChild<QMenu *>();
        click(card, "machineMore");
        screenshot(menu, "machine-menu");
        QCOMPARE(copiedBy(menu, "copyPath"), m_server->home());
        screenshot(app.window(), "machine-copied");
        click(card, "machineMore");
        QCOMPARE(typeInto(copiedBy(menu, "copySshCommand"), "echo $HOME").out.trimmed().split('\n').last(),
                 m_server->home().toUtf8());
    }

    void aMissingProjectWaitsAmongTheRecentOnes()
    {
        const Project other(m_scratch, "moths");
        other.setScript({"true"});
        const RunningApp app;
        dropFiles(app.window(), {other.path()});
        dropFiles(app.window(), {m_project.path()});
        auto *recent = child<QMenu>(app.window(), "recentMenu");
        QMenu *projectMenu = child(app.window(), "projectMenu")->findChild<QMenu *>();
        const auto firstEntry = [&] {
            emit projectMenu->aboutToShow();
            return recent->actions().first();
        };
        QVERIFY(QDir().rename(m_scratch.path("moths"), m_scratch.path("unmounted")));
        QTRY_VERIFY_WITH_TIMEOUT(!firstEntry()->isEnabled(), timeout);
        VERIFY_CONTAINS(firstEntry()->text(), "Not found: " + other.path("sortie.yml"));
        projectMenu->actions().last()->trigger();
        screenshot(app.await("welcome")->window(), "recent");

        QVERIFY(QDir().rename(m_scratch.path("unmounted"), m_scratch.path("moths")));
        dropFiles(app.window(), {m_project.path()});
        QTRY_VERIFY_WITH_TIMEOUT(firstEntry()->isEnabled(), timeout);
        firstEntry()->trigger();
        VERIFY_CONTAINS(app.textOf("projectPage"), "moths");
    }

    void f1ExplainsWhatIsInSight()
    {
        const RunningApp app;
        QCOMPARE(pressF1(app.window())->topic(), "tour.md");
        screenshot(child(app.window(), "manual"), "manual-tour");
        app.click("page.jobs");
        QCOMPARE(pressF1(app.window())->topic(), "jobs.md");
        app.await<QTabWidget>("jobTabs")->setCurrentIndex(3);
        ui::ManualWindow *manual = pressF1(app.window());
        QCOMPARE(firstLineIn(child<QTextBrowser>(manual, "manualText")), "Outputs");
        screenshot(manual, "manual-outputs");
        manual->close();

        dropFiles(app.window(), {m_project.path()});
        QCOMPARE(pressF1(app.window())->topic(), "spec.md");
        screenshot(manual, "manual-spec");
        app.click("launch");
        manual = pressF1(app.await("launchTarget")->window());
        QCOMPARE(firstLineIn(child<QTextBrowser>(manual, "manualText")), "The review");
    }

    void theManualIsSearchedAndFollowed()
    {
        const RunningApp app;
        app.choose("openManual");
        auto *manual = dynamic_cast<ui::ManualWindow *>(child(app.window(), "manual"));
        auto *text = child<QTextBrowser>(manual, "manualText");
        QTRY_COMPARE_WITH_TIMEOUT(manual->topic(), "tour.md", timeout);
        const QTextBlock image = text->document()->find(QString(QChar::ObjectReplacementCharacter)).block();
        QVERIFY(image.layout()->boundingRect().height() > 300);
        text->verticalScrollBar()->setValue(300);
        emit text->anchorClicked(QUrl("starting.md#templates"));
        QCOMPARE(firstLineIn(text), "Templates");
        click(manual, "manualBack");
        QCOMPARE(manual->topic(), "tour.md");
        QCOMPARE(text->verticalScrollBar()->value(), 300);

        auto *search = child<QLineEdit>(manual, "manualSearch");
        QTest::keyClicks(search, "alert gpu_idle");
        QTest::keyClick(search, Qt::Key_Return);
        QTRY_COMPARE(manual->topic(), "jobs.md#alerts");
        QVERIFY(!text->extraSelections().isEmpty());
        QVERIFY(manual->isVisible());
        screenshot(manual, "manual-search");
    }

    void everyTopicAndLinkLeadsSomewhere()
    {
        const Result<ui::Manual> manual = ui::Manual::load();
        VERIFY_OK(manual);
        QStringList topics = ui::helpTopics();
        const QRegularExpression link(R"(\]\((\w+\.md|(?=#))(#[^)]*)?\))");
        for (const ui::Manual::Page &page : manual->pages) {
            for (const QRegularExpressionMatch &match : link.globalMatch(page.markdown))
                topics.append((match.captured(1).isEmpty() ? page.file : match.captured(1)) +
                              match.captured(2));
        }
        QVERIFY(topics.size() > 100);
        topics.removeIf([&](const QString &topic) { return manual->has(topic); });
        QCOMPARE(topics.join(' '), "");
    }
};

QTEST_MAIN(TestWaysOut)
#include "tst_waysout.moc"
