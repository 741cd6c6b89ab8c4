#include "../shell/runningapp.h"
#include "cluster.h"
#include "terminal/terminalview.h"

#include <QAbstractItemView>
#include <QAction>
#include <QComboBox>
#include <QPlainTextEdit>

using namespace sortie;
using namespace sortie::test;

/// The window beside the real node. Each function goes on from the last.
class TestClusterWindow : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::optional<Namespace> m_space;
    std::optional<RunningApp> m_app;
    const QString m_card = "machine.k8s:lab/ml";

    void choose(const QString &card, const QString &action) const
    {
        child<QAction>(m_app->await(card), action)->trigger();
    }

    [[nodiscard]] QString offerTexts() const
    {
        QStringList texts;
        for (const auto *view : m_app->window()->findChildren<QAbstractItemView *>()) {
            const QAbstractItemModel *model = view->model();
            for (int row = 0; view->isVisible() && row < model->rowCount(); ++row) {
                for (int column = 0; column < model->columnCount(); ++column)
                    texts << model->index(row, column).data().toString();
            }
        }
        return texts.join('|');
    }

private slots:
    void initTestCase()
    {
        if (!clusterObstacle().isEmpty())
            QSKIP(qPrintable(clusterObstacle()));
        m_space.emplace("ml");
        m_app.emplace();
    }

    void offersTheNodesGpus()
    {
        m_app->click("page.offers");
        AWAIT_CONTAINS(offerTexts(), "k8s:lab/ml|2 × T4");
        screenshot(m_app->window(), "cluster-offers");
        QCOMPARE(m_space->objects(), QStringList()); // Looking makes nothing.
    }

    void listsNamespacesAndKeepsTheirSettings()
    {
        m_app->click("page.machines");
        AWAIT_CONTAINS(m_app->textOf(m_card), "nothing stored");
        VERIFY_CONTAINS(m_app->textOf(m_card), "1 node with 2 × T4");
        choose(m_card, "addNamespace");
        m_app->await<QComboBox>("clusterNamespace")->setEditText("Not a name");
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(m_app->textOf("dialogBanner"), "cannot name a namespace");
        screenshot(m_app->await("clusterDialog"), "cluster-settings");
        m_app->await<QComboBox>("clusterNamespace")->setEditText("vision");
        m_app->type("clusterImage", "localhost/other:1");
        m_app->click("dialogAccept");
        m_app->await("machine.k8s:lab/vision");
        VERIFY_CONTAINS(runSortie({"cluster", "list", "--json"}).out, "localhost/other:1");
        m_app->confirming([this] { choose("machine.k8s:lab/vision", "forgetCluster"); });
        QTRY_VERIFY_WITH_TIMEOUT(child(m_app->window(), "machine.k8s:lab/vision")->isHidden(), timeout);
    }

    void previewsLaunchesAndSaysWhyThePodWaits()
    {
        m_space->takeGpus(2);
        const Project project(m_scratch, "shapes", m_space->target());
        project.setScript({"echo training", waitForFile("done")}, "resources: {accelerators: {name: [T4]}}");
        dropFiles(m_app->window(), {project.path()});
        m_app->click("page.machines");
        test::click(m_app->await(m_card), "launchHere");
        AWAIT_CONTAINS(m_app->textOf("launchMachine"), "with 1 GPU, in the namespace ml");
        VERIFY_CONTAINS(m_app->textOf("launchMachine"), "Unless resources says otherwise, a pod gets");
        screenshot(m_app->await("launchDialog"), "cluster-launch");
        m_app->click("previewRequest");
        AWAIT_CONTAINS(m_app->await<QPlainTextEdit>("previewText")->toPlainText(), "kind: Job");
        screenshot(m_app->await("previewDialog"), "cluster-preview");
        const QString exported = m_scratch.write(
            "manifests.yaml", m_app->await<QPlainTextEdit>("previewText")->toPlainText().toUtf8());
        VERIFY_STATUS(m_space->kubectl({"create", "--dry-run=server", "--filename=" + exported}), 0);
        m_app->click("dialogCancel");
        m_app->await("launchDialog");
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(m_app->textOf({}), "Waiting for GPUs");
        screenshot(m_app->window(), "cluster-waiting");
        m_app->click("page.machines");
        AWAIT_CONTAINS(m_app->textOf(m_card), "100Gi volume");
        AWAIT_CONTAINS(m_app->textOf(m_card), "waiting: 1 · most GPUs free on one node: 0");
        screenshot(m_app->window(), "cluster-machines");
    }

    void opensAConsoleInThePodAndCleansUp()
    {
        m_space->releaseGpus();
        m_app->click("page.jobs");
        m_app->click("jobConsole");
        auto *terminal = m_app->await<ui::TerminalView>("terminal");
        const QString id = newestJob()["id"].toString();
        AWAIT_CONTAINS(terminal->visibleText(), "#");
        QTest::keyClicks(terminal, "hostname");
        QTest::keyClick(terminal, Qt::Key_Return);
        AWAIT_CONTAINS(terminal->visibleText(), "shapes-" + id);
        QTest::keyClicks(terminal, "touch done"); // This ends the pod, and the console with it.
        QTest::keyClick(terminal, Qt::Key_Return);
        AWAIT_FIELD(id, "state", "succeeded");

        m_app->click("page.machines");
        m_app->confirming([this] { choose(m_card, "cleanCluster"); });
        AWAIT_CLEAN(*m_space, "");
    }

    void cleanupTestCase() { m_app.reset(); }
};

QTEST_MAIN(TestClusterWindow)
#include "tst_clusterwindow.moc"
