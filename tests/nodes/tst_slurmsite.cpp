#include "lab.h"

#include <QDir>
#include <QJsonDocument>
#include <QStandardPaths>

#include <csignal>

using namespace sortie::test;

/// A real Slurm with what sites add to it: defaults in profiles, modules, and a shared file system.
class TestSlurmSite : public QObject {
    Q_OBJECT

    std::optional<Lab> m_lab;
    QByteArray m_profile;

    void setProfile(const QString &lines) const
    {
        m_lab->scratch.write("login/home/.profile", m_profile + lines.toUtf8() + '\n');
    }

    [[nodiscard]] QByteArray ask(const QString &id, const QString &format) const
    {
        return m_lab->shell("squeue -h -t all -n sortie-" + id + " -o '" + format + "'");
    }

    /// The host "shared", whose folder each node mounts for itself, so that flock() holds on one node only.
    bool addSharedHost()
    {
        if (QStandardPaths::findExecutable("bindfs").isEmpty())
            return false;
        if (QFile::exists(m_lab->scratch.path("disk")))
            return true;
        const SshServer &login = m_lab->login;
        m_lab->run(
            "mkdir disk shared && for process in $$ $(cat slurm/alpha.pid slurm/beta.pid); do nsenter -m -t "
            "$process bindfs -o attr_timeout=0,entry_timeout=0 $PWD/disk $PWD/shared || exit; done");
        return runSortie({"host", "add", "shared", login.address(), "--identity", login.keyFile(),
                          "--host-key", login.fingerprint(), "--dir", m_lab->scratch.path("shared")})
                   .status == 0;
    }

    /// It prepares one place on the cluster, and waits in the midst of that until there is the file
    /// "NAME.go".
    QString startPreparing(const QString &name, const QByteArray &node)
    {
        const QString place = m_lab->scratch.path(name);
        const Project project(m_lab->scratch, name + "-project", "slurm:shared");
        project.setScript({"cat " + place},
                          "slurm: {options: [-w " + node + "]}\nprepare:\n  creates: " + place.toUtf8() +
                              "\n  script:\n  - echo preparing\n  - " + waitForFile(place + ".go").toUtf8() +
                              "\n  - hostname >>" + place.toUtf8());
        return project.start();
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = Lab::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_lab.emplace();
        m_lab->startSlurm();
        m_profile = contentsOf(m_lab->scratch.path("login/home/.profile"));
    }

    void cleanup() { setProfile({}); }

    void cleanupTestCase()
    {
        if (m_lab)
            m_lab->run("umount -l shared || true");
    }

    void theSpecBeatsVariables()
    {
        setProfile("export SBATCH_PARTITION=closed SBATCH_TIMELIMIT=5 SBATCH_GPUS=3 SBATCH_GRES=gpu:a100:1"
                   " SBATCH_MEM_PER_CPU=100 SBATCH_JOB_NAME=mine SBATCH_ARRAY_INX=1-3 SBATCH_WAIT=1"
                   " SBATCH_OUTPUT=/dev/null SBATCH_ACCOUNT=lab SBATCH_WCKEY=theirs");
        const QString id =
            m_lab
                ->project("slurm:login/main", {"echo $CUDA_VISIBLE_DEVICES"},
                          "resources: {accelerators: {name: [T4], n_accelerators: 2}, memory: 3}\n"
                          "job: {max_hours: 1}\nslurm: {options: [--wckey=mine]}")
                .start();
        QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");
        QCOMPARE(ask(id, "%P %l %m %a %w"), "main 1:00:00 3G lab mine");
        QCOMPARE(logOf(id), "0,1\n");
    }

    void variablesDecideWhatTheSpecLeavesOpen()
    {
        setProfile("export SBATCH_PARTITION=short SBATCH_TIMELIMIT=1 SBATCH_GRES=gpu:1");
        const auto run = [this](const QByteArray &more) {
            const QString id =
                m_lab->project("slurm:login", {"echo \"$CUDA_VISIBLE_DEVICES\""}, more).start();
            askAboutJob("wait", id);
            return ask(id, "%P %l %b ") + ' ' + logOf(id).trimmed();
        };
        QCOMPARE(run({}), "short 1:00 gres:gpu:1 0");
        QCOMPARE(run("resources: {accelerators: none}"), "short 1:00 N/A ");
        // That partition has no such card.
        QCOMPARE(run("resources: {accelerators: {name: [T4]}}"), "main 1:00 gres:gpu:t4:1 0");
    }

    void moduleWorksAfterDash_data()
    {
        QTest::addColumn<QString>("init");
        QTest::newRow("Lmod") << depsPath("lmod/lmod/lmod/init/profile");
        QTest::newRow("Environment Modules") << depsPath("environment-modules/init/sh");
    }

    void moduleWorksAfterDash()
    {
        QFETCH(QString, init);
        QVERIFY2(QFile::exists(init), "Run packaging/setup.sh.");
        m_lab->scratch.write("modules/birds/1", "#%Module\nsetenv BIRD wren\n");
        setProfile(". " + init + "\nunset BASH_ENV\nexport MODULEPATH=" + m_lab->scratch.path("modules"));
        const Outcome ran =
            m_lab
                ->project("slurm:login", {"bash -c 'ml birds; echo inner $BIRD'", "module load birds",
                                          "echo outer $BIRD", "module load bats", "echo too far"})
                .run();
        VERIFY_CONTAINS(ran.out, "inner wren\nouter wren\n");
        VERIFY_CONTAINS(ran.err, "The run step failed with exit status 1");
    }

