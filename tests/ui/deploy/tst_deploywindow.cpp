#include "keyring.h"
#include "lineproject.h"
#include "log/logview.h"
#include "mockcloud.h"
#include "results/resultspage.h"
#include "runningapp.h"
#include "sshserver.h"
#include "versions/versionsview.h"

#include <QClipboard>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabBar>

using namespace sortie;
using namespace sortie::test;

/// From a finished job to an answer, with the window alone.
class TestDeployWindow : public QObject {
    Q_OBJECT

    Keyring m_keyring;
    Scratch m_scratch;
    std::optional<RunningApp> m_app;

    [[nodiscard]] QString rowsOf(const QString &table) const
    {
        const auto *tree = child<QTreeWidget>(m_app->window(), table);
        QString text;
        for (int row = 0; row < tree->topLevelItemCount(); ++row) {
            for (int column = 0; column < tree->columnCount(); ++column)
                text +=
                    tree->topLevelItem(row)->text(column) + (column + 1 < tree->columnCount() ? '|' : '\n');
        }
        return text;
    }

    void clickVersion(const QString &text, Qt::KeyboardModifiers keys = {}) const
    {
        auto *list = m_app->await<QTreeWidget>("versionList");
        QTRY_VERIFY_WITH_TIMEOUT(!list->findItems(text, Qt::MatchExactly).isEmpty(), timeout);
        QTest::mouseClick(list->viewport(), Qt::LeftButton, keys,
                          list->visualItemRect(list->findItems(text, Qt::MatchExactly).first()).center());
    }

    void openVersions() const
    {
        m_app->choose("page.results");
        m_app->await<QTabBar>("resultsTabs")->setCurrentIndex(2);
    }

    void pick(const QString &box, const QString &text) const
    {
        auto *choice = m_app->await<QComboBox>(box);
        QTRY_VERIFY_WITH_TIMEOUT(choice->findText(text, Qt::MatchContains) >= 0, timeout);
        choice->setCurrentIndex(choice->findText(text, Qt::MatchContains));
    }

    [[nodiscard]] QString answer() const
    {
        return m_app->await<QPlainTextEdit>("testerAnswer")->toPlainText();
    }

    void shoot(const QString &name) const
    {
        screenshot(QApplication::activeModalWidget() ? QApplication::activeModalWidget() : m_app->window(),
                   name);
    }

private slots:
    void init()
    {
        qputenv("SORTIE_HOME", m_scratch.path(QString("home-") + QTest::currentTestFunction()).toUtf8());
    }

    void cleanup()
    {
        m_app.reset();
        for (const QJsonValue deployment : runSortie({"deploy", "list", "--json"}).json().array())
            runSortie({"deploy", "stop", deployment["name"].toString()});
    }

    void versionsAreComparedTaggedExportedAndDeleted()
    {
        m_app.emplace();
        openVersions();
        m_app->await("addFirstVersion");
        shoot("versions-empty");
        const LineProject project(m_scratch, "line");
        project.train({"steps=50"});
        VERIFY_STATUS(project.run({"--param", "steps=2"}), 1);
        project.train();
        clickVersion("No version");
        AWAIT_CONTAINS(m_app->textOf("noVersionReason"), "it makes no model version");
        VERIFY_CONTAINS(m_app->textOf("noVersionReason"), "The slope came out as");
        shoot("versions-failed");

        clickVersion("Version 2");
        AWAIT_CONTAINS(rowsOf("versionFacts"), "steps|200");
        VERIFY_CONTAINS(rowsOf("versionFacts"), "Test|Passed");
        m_app->click("tagVersion");
        m_app->type("versionTags", "latest");
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(m_app->textOf("dialogBanner"), "cannot be a tag");
        m_app->type("versionTags", "production");
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(rowsOf("versionList"), "Version 2|production|1|");
        shoot("versions-one");
        clickVersion("Version 1", Qt::ControlModifier);
        AWAIT_CONTAINS(rowsOf("versionFacts"), "steps|50|200");
        VERIFY_CONTAINS(rowsOf("versionFacts"), "|1 (best)");
        shoot("versions-compared");

        m_app->await<ui::VersionsView>("versionsView")->exportTo(m_scratch.path("out"));
        AWAIT_CONTAINS(m_app->textOf("resultsPage"), "Exported to");
        QVERIFY(QFile::exists(m_scratch.path("out/line-v1/weights/best.pkl")));
        QVERIFY(QFile::exists(m_scratch.path("out/line-v2/sortie-version.json")));
        clickVersion("Version 1");
        m_app->confirming([this] { m_app->choose("deleteVersion"); });
        QTRY_VERIFY_WITH_TIMEOUT(!rowsOf("versionList").contains("Version 1"), timeout);
        QCOMPARE(runSortie({"model", "list", "--json"}).json().array().size(), 1);

        m_app->choose("page.jobs");
        m_app->click("jobVersion");
        AWAIT_CONTAINS(m_app->textOf("versionName"), "line:2");
    }

