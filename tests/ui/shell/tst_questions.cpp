#include "runningapp.h"
#include "sshserver.h"
#include "store/store.h"
#include "store/tables.h"
#include "terminal/terminalview.h"

#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLineEdit>
#include <QListWidget>
#include <QSplitter>
#include <QTabWidget>
#include <QTreeWidget>

using namespace sortie::test;

/// What the window asks before it acts, and what it remembers.
class TestQuestions : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;
    std::optional<RunningApp> m_app;

    /// Does something that opens a dialog of that class and waits for it, and lets `answer` close it.
    template <typename DialogType>
    static void answering(const std::function<void()> &action,
                          const std::function<void(DialogType *)> &answer)
    {
        const QWidget *before = QApplication::activeModalWidget();
        bool asked = false;
        QTimer watcher;
        connect(&watcher, &QTimer::timeout, [&] {
            auto *dialog = qobject_cast<DialogType *>(QApplication::activeModalWidget());
            if (dialog && dialog != before && !std::exchange(asked, true))
                answer(dialog);
        });
        watcher.start(20);
        action();
        QTRY_VERIFY_WITH_TIMEOUT(asked, timeout);
    }

    /// Says no, and returns the question.
    QString declining(const std::function<void()> &action) const
    {
        QString question;
        answering<QDialog>(action, [&](QDialog *dialog) {
            question = m_app->textOf("confirmDialog");
            screenshot(dialog, QString("question-") + QTest::currentTestFunction());
            click(dialog, "confirmCancel");
        });
        return question;
    }

    static QJsonArray hosts() { return runSortie({"host", "list", "--json"}).json().array(); }