    void aStepCallsSrun_data()
    {
        QTest::addColumn<int>("nodes");
        QTest::addColumn<QString>("last");
        QTest::newRow("one node") << 1 << "task 0 of 1 on alpha";
        QTest::newRow("two nodes") << 2 << "task 1 of 2 on beta";
    }

    void aStepCallsSrun()
    {
        QFETCH(int, nodes);
        QFETCH(QString, last);
        const Outcome ran =
            m_lab
                ->project(
                    "slurm:login",
                    {"test -z \"$SLURM_NTASKS$SLURM_PROCID\"",
                     "[ $SORTIE_NODE_RANK != 0 ] || srun sh -c 'echo task $SLURM_PROCID of $SLURM_NTASKS on $(hostname)'"},
                    "distributed: {nodes: " + QByteArray::number(nodes) + "}")
                .run();
        VERIFY_STATUS(ran, 0);
        VERIFY_CONTAINS(ran.out, last);
    }

    void trainersStartTheirOwnProcesses_data()
    {
        QTest::addColumn<int>("nodes");
        QTest::addColumn<QString>("line");
        QTest::newRow("Lightning, two devices") << 1 << "python train_lightning.py 2 1";
        QTest::newRow("Lightning, two nodes") << 2 << "python train_lightning.py 1 2";
        QTest::newRow("Accelerate, python") << 2 << "python train_accelerate.py";
        QTest::newRow("Accelerate, launch")
            << 2
            << "accelerate launch --multi_gpu --num_processes 2 --num_machines $SORTIE_NUM_NODES --machine_rank "
               "$SORTIE_NODE_RANK --main_process_ip $MASTER_ADDR --main_process_port $MASTER_PORT "
               "train_accelerate.py";
    }

    void trainersStartTheirOwnProcesses()
    {
        QFETCH(int, nodes);
        QFETCH(QString, line);
        setProfile("export OMP_NUM_THREADS=1 PYTHONPATH=" + depsPath("launchers") +
                   " PATH=" + depsPath("trainers/bin") + ':' + depsPath("launchers/bin") + ":$PATH");
        const Project project =
            m_lab->project("slurm:login", {line}, "distributed: {nodes: " + QByteArray::number(nodes) + "}");
        for (const QString name : {"train_lightning.py", "train_accelerate.py"})
            project.write(name, contentsOf(sourcePath("tests/nodes/" + name)));
        const QString id = project.start();
        runSortie({"job", "wait", id}, {}, 600);
        VERIFY_CONTAINS(logOf(id), "process 0 of 2 has 0.5\n");
        VERIFY_CONTAINS(logOf(id), "process 1 of 2 has 0.5\n");
        QCOMPARE(askAboutJob("show", id)["state"], "succeeded");
    }

    void nodesTakeTurnsWhereFlockIsLocal()
    {
        if (!addSharedHost())
            QSKIP("This needs bindfs.");
        const QString first = startPreparing("turns", "alpha");
        EVENTUALLY_CONTAINS(logOf(first), "preparing");
        const QString second = startPreparing("turns", "beta");
        EVENTUALLY_CONTAINS(askAboutJob("show", second)["message"].toString() + logOf(second), "preparing");
        QCOMPARE(askAboutJob("show", second)["reason"], "waiting_for_job");
        m_lab->scratch.write("turns.go", {});
        VERIFY_STATUS(runSortie({"job", "wait", first}), 0);
        VERIFY_STATUS(runSortie({"job", "wait", second}), 0);
        QCOMPARE(logOf(second), "alpha\n");
    }

    void aJobWithNoSchedulerSeemsAliveToOtherNodes()
    {
        if (!addSharedHost())
            QSKIP("This needs bindfs.");
        const SshServer &login = m_lab->login;
        // As a second login node sees the folder.
        VERIFY_STATUS(runSortie({"host", "add", "second", login.address(), "--identity", login.keyFile(),
                                 "--host-key", login.fingerprint(), "--dir", m_lab->scratch.path("view")}),
                      0);
        m_lab->run("mkdir -p view && bindfs -o attr_timeout=0,entry_timeout=0 disk view");
        const auto unmount = qScopeGuard([this] { m_lab->run("umount -l view view"); });
        const QString id =
            m_lab->project("second", {"echo begun", waitForFile(m_lab->scratch.path("end"))}).start();
        EVENTUALLY_CONTAINS(logOf(id), "begun");
        m_lab->run("bindfs -o attr_timeout=0,entry_timeout=0,nonempty disk view");
        QCOMPARE(askAboutJob("show", id)["state"], "running");
        m_lab->scratch.write("end", {});
        VERIFY_STATUS(runSortie({"job", "wait", id}), 0);
    }

    void aKilledJobHoldsNoLockForEver()
    {
        if (!addSharedHost())
            QSKIP("This needs bindfs.");
        const QString first = startPreparing("killed", "alpha");
        EVENTUALLY_CONTAINS(logOf(first), "preparing");
        for (const int process : processesWith(first.toUtf8()))
            ::kill(process, SIGKILL);
        QCOMPARE(askAboutJob("wait", first)["state"], "failed");
        QVERIFY(!QDir(m_lab->scratch.path("disk/locks")).isEmpty());
        m_lab->run("touch killed.go && touch -d '1 minute ago' disk/locks/*");
        const QString second = startPreparing("killed", "beta");
        VERIFY_STATUS(runSortie({"job", "wait", second}), 0);
        QCOMPARE(logOf(second), "preparing\nbeta\n");
    }
};

QTEST_GUILESS_MAIN(TestSlurmSite)
#include "tst_slurmsite.moc"