    void weightsFromElsewhereAreAddedAndOpened()
    {
        m_app.emplace();
        openVersions();
        dropFiles(m_app->await("versionsView"), {m_scratch.write("cat.png", "1")});
        m_app->await<QComboBox>("addedProject")->setCurrentText("<b>zoo</b>");
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(m_app->textOf("dialogBanner"), "holds no weights");
        shoot("add-weights");
        m_app->type("addedPath", sourcePath("resources/example/shapes-tiny.pt"));
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(m_app->textOf("versionName"), "<b>zoo</b>:1");

        m_app->click("deployVersion");
        AWAIT_CONTAINS(m_app->textOf("dialogBanner"), "has no service");
        m_app->click("dialogCancel");
        m_app->click("openVersion");
        AWAIT_CONTAINS(m_app->await<ui::ResultsPage>("resultsPage")->weightsPath(), "/versions/added-");
        QCOMPARE(m_app->await<QTabBar>("resultsTabs")->currentIndex(), 0);
        shoot("version-opened");
    }

    void aServicesSecretIsAskedFor()
    {
        const LineProject project(m_scratch, "guarded");
        project.edit("sortie.yml", "params:", "secrets: [TOKEN]\nparams:");
        project.edit("sortie.yml", "[\"python3 app.py", "['echo \"token $TOKEN\"', \"python3 app.py");
        qputenv("TOKEN", "for training");
        project.train();
        qunsetenv("TOKEN");
        m_app.emplace();
        openVersions();
        m_app->click("deployVersion");
        m_app->await("secret.TOKEN");
        QVERIFY(!child(QApplication::activeModalWidget(), "dialogAccept")->isEnabled());
        m_app->type("secret.TOKEN", "typed");
        shoot("deploy-secret");
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(runSortie({"deploy", "logs", "guarded"}).out, "token typed");
    }

    void aLargeUploadIsAskedAbout()
    {
        const LineProject project(m_scratch, "heavy");
        project.train();
        QVERIFY(QFile::resize(project.write("images.tar", ""), qint64(1100) << 20));
        m_app.emplace();
        openVersions();
        m_app->click("deployVersion");
        pick("deployCode", "As it is now");
        auto *deploy = m_app->await<QPushButton>("dialogAccept");
        QString question;
        QTimer::singleShot(0, this, [&] {
            question = m_app->textOf("confirmDialog");
            shoot("deploy-large");
            m_app->click("confirmCancel");
        });
        deploy->click();
        VERIFY_CONTAINS(question, "Upload it all?");
        m_app->await("deployDialog");
        QVERIFY(runSortie({"deploy", "list", "--json"}).json().array().isEmpty());
    }

    void deploysOverSshAndTriesIt()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        const SshServer box(m_scratch, "box", 2222);
        box.addAsHost();
        const LineProject project(m_scratch, "slope");
        project.train({"slope=3"});
        project.train({"fault=crash"});
        project.train({"slope=4"});
        m_app.emplace();
        m_app->choose("page.serve");
        m_app->await("firstDeployment");
        shoot("deployments-empty");
        openVersions();
        clickVersion("Version 1");
        m_app->click("deployVersion");
        pick("launchTarget", "box");
        m_app->type("deployPort", "eighty");
        AWAIT_CONTAINS(m_app->textOf("dialogBanner"), "Port takes a number");
        m_app->type("deployPort", "8010");
        m_app->await("dialogAccept");
        shoot("deploy-dialog");
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(m_app->textOf("deploymentFacts"), "Healthy · slope:1 · box");
        QCOMPARE(m_app->textOf("deploymentAddress"), "http://127.0.0.1:18010");