private slots:
    void init()
    {
        m_scratch.emplace();
        m_app.emplace();
    }

    void cleanup() { m_app.reset(); }

    void hostIsEditedAndRemoved()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        const SshServer box(*m_scratch, "box", 2222);
        box.addAsHost();
        m_app->click("page.machines");
        const auto pick = [this](const char *action) {
            child<QAction>(m_app->await("machine.box"), action)->trigger();
        };
        const QJsonArray before = hosts();

        pick("editHost");
        m_app->type("hostAddress", "root@127.0.0.1:2223");
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(m_app->textOf("dialogBanner"), "refused the connection");
        m_app->click("dialogCancel");
        QTRY_COMPARE_WITH_TIMEOUT(hosts(), before, timeout);
        AWAIT_CONTAINS(m_app->textOf("machine.box"), "2222");

        pick("editHost");
        m_app->type("hostFolder", box.path("elsewhere"));
        m_app->click("dialogAccept");
        QTRY_VERIFY_WITH_TIMEOUT(!QApplication::activeModalWidget(), timeout);
        QVERIFY(QFile::exists(box.path("elsewhere/agents")));

        VERIFY_CONTAINS(declining([&] { pick("removeHost"); }), "Remove box?");
        QCOMPARE(hosts().size(), before.size());
        m_app->confirming([&] { pick("removeHost"); });
        m_app->click("findOffers");
        m_app->await("offersPage");
        QCOMPARE(hosts().size(), before.size() - 1);
    }

    void aLockedOrDamagedStoreStopsNothing()
    {
        VERIFY_OK(sortie::store::Store::open()->saveHost({"box", "box.invalid"}));
        m_app->click("page.machines");
        m_app->await("machine.box");
        AWAIT_CONTAINS(m_app->textOf("machine.local"), "memory");
        const auto database = *sortie::store::openDatabase();
        VERIFY_OK(database->query("BEGIN IMMEDIATE"));
        m_app->click("addGroup");
        m_app->type("groupName", "pair");
        for (const int row : {0, 1})
            m_app->await<QListWidget>("groupHosts")->item(row)->setCheckState(Qt::Checked);
        m_app->click("dialogAccept");
        // Had the click waited for the lock, it would have failed.
        VERIFY_OK(database->query("COMMIT"));
        AWAIT_CONTAINS(m_app->textOf("machine.pair"), "box, local");

        VERIFY_OK(database->query("INSERT INTO records VALUES ('machine', 'sortie-abcdefgh', '{')"));
        AWAIT_CONTAINS(m_app->textOf("statusCost"), "cannot be read");
        screenshot(m_app->window(), "machines-damaged");
        VERIFY_OK(database->query("DELETE FROM records WHERE kind = 'machine'"));
        AWAIT_CONTAINS(m_app->textOf("statusCost"), "No rented machines");
        child<QAction>(m_app->await("machine.pair"), "removeGroup")->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(!m_app->window()->findChild<QWidget *>("machine.pair"), timeout);
    }

    void fileIsSavedUnderAnotherName()
    {
        const Project project(*m_scratch, "notes");
        project.setScript({"echo kept >note.txt"});
        m_app->launch(project.path(), "local");
        m_app->await("runAgain");
        m_app->await<QTabWidget>("jobTabs")->setCurrentIndex(3);
        auto *files = m_app->await<QTreeWidget>("fileList");
        QTRY_COMPARE_WITH_TIMEOUT(files->findItems("note.txt", Qt::MatchExactly).size(), 1, timeout);
        files->setCurrentItem(files->findItems("note.txt", Qt::MatchExactly).first());
        const QString copy = m_scratch->path("my copy.txt");
        answering<QFileDialog>([this] { m_app->click("filesSave"); },
                               [&](QFileDialog *dialog) {
                                   child<QLineEdit>(dialog, "fileNameEdit")->setText(copy);
                                   static_cast<QDialog *>(dialog)->accept();
                               });
        AWAIT_CONTAINS(m_app->textOf("jobTabs"), "Saved as");
        QCOMPARE(contentsOf(copy), "kept\n");
    }

    void largeUploadNeedsConsent()
    {
        const Project project(*m_scratch, "heavy");
        project.setScript({"true"});
        project.write("images.tar", "");
        QVERIFY(QFile::resize(project.path("images.tar"), qint64(1100) << 20));
        dropFiles(m_app->window(), {project.path()});
        m_app->click("launch");
        VERIFY_CONTAINS(declining([this] { m_app->click("dialogAccept"); }), "Upload it all?");
        m_app->await("launchDialog");
        QVERIFY(newestJob().isEmpty());
    }

    void quittingAsksAboutALaunch()
    {
        const Project project(*m_scratch, "slow");
        project.setScript({"true"}, "prepare: {where: local, script: [sleep 1000]}");
        dropFiles(m_app->window(), {project.path()});
        m_app->click("launch");
        m_app->click("dialogAccept");
        m_app->await("jobTabs");
        VERIFY_CONTAINS(declining([this] { m_app->window()->close(); }), "has not started yet");
        QVERIFY(m_app->window()->isVisible());
        m_app->confirming([this] { m_app->window()->close(); });
        QVERIFY(!m_app->window()->isVisible());
    }

    void quittingAsksAboutAConsole()
    {
        m_app->click("page.machines");
        m_app->click("machineConsole");
        AWAIT_CONTAINS(m_app->await<sortie::ui::TerminalView>("terminal")->visibleText(), "#");
        VERIFY_CONTAINS(declining([this] { m_app->window()->close(); }), "console open");
        QVERIFY(m_app->window()->isVisible());
        m_app->confirming([this] { m_app->window()->close(); });
        QVERIFY(!m_app->window()->isVisible());
    }

    void layoutComesBack()
    {
        const Project project(*m_scratch, "wide");
        project.setScript({"true"});
        dropFiles(m_app->window(), {project.path()});
        auto *splitter = m_app->await<QSplitter>("editorSplitter");
        QCoreApplication::processEvents();
        const int even = splitter->sizes().first();
        QSplitterHandle *handle = splitter->handle(1);
        QTest::mousePress(handle, Qt::LeftButton, {}, {2, 50});
        QTest::mouseMove(handle, {102, 50});
        QTest::mouseRelease(handle, Qt::LeftButton, {}, {2, 50});
        QCOMPARE(splitter->sizes().first(), even + 100);
        m_app->click("page.machines");
        QVERIFY(m_app->window()->close());

        m_app.emplace();
        m_app->await("machine.local");
        m_app->click("page.folder");
        QTRY_COMPARE(m_app->await<QSplitter>("editorSplitter")->sizes().first(), even + 100);
    }
};

QTEST_MAIN(TestQuestions)
#include "tst_questions.moc"
