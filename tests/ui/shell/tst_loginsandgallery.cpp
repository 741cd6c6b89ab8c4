#include "accounts/logins.h"
#include "keyring.h"
#include "results/galleryview.h"
#include "results/resultspage.h"
#include "runningapp.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QImage>
#include <QLineEdit>
#include <QListView>
#include <QScrollArea>

using namespace sortie;
using namespace sortie::test;

class TestLoginsAndGallery : public QObject {
    Q_OBJECT

    Keyring m_keyring;
    Scratch m_scratch;

    static QString passwordFor(core::LoginKind kind, const QString &server)
    {
        return core::findLogin(kind, server).valueOr({}).value_or(core::Login()).password;
    }

private slots:
    void loginIsAddedAndRemoved()
    {
        const RunningApp app;
        app.click("page.settings");
        const auto add = [&](const QString &server) {
            app.type("login.server", server);
            app.type("login.user", "<b>me</b>");
            app.type("login.password", "a token");
            app.click("addLogin");
        };
        add("not a server");
        AWAIT_CONTAINS(app.textOf("loginsBanner"), "such as ghcr.io");
        QCOMPARE(app.await<QLineEdit>("login.password")->text(), "a token");

        add("ghcr.io/team/model:1");
        app.await("removeLogin.ghcr.io");
        QCOMPARE(passwordFor(core::LoginKind::Registry, "ghcr.io"), "a token");
        QVERIFY(app.await<QLineEdit>("login.password")->text().isEmpty());
        app.await<QComboBox>("login.kind")->setCurrentIndex(1);
        add("https://git.example.com:8443/team/code.git");
        app.await("removeLogin.git.example.com:8443");
        QCOMPARE(passwordFor(core::LoginKind::Git, "git.example.com:8443"), "a token");
        QWidget *card = app.await("loginsCard");
        qobject_cast<QScrollArea *>(card->parentWidget()->parentWidget()->parentWidget())
            ->ensureWidgetVisible(card);
        screenshot(app.window(), "logins");

        app.confirming([&] { app.click("removeLogin.ghcr.io"); });
        QTRY_VERIFY_WITH_TIMEOUT(!app.window()->findChild<QWidget *>("removeLogin.ghcr.io"), timeout);
        QVERIFY(core::listLogins(core::LoginKind::Registry).isEmpty());
        QCOMPARE(core::listLogins(core::LoginKind::Git).size(), 1);
    }

    void imagesOfAJobWithNoWeightsOpenInResults()
    {
        const Project project(m_scratch, "plots");
        project.setScript({"mkdir maps; cp drawn/* maps; echo no image >maps/9-broken.png"},
                          "io: {outputs: [{from: maps}]}");
        project.write("drawn/notes.txt", "");
        QImage image(300, 100, QImage::Format_RGB32);
        image.fill(Qt::darkCyan);
        QVERIFY(image.save(project.path("drawn/1.png")) && image.save(project.path("drawn/2.JPG")));

        const RunningApp app;
        app.launch(project.path(), "local");
        app.click("openResults");
        const auto *gallery = app.await<ui::GalleryView>("gallery");
        auto *list = app.await<QListView>("galleryList");
        const QAbstractItemModelTester tester(list->model());
        QCOMPARE(list->model()->rowCount(), 3);
        AWAIT_CONTAINS(gallery->shownPath(), "maps/1.png");
        QTRY_VERIFY_WITH_TIMEOUT(list->model()->index(1, 0).data(Qt::DecorationRole).isValid(), timeout);
        screenshot(app.window(), "gallery");
        QTest::keyClick(list, Qt::Key_End);
        AWAIT_CONTAINS(app.textOf("galleryFailure"), "9-broken.png cannot be shown");
        screenshot(app.window(), "gallery-broken");
        QTest::keyClick(list, Qt::Key_Up);
        AWAIT_CONTAINS(gallery->shownPath(), "maps/2.JPG");
        app.await("galleryImage");

        app.click("closeGallery");
        QVERIFY(!gallery->isVisible());
        app.click("page.jobs");
        app.click("openResults");
        QVERIFY(gallery->isVisible());
        child<ui::ResultsPage>(app.window(), "resultsPage")->addImages({project.path("drawn/1.png")});
        QVERIFY(!gallery->isVisible());
    }

    void anEarlierJobIsPickedAsAnInput()
    {
        const Project trainer(m_scratch, "trainer");
        trainer.setScript({"echo learnt >last.pt"});
        const QString trained = trainer.run({"--json"}).json()["id"].toString();
        const Project reader(m_scratch, "reader");
        reader.setScript({"cat in.pt"},
                         "params: {job: {type: string, help: The trainer}, file: last.pt}\n"
                         "io: {inputs: [{from: 'job:${{ params.job }}/${{ params.file }}', to: in.pt}]}");
        const RunningApp app;
        dropFiles(app.window(), {reader.path()});
        app.click("launch");
        auto *jobs = app.await<QComboBox>("param.job");
        QCOMPARE(app.textOf("note.job"), "The trainer");
        QCOMPARE(app.textOf("dialogBanner"), "");
        screenshot(jobs->window(), "launch-earlier-job");

        jobs->setCurrentIndex(jobs->findText("trainer · " + trained));
        app.click("dialogAccept");
        QTRY_COMPARE_WITH_TIMEOUT(logOf(newestJob()["id"].toString()), "learnt\n", timeout);
    }

    void textModelOpensAsItsVersion()
    {
        const Project project(m_scratch, "reviews");
        project.setScript({"echo weights >model.safetensors"}, "test: {script: ['true']}");
        const RunningApp app;
        app.launch(project.path(), "local");
        app.await("jobVersion");
        app.click("openResults");
        AWAIT_CONTAINS(app.textOf("versionName"), "reviews");
        screenshot(app.window(), "text-version");
    }
};

QTEST_MAIN(TestLoginsAndGallery)
#include "tst_loginsandgallery.moc"
