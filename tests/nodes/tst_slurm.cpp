#include "lab.h"
#include "usertools.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

#include <csignal>

using namespace sortie::test;

/// A real Slurm with two nodes, reached through its login node.
class TestSlurm : public QObject {
    Q_OBJECT

    std::optional<Lab> m_lab;
    QString
        m_overdue; ///< Slurm looks at time limits twice a minute, so this job runs beside the other tests.

    [[nodiscard]] QByteArray ask(const QString &id, const QString &format) const
    {
        return m_lab->shell("squeue -h -t all -n sortie-" + id + " -o '" + format + "'");
    }

    QString startSleeper(const QString &target, const QByteArray &more = {})
    {
        const QString id =
            m_lab->project(target, {"echo 1 >last.pt", "echo asleep", "sleep 1000"}, more).start();
        std::ignore = QTest::qWaitFor([&] { return logOf(id).contains("asleep"); }, timeout);
        return id;
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = Lab::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_lab.emplace();
        m_lab->startSlurm();
        m_overdue = startSleeper("slurm:login/short");
        m_lab->run("scontrol update jobid=" + ask(m_overdue, "%i") + " endtime=now+1");
    }

    void partitionsAreOffers()
    {
        VERIFY_CONTAINS(runSortie({"host", "test", "login"}).err, "with 1 × A100, 4 CPUs, 16 GB memory");
        m_lab->scratch.write("catalog/aws/vms.csv",
                             "InstanceType,AcceleratorName,AcceleratorCount,vCPUs,MemoryGiB,Price,Region\n"
                             "g4dn.xlarge,T4,1,4,16,0.5,us-east-1\n");
        QStringList found;
        for (const QJsonValue offer :
             runSortie({"offers", "--json", "--catalog", m_lab->scratch.path("catalog")}).json().array()) {
            if (offer["cloud"] == "slurm")
                found << QString("%1 %2 %3")
                             .arg(offer["id"].toString(), offer["gpu"].toString())
                             .arg(offer["gpu_count"].toInt());
        }
        found.sort();
        QCOMPARE(found, (QStringList{"slurm:login/main A100 1", "slurm:login/main T4 2",
                                     "slurm:login/short A100 1"}));
        VERIFY_CONTAINS(m_lab->project("login", {"true"}).run().err, "launch on slurm:login instead");
    }

    void aJobGetsWhatItAsksFor()
    {
        qputenv("TOKEN", "hush-hush");
        const Project project = m_lab->project(
            "slurm:login",
            {"echo $(hostname) $CUDA_VISIBLE_DEVICES ${#TOKEN}", "echo loss=0.5", "echo 1 >best.pt"},
            "resources: {accelerators: {name: [T4], n_accelerators: 2}, vcpus: 2, memory: 3}\njob: {max_hours: 1.5}\n"
            "secrets: [TOKEN]\nsetup: {script: [hostname]}\nslurm: {options: ['--comment=\"it is $mine\"']}");
        const Outcome preview = project.run({"--dry-run"});
        VERIFY_CONTAINS(preview.out, "#SBATCH --gres=gpu:t4:2\n");
        const Outcome ran = project.run({"--json"});
        VERIFY_STATUS(ran, 0);
        const QString id = ran.json()["id"].toString();
        QCOMPARE(logOf(id), "alpha\nalpha 0,1 9\nloss=0.5\n");
        QTRY_COMPARE_WITH_TIMEOUT(ask(id, "%T %C %m %l %k"), "COMPLETED 2 3G 1:30:00 it is $mine", timeout);
        QCOMPARE(contentsOf(runSortie({"job", "fetch", id}).out.trimmed()), "1\n");
        QVERIFY(askAboutJob("metrics", id)["series"].toObject().contains("loss"));
        QCOMPARE(m_lab->shell("grep -rl hush-hush login/home/.sortie slurm/state || true"), "");
    }

    void aQueuedJobSaysWhyAndStartsWithNoClient()
    {
        const QByteArray gpus = "resources: {accelerators: {name: [T4], n_accelerators: 2}}";
        const QString holder = startSleeper("slurm:login", gpus);
        const QString id = m_lab->project("slurm:login", {"echo my turn"}, gpus).start();
        EVENTUALLY_CONTAINS(askAboutJob("show", id)["message"].toString(),
                            "(Resources). Other jobs are using");
        QCOMPARE(askAboutJob("show", id)["state"], "queued");

        QCOMPARE(askAboutJob("cancel", holder)["state"], "cancelled");
        m_lab->login.stop();
        EVENTUALLY_CONTAINS(ask(id, "%T"), "COMPLETED");
        m_lab->login.start();
        QCOMPARE(logOf(id), "my turn\n");
        QCOMPARE(contentsOf(runSortie({"job", "fetch", holder}).out.trimmed()), "1\n");
    }

    void aQueuedJobIsCancelled()
    {
        const Outcome launched = m_lab->project("slurm:login/closed", {"true"}).run({"--detach"});
        VERIFY_CONTAINS(launched.err, "will have to wait");
        const QString id = launched.out.trimmed();
        EVENTUALLY_CONTAINS(askAboutJob("show", id)["message"].toString(), "partition is closed");
        QCOMPARE(askAboutJob("cancel", id)["state"], "cancelled");
        QCOMPARE(ask(id, "%T"), "CANCELLED");
    }