        pick("testerKind", "JSON");
        m_app->type("testerText", QJsonDocument(QJsonObject{{"x", 5}, {"note", "it's `false` $HOME"}})
                                      .toJson(QJsonDocument::Compact));
        m_app->click("testerSend");
        AWAIT_CONTAINS(answer(), R"("y": 15)");
        shoot("deployment");
        m_app->click("copyTesterCurl");
        const QString curlLine = QGuiApplication::clipboard()->text();
        VERIFY_CONTAINS(runProgram("env", {"no_proxy=*", "sh", "-c", curlLine}).out, R"("y": 15.0)");
        const QString image =
            m_scratch.write("it's a.png", contentsOf(sourcePath("resources/example/images/shapes-1.png")));
        pick("testerKind", "image");
        dropFiles(m_app->await("testerImage"), {image});
        m_app->click("testerSend");
        const QString size = R"("bytes": )" + QString::number(QFileInfo(image).size());
        AWAIT_CONTAINS(answer(), size);
        shoot("deployment-image");
        m_app->click("copyTesterCurl");
        VERIFY_CONTAINS(
            runProgram("env", {"no_proxy=*", "sh", "-c", QGuiApplication::clipboard()->text()}).out, size);

        m_app->click("redeploy");
        pick("deployedVersion", "slope:2");
        AWAIT_CONTAINS(m_app->textOf("deployNote"), "takes over from slope:1");
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(m_app->textOf("deploymentBanner"),
                       "slope:2 did not take over, and slope:1 goes on serving");
        m_app->await<QTabWidget>("deploymentTabs")->setCurrentIndex(1);
        AWAIT_CONTAINS(m_app->await<ui::LogView>("deploymentLog")->visibleText(), "not to my taste");
        shoot("deployment-broken");

        m_app->click("redeploy"); // It suggests the newest.
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(m_app->textOf("deploymentFacts"), "Healthy · slope:3 · box");
        AWAIT_CONTAINS(rowsOf("deploymentHistory"), "slope:1|Replaced");
        VERIFY_CONTAINS(runProgram("env", {"no_proxy=*", "sh", "-c", curlLine}).out, R"("y": 20.0)");
        m_app->await<QTabWidget>("deploymentTabs")->setCurrentIndex(2);
        shoot("deployment-history");

        m_app->confirming([this] { m_app->click("stopDeployment"); });
        m_app->confirming([this] { m_app->click("removeDeployment"); });
        m_app->await("firstDeployment");
    }

    void rentsAMachineAndShowsItsCost()
    {
        if (const QString obstacle = MockCloud::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        MockCloud cloud(m_scratch);
        LineProject(m_scratch, "paid").train();
        m_app.emplace();
        openVersions();
        m_app->click("deployVersion");
        pick("launchTarget", "RunPod");
        m_app->type("deployBudget", "5");
        AWAIT_CONTAINS(m_app->textOf("deployDialog"), "$5.00");
        QCOMPARE(m_app->await<QPushButton>("dialogAccept")->text(), "Rent and Deploy");
        shoot("deploy-dialog-rented");
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(m_app->textOf("deploymentFacts"), "Healthy");
        VERIFY_CONTAINS(m_app->textOf("deploymentCost"), "at $0.69 an hour");
        VERIFY_CONTAINS(m_app->textOf("deploymentCost"), "of its budget left");
        shoot("deployment-rented");
        m_app->confirming([this] { m_app->click("stopDeployment"); });
        AWAIT_CONTAINS(m_app->textOf("deploymentBanner"), "Its machine is billed until it is released");
        shoot("deployment-stopped");
        VERIFY_STATUS(runSortie({"machine", "terminate", cloud.machines().first().name, "--yes"}), 0);
    }
};

QTEST_MAIN(TestDeployWindow)
#include "tst_deploywindow.moc"
