#include "cluster.h"
#include "platform/lock.h"
#include "usertools.h"

#include <QProcess>
#include <QTest>

using namespace sortie;
using namespace sortie::test;

namespace {

const QByteArray oneGpu = "resources: {accelerators: {name: [T4]}}\n";
const QString forEver = "while sleep 1; do :; done";

/// A context for a service account that has the usual "edit" role in its namespace, and no other right.
void addMember(const Namespace &space, const QString &name)
{
    space.must({"create", "serviceaccount", "member"});
    space.must(
        {"create", "rolebinding", "member", "--clusterrole=edit", "--serviceaccount=" + name + ":member"});
    space.must({"config", "set-credentials", name, "--token=" + space.must({"create", "token", "member"})});
    runProgram("kubectl",
               {"config", "set-context", name, "--cluster=lab", "--user=" + name, "--namespace=" + name});
}

} // namespace

class TestKubernetes : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!clusterObstacle().isEmpty())
            QSKIP(qPrintable(clusterObstacle()));
        m_main.emplace("ml");
    }

    void runsAJobAndCleansUp()
    {
        const Project project(m_scratch, "Ünï çode: 数据", m_main->target());
        project.write("data/input.txt", "from the project");
        project.setScript(
            {"cat data/input.txt; echo", "echo \"$NOTE, ${#TOKEN}\"", "df -k /dev/shm | tail -1",
             "echo '{\"step\": 1, \"loss\": 0.5}' >>\"$SORTIE_METRICS\"", "echo weights >model.pt"},
            "secrets: [TOKEN]\nenv: {NOTE: 'as $(HOME) is'}\n"
            "resources: {accelerators: {name: [T4]}, vcpus: 0.5, memory: 1}");
        qputenv("TOKEN", "hush-4f9c-hush");
        const Outcome ran = project.run();
        VERIFY_STATUS(ran, 0);
        VERIFY_CONTAINS(ran.out, "from the project");
        VERIFY_CONTAINS(ran.out, "as $(HOME) is, 14");
        VERIFY_CONTAINS(ran.out, " 1048576 ");
        const QString id = newestJob()["id"].toString();
        QCOMPARE(askAboutJob("metrics", id).value("series")["loss"][0][1].toDouble(), 0.5);
        VERIFY_STATUS(runSortie({"job", "fetch", id, "--to", m_scratch.path("fetched")}), 0);
        QCOMPARE(contentsOf(m_scratch.path("fetched/model.pt")), "weights\n");
        AWAIT_CLEAN(*m_main, "sortie/job");
        QVERIFY(!anyFileHolds(m_scratch.path("sortie-home"), "hush-4f9c"));
    }

    void startsAndEndsWhileSortieIsClosed()
    {
        const Namespace space("away");
        VERIFY_STATUS(runSortie({"cluster", "set", space.target(), "--idle", "10"}), 0);
        Result<Fd> noSupervisor = Error{};
        AWAIT_SLOWLY(noSupervisor = tryLock(supervisorLock()), QString("A supervisor is at work."));
        space.takeGpus(2);
        const Project project(m_scratch, "away", space.target());
        project.setScript({"echo trained with ${#TOKEN}", "echo weights >model.pt"},
                          oneGpu + "secrets: [TOKEN]");
        qputenv("TOKEN", "hush-4f9c-hush");
        const QString id = project.start();
        AWAIT_FIELD(id, "reason", "waiting_for_gpu");
        VERIFY_CONTAINS(show(id, "message"), "Fewer GPUs");
        QCOMPARE(show(id, "state"), "queued");
        QVERIFY(!anyFileHolds(space.volume(), "hush-4f9c"));
        QCOMPARE(
            space.must({"get", "secrets", "--output=jsonpath={.items[*].metadata.ownerReferences[*].kind}"}),
            "Job");

        // The staging pod ends itself, and then nothing of Sortie runs anywhere.
        space.must({"wait", "--for=jsonpath={.status.phase}=Succeeded", "--timeout=180s", "pod",
                    "--selector=sortie/staging"});
        space.releaseGpus();
        space.must({"wait", "--for=condition=Complete", "--timeout=180s", "job/away-" + id});
        space.takeGpus(2); // The job's are free again.
        QCOMPARE(logOf(id), "trained with 14\n");
        QCOMPARE(show(id, "state"), "succeeded");
        VERIFY_STATUS(runSortie({"job", "fetch", id, "--to", m_scratch.path("returned")}), 0);
        QCOMPARE(contentsOf(m_scratch.path("returned/model.pt")), "weights\n");
        space.releaseGpus();

        VERIFY_STATUS(runSortie({"cluster", "clean", space.target(), "--yes"}), 0);
        AWAIT_CLEAN(space, "");
        QCOMPARE(logOf(id), "trained with 14\n");
    }

    void removesTheSecretWithNobodyWatching()
    {
        qputenv("TOKEN", "hush-4f9c-hush");
        const QString id = start("unwatched", {"true"}, "secrets: [TOKEN]");
        AWAIT_CLEAN(*m_main, "sortie/job=" + id);
    }

    void saysWhyItWaitsAndCancels()
    {
        const QString id = start("unpullable", {"true"}, "environment: {image: 'localhost/missing:1'}");
        AWAIT_FIELD(id, "reason", "image_pull");
        VERIFY_CONTAINS(show(id, "message"), "localhost/missing:1");
        VERIFY_CONTAINS(runSortie({"cluster", "clean", m_main->target(), "--yes"}).err, "is not finished");
        VERIFY_STATUS(runSortie({"job", "cancel", id}), 0);
        AWAIT_FIELD(id, "state", "cancelled");
        AWAIT_CLEAN(*m_main, "sortie/job=" + id);
    }

    void waitsForQuotaButRefusesMoreThanAllOfIt()
    {
        m_main->must({"create", "quota", "gpus", "--hard=requests.nvidia.com/gpu=1"});
        const auto restore = qScopeGuard([&] { m_main->must({"delete", "quota", "gpus"}); });
        m_main->must({"wait", "--for=jsonpath={.status.hard}", "--timeout=120s", "quota/gpus"});
        const Project greedy(m_scratch, "greedy", m_main->target());
        greedy.setScript({"true"}, "resources: {accelerators: {n_accelerators: 2}}");
        VERIFY_CONTAINS(greedy.run().err, "over the quota \"gpus\" (asked for nvidia.com/gpu=2");

        m_main->takeGpus(1);
        const QString id = start("rationed", {"echo through"}, oneGpu);
        AWAIT_FIELD(id, "reason", "waiting_for_quota");
        VERIFY_CONTAINS(show(id, "message"), "\"gpus\"");
        m_main->releaseGpus();
        AWAIT_FIELD(id, "state", "succeeded");
    }

    void namesWhatEndedThePod_data()
    {
        QTest::addColumn<QString>("word");
        QTest::newRow("pod_deleted") << "deleted";
        QTest::newRow("evicted") << "evicted";
    }
    void namesWhatEndedThePod()
    {
        QFETCH(QString, word);
        const QString id = start("doomed", {"echo saved >last.pt", "echo ready", forEver});
        AWAIT_LOG(id, "ready");
        const QString pod = m_main->podsOf(id).first();
        if (word == "deleted") {
            m_main->must({"delete", "pod", pod});
        } else {
            const QString eviction = m_scratch.write(
                "eviction",
                R"({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": "POD"}})"_qba.replace(
                    "POD", pod.toUtf8()));
            m_main->must({"create", "--raw", "/api/v1/namespaces/ml/pods/" + pod + "/eviction",
                          "--filename=" + eviction});
        }
        const QJsonObject ended = askAboutJob("wait", id);
        QCOMPARE(ended["state"], "failed");
        QCOMPARE(ended["reason"].toString(), QTest::currentDataTag());
        VERIFY_CONTAINS(ended["message"].toString(), word);
        VERIFY_STATUS(runSortie({"job", "fetch", id, "--to", m_scratch.path(id)}), 0);
        QCOMPARE(contentsOf(m_scratch.path(id + "/last.pt")), "saved\n");
        AWAIT_CLEAN(*m_main, "sortie/job=" + id);
    }

    void losesNothingWhenTheLinkIsCut()
    {
        const QString id = start("cut", {"echo before", waitForFile("/sortie/go"), "echo after"});
        AWAIT_LOG(id, "before");
        QProcess attached;
        attached.start(buildPath("bin/sortie"), {"job", "attach", id});
        QVERIFY(attached.waitForReadyRead(timeout));
        m_main->must({"delete", "pod", "--selector=sortie/staging"});
        QVERIFY(QFile(m_main->volume() + "/go").open(QIODevice::WriteOnly));
        QVERIFY(attached.waitForFinished(2 * timeout));
        QVERIFY2(attached.exitCode() == 0, attached.readAllStandardError());
        QCOMPARE(attached.readAllStandardOutput(), "before\nafter\n");
        QVERIFY(QFile::remove(m_main->volume() + "/go"));
    }

    void namesOomKilled()
    {
        const QString id =
            start("hungry", {"dd if=/dev/zero of=/dev/null bs=300M count=1"}, "resources: {memory: 64M}");
        const QJsonObject ended = askAboutJob("wait", id);
        QCOMPARE(ended["reason"], "out_of_memory");
        VERIFY_CONTAINS(ended["message"].toString(), "OOMKilled: it used more than its 64Mi");
    }

    void opensAConsoleAndAPortInThePod()
    {
        const QString id =
            start("visited", {"echo hello >index.html", "httpd -p 127.0.0.1:6006", "echo ready", forEver});
        AWAIT_LOG(id, "ready");
        const Outcome inside = runSortie({"ssh", id, "--", "hostname; cat index.html"});
        QCOMPARE(inside.out, m_main->podsOf(id).first().toUtf8() + "\nhello\n");
        const auto pasted = [&id] {
            return typeInto(askAboutJob("show", id)["ssh_command"].toString(), "hostname; cat index.html")
                .out;
        };
        QCOMPARE(pasted(), inside.out);

        QProcess forward;
        forward.start(buildPath("bin/sortie"), {"ssh", id, "--forward", "6006"});
        QVERIFY(forward.waitForReadyRead(timeout));
        QCOMPARE(runProgram("curl", {"-sS", forward.readLine().trimmed()}).out, "hello\n");
        forward.kill();
        forward.waitForFinished();

        VERIFY_STATUS(runSortie({"job", "cancel", id}), 0);
        QCOMPARE(askAboutJob("wait", id)["state"], "cancelled");
        QCOMPARE(runSortie({"ssh", id, "--", "cat index.html"}).out,
                 "hello\n"); // Now through the staging pod.
        VERIFY_CONTAINS(pasted(), "\nhello\n");
    }

    void needsOnlyANamespacesRights()
    {
        const Namespace space("team");
        space.must({"label", "namespace", "team", "pod-security.kubernetes.io/enforce=restricted"});
        addMember(space, "team");
        VERIFY_STATUS(runSortie({"cluster", "set", "k8s:team", "--staging-image", "localhost/missing:1"}), 0);
        const Project project(m_scratch, "member", "k8s:team");
        project.setScript({"id -u"}, oneGpu + "environment: {image: 'localhost/box:1'}");
        const Outcome ran = project.run();
        VERIFY_STATUS(ran, 0);
        QCOMPARE(ran.out, "1000\n");
        AWAIT_CLEAN(space, "sortie/job");

        const Outcome refused = runSortie({"run", "--on", "k8s:team/ml"}, project.path());
        VERIFY_CONTAINS(refused.err, "forbidden to create jobs in the namespace ml");
    }

    void doesWithoutStorage()
    {
        const Namespace space("bare", Namespace::Storage::None);
        addMember(space, "bare"); // Who can find that out only by asking for a claim.
        const Project project(m_scratch, "direct", "k8s:bare");
        project.write("input.txt", "weights");
        project.setScript({"cp input.txt model.pt", "echo with ${#TOKEN}"},
                          oneGpu + "secrets: [TOKEN]\nenvironment: {image: 'localhost/box:1'}");
        qputenv("TOKEN", "hush-4f9c-hush");
        const QString id = project.start();
        AWAIT_CLEAN(space, ""); // The supervisor has fetched the results and freed the GPU.
        QCOMPARE(show(id, "state"), "succeeded");
        QCOMPARE(show(id, "target"), "k8s:bare/bare");
        QCOMPARE(logOf(id), "with 14\n");
        VERIFY_STATUS(runSortie({"job", "fetch", id, "--to", m_scratch.path(id)}), 0);
        QCOMPARE(contentsOf(m_scratch.path(id + "/model.pt")), "weights");
        VERIFY_STATUS(runSortie({"job", "remove", id, "--yes"}), 0);

        project.setScript({"echo ready", forEver}, "environment: {image: 'localhost/box:1'}");
        const Outcome second = project.run({"--detach", "--json"});
        VERIFY_CONTAINS(
            second.err,
            "warning: Sortie has no volume claim in k8s:bare/bare, so this computer must stay on");
        const QString doomed = second.json()["id"].toString();
        AWAIT_LOG(doomed, "ready");
        space.must({"delete", "pod", space.podsOf(doomed).first()});
        AWAIT_FIELD(doomed, "state", "failed");
        VERIFY_CONTAINS(show(doomed, "message"), "pod was deleted");
        AWAIT_CLEAN(space, "");
    }

    void refusesAndLeavesNothing_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QByteArray>("spec");
        QTest::addColumn<QString>("message");
        const QString here = "k8s:lab/empty";
        const QByteArray none;
        QTest::newRow("expired") << "k8s:expired/empty" << none
                                 << "sign-in to the cluster expired has expired";
        QTest::newRow("failing plug-in")
            << "k8s:plugin/empty" << none << "sign-in to the cluster plugin has expired";
        QTest::newRow("unreachable") << "k8s:down/empty" << none << "The cluster down does not answer";
        QTest::newRow("context") << "k8s:lob" << none << "no context named \"lob\". Choose one of";
        QTest::newRow("namespace") << "k8s:lab/nowhere" << none << "has no namespace nowhere";
        QTest::newRow("spelling") << "k8s:lab/Empty" << none << "\"Empty\" cannot name a namespace";
        QTest::newRow("GPUs") << here << QByteArray("resources: {accelerators: {n_accelerators: 8}}")
                              << "needs 8 × GPU. It has 1 node with 2 × T4";
        QTest::newRow("type") << here << QByteArray("resources: {accelerators: {name: [H100]}}")
                              << "needs 1 × H100";
        QTest::newRow("memory") << here << QByteArray("resources: {memory: 9000}")
                                << "needs 9000 GB of memory";
        QTest::newRow("nodes") << here << oneGpu + "distributed: {nodes: 3}" << "cannot hold 3 pods";
        QTest::newRow("field") << here << QByteArray("kubernetes: {pod: {volums: []}}") << "volums";
        QTest::newRow("mount") << here
                               << QByteArray("kubernetes: {pod: {volumeMounts: [{name: d, mountPath: /d}]}}")
                               << "Not found: \"d\"";
        QTest::newRow("volcano") << here << QByteArray("kubernetes: {queue: q}") << "has no Volcano";
        QTest::newRow("no image at all") << here << QByteArray("environment: {image: 'localhost/missing:2'}")
                                         << "cannot pull the image localhost/missing:2";
    }
    void refusesAndLeavesNothing()
    {
        QFETCH(QString, target);
        QFETCH(QByteArray, spec);
        QFETCH(QString, message);
        if (!m_empty)
            prepareErrors();
        const Project project(m_scratch, "refused", target);
        project.setScript({"true"}, spec);
        const Outcome refused = project.run();
        QVERIFY(refused.status > 0);
        VERIFY_CONTAINS(refused.err, message);
        AWAIT_CLEAN(*m_empty, "");
    }

    void listsNodesAsOffers()
    {
        const QJsonArray offers =
            runSortie({"offers", "--cloud", "kubernetes", "--gpu", "T4", "--json"}).json().array();
        QCOMPARE(offers.size(), 1);
        QVERIFY(offers[0]["id"].toString().startsWith("k8s:lab/"));
        QCOMPARE(offers[0]["gpu_count"], 2);
        QCOMPARE(offers[0]["launchable"], true);
        VERIFY_CONTAINS(runSortie({"cluster", "list"}).out, "k8s:lab/ml");
        VERIFY_CONTAINS(runSortie({"cluster", "test", "k8s:lab/ml"}).out, "1 node with 2 × T4");
    }

    /// Volcano's controllers are not here, only its kind of object: SORTIE_VOLCANO_CRD names the real schema.
    void submitsToVolcano()
    {
        const QString real = qEnvironmentVariable("SORTIE_VOLCANO_CRD");
        m_main->apply(!real.isEmpty() ? contentsOf(real) : R"(
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: jobs.batch.volcano.sh}
spec:
  group: batch.volcano.sh
  scope: Namespaced
  names: {kind: Job, plural: jobs}
  versions:
  - {name: v1alpha1, served: true, storage: true,
     schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}})");
        m_main->must({"wait", "--for=condition=Established", "crd/jobs.batch.volcano.sh"});
        // With additions to the pod, the cluster is asked to refuse unknown fields.
        const QString id =
            start("gang", {"true"},
                  oneGpu + "distributed: {nodes: 2}\nkubernetes: {queue: night, pod: {dnsPolicy: Default}}");
        const QStringList list{"get", "jobs.batch.volcano.sh",
                               "--output=jsonpath={range .items[*]}{.spec.queue} {.spec.minAvailable}{end}"};
        QCOMPARE(m_main->must(list), "night 2");
        AWAIT_FIELD(id, "reason", "waiting_in_queue");
        VERIFY_STATUS(runSortie({"job", "cancel", id}), 0);
        AWAIT_SLOWLY(m_main->must(list).isEmpty(), m_main->must(list));
    }

private:
    QString start(const QString &name, const QStringList &lines, const QByteArray &more = {})
    {
        const Project project(m_scratch, name, m_main->target());
        project.setScript(lines, more);
        return project.start();
    }

    [[nodiscard]] std::string supervisorLock() const
    {
        return m_scratch.path("sortie-home/data/supervise.lock").toStdString();
    }

    void prepareErrors()
    {
        m_empty.emplace("empty");
        runSortie({"cluster", "set", m_empty->target(), "--staging-image", "localhost/missing:1"});
        for (
            const char *command :
            {"set-credentials expired --token=stale", "set-context expired --cluster=lab --user=expired",
             "set-credentials plugin --exec-command=false --exec-api-version=client.authentication.k8s.io/v1beta1",
             "set-context plugin --cluster=lab --user=plugin",
             "set-cluster down --server=https://127.0.0.1:1", "set-context down --cluster=down --user=admin"})
            runProgram("kubectl", QStringList{"config"} + QString(command).split(' '));
    }

    Scratch m_scratch;
    std::optional<Namespace> m_main;
    std::optional<Namespace> m_empty;
};

QTEST_GUILESS_MAIN(TestKubernetes)
#include "tst_kubernetes.moc"