    void aJobWaitsForADrainedNode()
    {
        m_lab->run("scontrol update node=beta state=drain reason=repairs");
        const Outcome launched =
            m_lab->project("slurm:login", {"true"}, "distributed: {nodes: 2}").run({"--detach"});
        m_lab->run("scontrol update node=beta state=resume");
        VERIFY_CONTAINS(launched.err, "down or drained");
        QCOMPARE(askAboutJob("wait", launched.out.trimmed())["state"], "succeeded");
    }

    void scancelIsNamed()
    {
        for (const QString &id :
             {m_lab->project("slurm:login/closed", {"true"}).start(), startSleeper("slurm:login")}) {
            m_lab->run("scancel -n sortie-" + id);
            QCOMPARE(askAboutJob("wait", id)["reason"], "cancelled_in_slurm");
        }
    }

    void nodesThatSlurmEndsHaveTimeToSave()
    {
        const QString id =
            m_lab
                ->project("slurm:login",
                          {"trap 'echo told; sleep 2 && echo saved; exit 1' TERM", "echo asleep",
                           "while true; do sleep 1 & wait; done"}, // Slurm may end the sleep first.
                          "distributed: {nodes: 2}")
                .start();
        QTRY_COMPARE_WITH_TIMEOUT(logOf(id).count("asleep"), 2, timeout);
        m_lab->run("scancel -n sortie-" + id);
        QCOMPARE(askAboutJob("wait", id)["reason"], "cancelled_in_slurm");
        VERIFY_CONTAINS(logOf(id), "[0] saved");
        VERIFY_CONTAINS(logOf(id), "[1] saved");
        QCOMPARE(logOf(id).count("told"), 2);
    }

    void nodesMeetAndConsolesReachThem()
    {
        const QString done = m_lab->scratch.path("done");
        const QString id =
            m_lab
                ->project("slurm:login",
                          {"echo $(hostname) $SORTIE_INTERFACE $MASTER_ADDR", waitForFile(done)},
                          "distributed: {nodes: 2}\nresources: {accelerators: {n_accelerators: 1}}")
                .start();
        EVENTUALLY_CONTAINS(logOf(id), "[1] beta wire0 10.99.0.11\n");
        EVENTUALLY_CONTAINS(logOf(id), "[0] alpha wire0 10.99.0.11\n");
        const QString question = "echo $(hostname) $SORTIE_NODE_RANK $CUDA_VISIBLE_DEVICES; ls";
        QCOMPARE(runSortie({"ssh", id + ".1", "--", question}).out, "beta 1 0\nsortie.yml\n");
        const QByteArray bytes = contentsOf("/bin/sh");
        QCOMPARE(runSortie({"ssh", id, "--", "cat /bin/sh"}).out, bytes);
        const UserTools tools(m_lab->scratch);
        QCOMPARE(typeInto(askAboutJob("show", id)["ssh_command"].toString(), "hostname; ls").out,
                 "login\nsortie.yml\n");
        m_lab->scratch.write("done", {});
        QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");
        VERIFY_CONTAINS(runSortie({"ssh", id, "--", question}).out, "login 0");
    }

    void aForwardedPortLeadsToTheNode()
    {
        const QString id =
            m_lab->project("slurm:login", {"/usr/bin/python3 -m http.server -b 127.0.0.1 6006"}).start();
        EVENTUALLY_CONTAINS(logOf(id), "Serving HTTP");
        QProcess forward;
        forward.start(buildPath("bin/sortie"), {"ssh", id, "--forward", "6006"});
        QVERIFY(forward.waitForReadyRead(timeout));
        const Outcome page = runProgram("curl", {"-s", "--noproxy", "*", forward.readLine().trimmed()});
        forward.kill();
        forward.waitForFinished();
        QCOMPARE(askAboutJob("cancel", id)["state"], "cancelled");
        VERIFY_CONTAINS(page.out, "sortie.yml");
    }

    void rolesGetTheirOwnResources()
    {
        const Outcome ran =
            m_lab
                ->project("slurm:login",
                          {"echo $(hostname) has $CUDA_VISIBLE_DEVICES, and uses $SORTIE_ADDRESSES_PS"},
                          "distributed: {roles: {ps: {script: [sleep 1000], resources: {vcpus: 2}},\n"
                          "  worker: {resources: {accelerators: {name: [T4], n_accelerators: 2}}}}}")
                .run();
        VERIFY_STATUS(ran, 0);
        VERIFY_CONTAINS(ran.out, "[0] alpha has 0,1, and uses 10.99.0.12\n");
    }

    void theFirstFailureIsNamed()
    {
        const Outcome ran =
            m_lab
                ->project("slurm:login", {"[ $RANK = 0 ] || exit 3", "sleep 1000"}, "distributed: {nodes: 2}")
                .run({"--json"});
        VERIFY_CONTAINS(ran.json()["message"].toString(),
                        "Rank 1 (beta) failed first. The run step failed with exit status 3");
        EVENTUALLY_CONTAINS(ask(ran.json()["id"].toString(), "%T"), "FAILED");
    }

