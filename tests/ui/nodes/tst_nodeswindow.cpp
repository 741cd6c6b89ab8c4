#include "lab.h"
#include "log/logview.h"
#include "runningapp.h"
#include "terminal/terminalview.h"

#include <QAction>
#include <QComboBox>
#include <QListWidget>
#include <QTabWidget>

using namespace sortie;
using namespace sortie::test;

/// Groups and Slurm through the real window.
class TestNodesWindow : public QObject {
    Q_OBJECT

    std::optional<Lab> m_lab;
    std::optional<RunningApp> m_app;

private slots:
    void initTestCase()
    {
        if (const QString obstacle = Lab::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_lab.emplace();
        m_lab->startSlurm();
        m_app.emplace();
    }

    void cleanupTestCase() { m_app.reset(); }

    void aGroupIsMadeAndItsLogsAreSeenByRank()
    {
        m_app->click("page.machines");
        m_app->click("addGroup");
        m_app->type("groupName", "pair");
        auto *hosts = m_app->await<QListWidget>("groupHosts");
        for (const int row : {0, 1}) {
            hosts->setCurrentRow(row);
            QTest::keyClick(hosts, Qt::Key_Space);
        }
        screenshot(m_app->await("groupDialog"), "group-dialog");
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(m_app->textOf("machine.pair"), "alpha, beta");

        const QString go = m_lab->scratch.path("go");
        const Project project = m_lab->project(
            "pair",
            {"echo I am at $SORTIE_NODE_ADDRESS", waitForFile(go), "[ $RANK = 0 ] || exit 3", "sleep 1000"},
            "distributed: {nodes: 2}");
        m_app->launch(project.path(), "pair");
        const auto *log = m_app->await<ui::LogView>("jobLog");
        AWAIT_CONTAINS(log->visibleText(), "[0] I am at 10.99.0.11");
        AWAIT_CONTAINS(log->visibleText(), "[1] I am at 10.99.0.12");
        m_lab->scratch.write("go", {});
        AWAIT_CONTAINS(m_app->textOf("jobBanner"), "Rank 1 (beta) failed first");
        screenshot(m_app->window(), "group-merged");

        auto *rank = m_app->await<QComboBox>("jobRank");
        AWAIT_CONTAINS(rank->itemText(2), "Rank 1 · beta · Failed");
        rank->setCurrentIndex(2);
        QTRY_COMPARE_WITH_TIMEOUT(log->visibleText().trimmed(), "I am at 10.99.0.12", timeout);
        screenshot(m_app->window(), "group-rank");
    }

    void aPartitionIsFoundAndItsQueueExplained()
    {
        m_app->click("page.machines");
        click(m_app->await("machine.login"), "checkMachine");
        AWAIT_CONTAINS(m_app->textOf("machine.slurm:login/main"), "2 × T4");
        screenshot(m_app->window(), "slurm-machines");

        const Project project =
            m_lab->project({}, {"echo training", "sleep 1000"},
                           "distributed: {nodes: 2}\nresources: {accelerators: {n_accelerators: 1}}");
        const QString holder =
            m_lab->shell("sbatch --parsable --time=90 -N2 --exclusive --wrap 'sleep 1000'");
        dropFiles(m_app->window(), {project.path()});
        m_app->click("page.offers");
        QTest::qWait(qEnvironmentVariableIsSet("SORTIE_SCREENSHOTS") ? 2000 : 0);
        screenshot(m_app->window(), "slurm-offers");
        m_app->click("page.machines");
        click(m_app->await("machine.slurm:login/main"), "launchHere");
        AWAIT_CONTAINS(m_app->textOf("launchMachine"), "expected to start within");
        screenshot(m_app->await("launchMachine")->window(), "slurm-review");
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(m_app->textOf("jobBanner"), "Other jobs are using the nodes");
        screenshot(m_app->window(), "slurm-queued");

        m_lab->run("scancel " + holder);
        AWAIT_CONTAINS(m_app->await<ui::LogView>("jobLog")->visibleText(), "[1] training");
        m_app->await<QComboBox>("jobRank")->setCurrentIndex(2);
        m_app->click("jobConsole");
        auto *terminal = m_app->await<ui::TerminalView>("terminal");
        AWAIT_CONTAINS(terminal->visibleText(), "#");
        QTest::keyClicks(terminal, "echo rank $SORTIE_NODE_RANK on $(hostname)\r");
        AWAIT_CONTAINS(terminal->visibleText(), "rank 1 on beta");

        m_app->click("page.jobs");
        m_app->confirming([this] { m_app->click("cancelJob"); });
        QTRY_COMPARE_WITH_TIMEOUT(m_lab->shell("squeue -h"), "", timeout);
    }
};

QTEST_MAIN(TestNodesWindow)
#include "tst_nodeswindow.moc"