    void aKilledAgentIsNamed()
    {
        const QString id = startSleeper("slurm:login");
        ::kill(processesWith(' ' + id.toUtf8() + ' ').first(), SIGKILL);
        VERIFY_CONTAINS(askAboutJob("wait", id)["message"].toString(), "agent was killed on its node");
        QCOMPARE(contentsOf(runSortie({"job", "fetch", id}).out.trimmed()), "1\n");
    }

    void aFolderThatTheNodesLackIsNamed()
    {
        // The nodes have mount namespaces of their own, in which this folder stays empty.
        const QString folder = m_lab->scratch.path("unshared");
        m_lab->run("mkdir unshared && mount -t tmpfs tmpfs unshared");
        const auto unmount = qScopeGuard([this] { m_lab->run("umount -l unshared"); });
        const SshServer &login = m_lab->login;
        VERIFY_STATUS(runSortie({"host", "add", "astray", login.address(), "--identity", login.keyFile(),
                                 "--host-key", login.fingerprint(), "--dir", folder}),
                      0);
        VERIFY_CONTAINS(m_lab->project("slurm:astray", {"true"}).run().err,
                        "a folder that the compute nodes share");
    }

    void anImpossibleRequestLeavesNothing_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("spec");
        QTest::addColumn<QString>("named");
        QTest::newRow("GPUs") << "slurm:login" << "resources: {accelerators: {n_accelerators: 8}}"
                              << "2 × T4";
        QTest::newRow("nodes") << "slurm:login" << "distributed: {nodes: 3}" << "distributed.nodes";
        QTest::newRow("time") << "slurm:login/short" << "job: {max_hours: 2}" << "job.max_hours";
        QTest::newRow("partition") << "slurm:login/mian" << "" << "main: ";
        QTest::newRow("option") << "slurm:login" << "slurm: {options: [--colour]}" << "--colour";
        QTest::newRow("our option") << "slurm:login" << "slurm: {options: [-N 2]}" << "Remove \"-N 2\"";
        QTest::newRow("two lines") << "slurm:login" << R"(slurm: {options: ["--qos=a\nls"]})"
                                   << "no option of sbatch";
        QTest::newRow("target") << "slurm:login/a b" << "" << "slurm:HOST/PARTITION";
        QTest::newRow("host") << "slurm:gamma" << "" << "no machine named";
        QTest::newRow("no Slurm") << "slurm:alpha" << "" << "has no Slurm";
    }

    void anImpossibleRequestLeavesNothing()
    {
        QFETCH(QString, target);
        QFETCH(QString, spec);
        QFETCH(QString, named);
        m_lab->run("mkdir -p bare && ln -sf /bin/sh bare/ && echo \"PATH=$PWD/bare\" >alpha/home/.profile");
        const auto traces = [this] {
            return m_lab->shell("ls login/home/.sortie/jobs sortie-home/data/jobs; squeue -t all -o %i -S i");
        };
        const QByteArray before = traces();
        const Outcome refused = m_lab->project(target, {"true"}, spec.toUtf8()).run();
        VERIFY_STATUS(refused, 2);
        VERIFY_CONTAINS(refused.err, named);
        QCOMPARE(traces(), before);
    }

    void nodeWithAnotherProcessorIsNamed()
    {
        const QString id =
            m_lab->project("slurm:login", {"true"}, "slurm: {options: [--begin=now+1hour]}").start();
        const QString number = ask(id, "%i");
        // No kernel knows this machine type in an ELF header.
        m_lab->run("eval \"$(scontrol write batch_script " + number + " - | grep ^agent=)\"\n" +
                   R"(mv "$agent" "$agent.own" && cp /bin/true "$agent" || exit
printf ++ | dd of="$agent" bs=1 seek=18 conv=notrunc
scontrol update starttime=now jobid=)" +
                   number + "\nwhile squeue -h -j " + number + R"( | grep -q .; do sleep 0.1; done
mv "$agent.own" "$agent")");
        const QJsonObject job = askAboutJob("wait", id);
        QCOMPARE(job["reason"], "vanished");
        VERIFY_CONTAINS(job["message"].toString(), "another kind of processor than the login node");
    }

    void aTimeOutIsNamedEvenAfterSlurmForgot()
    {
        EVENTUALLY_CONTAINS(ask(m_overdue, "%T"), "TIMEOUT");
        m_lab->makeSlurmForget();
        QCOMPARE(ask(m_overdue, "%T"), "");
        const QJsonObject ended = askAboutJob("wait", m_overdue);
        QCOMPARE(ended["reason"], "time_limit");
        VERIFY_CONTAINS(ended["message"].toString(), "Slurm ended the job at its time limit");
        QCOMPARE(contentsOf(runSortie({"job", "fetch", m_overdue}).out.trimmed()), "1\n");
    }
};

QTEST_GUILESS_MAIN(TestSlurm)
#include "tst_slurm.moc"
