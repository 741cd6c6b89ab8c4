#include "cluster.h"
#include "platform/lock.h"

#include <QDir>
#include <QJsonDocument>
#include <QProcess>
#include <QTest>

using namespace sortie;
using namespace sortie::test;

namespace {

const QByteArray oneGpu = "resources: {accelerators: {name: [T4]}}\n";
const QString forEver = "while sleep 1; do :; done";

/// As on Google's clusters.
const QByteArray storageClasses = R"(
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: standard-rwo, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: pd.csi.storage.gke.io
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: enterprise-multishare-rwx}
provisioner: filestore.csi.storage.gke.io
)";

/// No kubelet stands behind it, so it gets no pod.
QByteArray nodeWith(const QByteArray &processor)
{
    return "{apiVersion: v1, kind: Node, metadata: {name: " + processor +
           ", labels: {kubernetes.io/arch: " + processor + "}}, spec: {unschedulable: true}}";
}

QStringList claimsIn(const Namespace &space)
{
    return space
        .must(
            {"get", "persistentvolumeclaims",
             R"(--output=jsonpath={range .items[*]}{.spec.accessModes[0]} {.spec.storageClassName} {.status.phase}{"\n"}{end})"})
        .split('\n', Qt::SkipEmptyParts);
}

QStringList leftIn(const Namespace &space)
{
    return space
        .must({"get", "jobs.batch,pods,secrets,services,configmaps,persistentvolumeclaims", "--output=name",
               "--selector=app.kubernetes.io/managed-by=sortie"})
        .split('\n', Qt::SkipEmptyParts);
}

void setQueue(const Namespace &space, const QByteArray &name, const QByteArray &state)
{
    space.apply("apiVersion: kueue.x-k8s.io/v1beta2\nkind: LocalQueue\nmetadata: {name: " + name +
                ", labels: {open: '" + state + "'}}\nspec: {clusterQueue: lab}");
}

} // namespace

#define AWAIT_NOTHING_LEFT(space) AWAIT_SLOWLY(leftIn(space).isEmpty(), leftIn(space).join(' '))

/// The real node among others, with the storage, queues and rules that sites add. See mocksite.py.
class TestClusterSites : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!clusterObstacle().isEmpty())
            QSKIP(qPrintable(clusterObstacle()));
        m_site.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        m_site.start("python3",
                     {sourcePath("tests/kubernetes/sites/mocksite.py"), siteFolder(), clusterAddress});
        QVERIFY(m_site.waitForReadyRead(timeout));
        m_cloud.emplace("cloud", Namespace::Storage::None);
        m_cloud->apply(storageClasses + "---\n" + nodeWith("amd64"));
        m_cloud->must({"wait", "--for=condition=Established", "--all", "customresourcedefinitions"});
    }

    /// The node has room for few staging pods.
    void cleanup()
    {
        runProgram("kubectl",
                   {"delete", "pods", "--all-namespaces", "--selector=sortie/staging", "--wait=false"});
    }

    void resultsOutliveThePodOnAClaimOfTheirOwn()
    {
        Result<Fd> noSupervisor = Error{};
        AWAIT_SLOWLY(noSupervisor = holdSupervisor(), QString("A supervisor is at work."));
        const Project project(m_scratch, "away", m_cloud->target());
        project.setScript(
            {"echo ready", waitForFile("/tmp/go"), "echo weights >model.pt", "echo with ${#TOKEN}"},
            oneGpu + "secrets: [TOKEN]");
        qputenv("TOKEN", "hush-4f9c-hush");
        const Outcome started = project.run({"--detach"});
        VERIFY_STATUS(started, 0);
        VERIFY_CONTAINS(started.err, "claim of its own (50Gi of the class standard-rwo)");
        VERIFY_CONTAINS(started.err, "The class enterprise-multishare-rwx would give shared storage");
        const QString id = newestJob()["id"].toString();
        AWAIT_LOG(id, "ready");
        QCOMPARE(claimsIn(*m_cloud), QStringList{"ReadWriteOnce standard-rwo Bound"});
        QCOMPARE(m_cloud->objects("sortie/staging"),
                 QStringList()); // It could not mount the claim elsewhere.

        m_cloud->must({"exec", m_cloud->podsOf(id).first(), "--", "touch", "/tmp/go"});
        m_cloud->must({"wait", "--for=condition=Complete", "--timeout=180s", "job/away-" + id});
        m_cloud->takeGpus(2);
        m_cloud->must(
            {"delete", "job/away-" + id, "--cascade=foreground"}); // As the cluster does a day later.
        QCOMPARE(logOf(id), "ready\nwith 14\n");
        QCOMPARE(show(id, "state"), "succeeded");
        QCOMPARE(claimsIn(*m_cloud).size(), 1);
        VERIFY_CONTAINS(runSortie({"cluster", "test", m_cloud->target()}).out,
                        "Job " + id + " has the volume claim");
        QVERIFY(!anyFileHolds(siteFolder(), "hush-4f9c"));

        noSupervisor = Error{};
        VERIFY_STATUS(runSortie({"job", "fetch", id, "--to", m_scratch.path(id)}), 0);
        QCOMPARE(contentsOf(m_scratch.path(id + "/model.pt")), "weights\n");
        m_cloud->releaseGpus();
        AWAIT_NOTHING_LEFT(*m_cloud);
        VERIFY_STATUS(runSortie({"job", "remove", id, "--yes"}), 0);
    }

    /// For a user who sees no class and no node.
    void eachNodeHasItsOwnClaim()
    {
        m_cloud->must({"create", "serviceaccount", "member"});
        m_cloud->must(
            {"create", "rolebinding", "member", "--clusterrole=edit", "--serviceaccount=cloud:member"});
        m_cloud->must({"config", "set-credentials", "member",
                       "--token=" + m_cloud->must({"create", "token", "member"})});
        runProgram("kubectl", {"config", "set-context", "member", "--cluster=lab", "--user=member",
                               "--namespace=cloud"});
        const Project project(m_scratch, "pair", "k8s:member");
        project.setScript(
            {"echo $SORTIE_NODE_RANK >part$SORTIE_NODE_RANK.pt", "echo rank $SORTIE_NODE_RANK"},
            "distributed: {nodes: 2}\nresources: {vcpus: 0.5}\nenvironment: {image: 'localhost/box:1'}");
        const Outcome ran = project.run();
        VERIFY_STATUS(ran, 0);
        VERIFY_CONTAINS(ran.err, "standard-rwo");
        QVERIFY2(!ran.err.contains("connection"), ran.err);
        const QString id = newestJob()["id"].toString();
        AWAIT_NOTHING_LEFT(*m_cloud);
        VERIFY_CONTAINS(logOf(id + ".1"), "rank 1\n");
        VERIFY_STATUS(runSortie({"job", "fetch", id, "--to", m_scratch.path(id)}), 0);
        QCOMPARE(contentsOf(m_scratch.path(id + "/part0.pt")) + contentsOf(m_scratch.path(id + "/part1.pt")),
                 "0\n1\n");
    }

    void aCancelledLaunchLeavesNoClaim()
    {
        m_cloud->takeGpus(2);
        const Project project(m_scratch, "cancelled", m_cloud->target());
        project.setScript({"true"}, oneGpu);
        QProcess launch;
        launch.setWorkingDirectory(project.path());
        launch.start(buildPath("bin/sortie"), {"run", "--on", m_cloud->target()});
        AWAIT_SLOWLY(newestJob()["message"].toString().contains("Waiting for GPUs"),
                     QString(QJsonDocument(newestJob()).toJson()));
        QCOMPARE(claimsIn(*m_cloud).size(), 1);
        VERIFY_STATUS(runSortie({"job", "cancel", newestJob()["id"].toString()}), 0);
        QVERIFY(launch.waitForFinished(timeout));
        m_cloud->releaseGpus();
        AWAIT_NOTHING_LEFT(*m_cloud);
    }

    void aDeletedPodsResultsAreFetchedUnasked()
    {
        const QString id = start(*m_cloud, "doomed", {"echo saved >last.pt", "echo ready", forEver});
        AWAIT_LOG(id, "ready");
        m_cloud->must({"delete", "pod", m_cloud->podsOf(id).first()});
        AWAIT_NOTHING_LEFT(*m_cloud);
        QCOMPARE(show(id, "reason"), "pod_deleted");
        VERIFY_STATUS(runSortie({"job", "fetch", id, "--to", m_scratch.path(id)}), 0);
        QCOMPARE(contentsOf(m_scratch.path(id + "/last.pt")), "saved\n");
    }

    void removingTheJobRemovesItsClaim()
    {
        Result<Fd> noSupervisor = Error{};
        AWAIT_SLOWLY(noSupervisor = holdSupervisor(), QString("A supervisor is at work."));
        const QString id = start(*m_cloud, "unwanted", {"echo notes >notes.txt", "exit 3"});
        AWAIT_FIELD(id, "state", "failed");
        QCOMPARE(claimsIn(*m_cloud).size(), 1);
        noSupervisor = Error{};
        VERIFY_STATUS(runSortie({"job", "remove", id, "--yes"}), 0);
        AWAIT_NOTHING_LEFT(*m_cloud);
    }

    /// Those of Nautilus.
    void keepsASitesRules()
    {
        const Namespace space("ruled", Namespace::Storage::None);
        space.apply(R"(
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: files}
provisioner: rook-ceph.cephfs.csi.ceph.com
---
apiVersion: v1
kind: LimitRange
metadata: {name: rules}
spec: {limits: [{type: Container, max: {memory: 1Gi}, maxLimitRequestRatio: {cpu: 1200m, memory: 1200m}}]}
)");
        const auto restore = qScopeGuard([&] { space.must({"delete", "storageclass/files"}); });
        const Project project(m_scratch, "ruled", space.target());
        project.setScript(
            {"for place in environments tools/uv-cache tools/mamba; do touch /sortie/home/$place/mark; done"});
        for (int launch = 0; launch < 2; ++launch) { // The second finds the claim there.
            const Outcome ran = project.run();
            VERIFY_STATUS(ran, 0);
            VERIFY_CONTAINS(ran.err, "Unless resources says otherwise, a pod gets");
        }
        QCOMPARE(claimsIn(space), QStringList{"ReadWriteMany files Bound"});
        const QString onClaim = runProgram("find", {siteFolder() + "/volumes/ruled"}).out;
        VERIFY_CONTAINS(onClaim, "/home/environments\n");
        QVERIFY2(!onClaim.contains("/mark\n") && !onClaim.contains("/environments/"), qPrintable(onClaim));
        QCOMPARE(space.objects("sortie/staging").join(' ').section('/', 0, 0), "pod");
        QCOMPARE(space.objects("sortie/staging").size(), 1);
    }

    void checksNotificationsBeforeTheLaunch()
    {
        const Namespace space("told");
        const Project project(m_scratch, "told", space.target());
        project.setScript({"true"}, "job: {notification: {email_recipient: me@lab.test, webhook: 'http://" +
                                        clusterAddress.toUtf8() + ":1/hook'}}");
        for (const bool hasClaim : {false, true}) {
            const Outcome ran = project.run({"--detach"});
            VERIFY_STATUS(ran, 0);
            VERIFY_CONTAINS(ran.err, "Name a mail server");
            VERIFY_CONTAINS(ran.err, "webhook");
            QCOMPARE(ran.err.contains("tried from this computer"), !hasClaim);
        }
    }

    void waitsInKueueAndIsPreempted()
    {
        const Namespace space("queued");
        setQueue(space, "day", "no");
        setQueue(space, "night", "no");
        const Project project(m_scratch, "queued", space.target());
        project.setScript({"true"}, "kubernetes: {queue: nihgt}");
        VERIFY_CONTAINS(project.run().err,
                        "has no Kueue queue nihgt. Set kubernetes.queue to one of day, night.");
        QCOMPARE(leftIn(space), QStringList());

        project.setScript({"echo saved >last.pt", "echo ready", forEver},
                          oneGpu + "distributed: {nodes: 2}\nkubernetes: {queue: night}");
        VERIFY_CONTAINS(project.run({"--dry-run"}).out, "kueue.x-k8s.io/queue-name: night");
        const QString id = project.start();
        AWAIT_SLOWLY(show(id, "message").contains("insufficient unused quota"), describe(id));
        QCOMPARE(show(id, "reason"), "waiting_in_queue");
        QCOMPARE(space.podsOf(id), QStringList());
        QCOMPARE(space.must({"get", "workloads", "--output=name"}).count("workload"), 1);
        setQueue(space, "night", "yes");
        AWAIT_LOG(id + ".1", "ready");
        AWAIT_LOG(id, "ready");
        setQueue(space, "night", "preempt");
        const QJsonObject ended = askAboutJob("wait", id);
        QCOMPARE(ended["reason"], "preempted");
        VERIFY_CONTAINS(ended["message"].toString(), "prioritization in the ClusterQueue");
        VERIFY_STATUS(runSortie({"job", "fetch", id, "--to", m_scratch.path(id)}), 0);
        QCOMPARE(contentsOf(m_scratch.path(id + "/last.pt")), "saved\n");
        AWAIT_CLEAN(space, "sortie/job");
    }

    /// Kueue admits the Job again while Sortie is closed, and its new pod has a new, empty claim.
    void aPreemptedJobKeepsItsOwnClaim()
    {
        Result<Fd> noSupervisor = Error{};
        AWAIT_SLOWLY(noSupervisor = holdSupervisor(), QString("A supervisor is at work."));
        const Namespace space("again", Namespace::Storage::None);
        setQueue(space, "default", "yes");
        const QString id = start(space, "again", {"echo saved >last.pt", "echo ready", forEver});
        AWAIT_LOG(id, "ready");
        const QString pod = space.podsOf(id).first();
        setQueue(space, "default", "preempt");
        space.must({"wait", "--for=delete", "--timeout=180s", "pod/" + pod});
        setQueue(space, "default", "yes");
        space.must({"wait", "--for=condition=Failed", "--timeout=180s", "job/again-" + id});
        noSupervisor = Error{};
        QCOMPARE(askAboutJob("wait", id)["reason"], "preempted");
        VERIFY_STATUS(runSortie({"job", "fetch", id, "--to", m_scratch.path(id)}), 0);
        QCOMPARE(contentsOf(m_scratch.path(id + "/last.pt")), "saved\n");
        AWAIT_NOTHING_LEFT(space);
    }

    void kueueAdmitsAllRolesTogether()
    {
        const Namespace space("roles");
        setQueue(space, "night", "no");
        const QString id =
            start(space, "roles", {"echo working for $SORTIE_ADDRESSES_PS"},
                  "kubernetes: {queue: night}\ndistributed:\n  roles:\n    worker: {count: 2}\n"
                  "    ps: {count: 1, script: [sleep 1000], resources: {accelerators: {name: [T4]}}}");
        AWAIT_SLOWLY(show(id, "message").contains("insufficient unused quota"), describe(id));
        QCOMPARE(space.must(
                     {"get", "workloads", "--output=jsonpath={.items[*].metadata.ownerReferences[*].kind}"}),
                 "Pod Pod Pod");
        QCOMPARE(space.must({"get", "workloads", "--output=name"}).count("workload"), 1);
        setQueue(space, "night", "yes");
        AWAIT_FIELD(id, "state", "succeeded");
        VERIFY_CONTAINS(logOf(id + ".1"), "working for 10.88.0.");
        AWAIT_CLEAN(space, "sortie/job");
    }

    void takesTheOnlyQueueWhereOneIsDemanded_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("held back") << "required";
        QTest::newRow("refused") << "refusing";
    }
    void takesTheOnlyQueueWhereOneIsDemanded()
    {
        QFETCH(QString, name);
        const Namespace space(name);
        space.must({"label", "namespace", name, "queues=" + name});
        space.apply(R"(
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: queues}
spec:
  matchConstraints:
    namespaceSelector: {matchLabels: {queues: refusing}}
    resourceRules: [{apiGroups: ["", batch], apiVersions: [v1], operations: [CREATE], resources: [pods, jobs]}]
  validations:
  - expression: "has(object.metadata.labels) && 'kueue.x-k8s.io/queue-name' in object.metadata.labels"
    message: The label 'kueue.x-k8s.io/queue-name' is either missing or does not have a value set.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: queues}
spec: {policyName: queues, validationActions: [Deny]}
)");
        setQueue(space, "day", "yes");
        setQueue(space, "night", "yes");
        const QStringList trial{"create", "job", "trial", "--image=none", "--dry-run=server"};
        AWAIT_SLOWLY((space.kubectl(trial).status != 0) == (name == "refusing"),
                     QString("The policy has no effect."));
        const Project project(m_scratch, name, space.target());
        project.setScript({"echo through"});
        VERIFY_CONTAINS(project.run().err,
                        "only from a Kueue queue. Set kubernetes.queue to one of day, night.");
        space.must({"delete", "localqueue/day"});
        const Outcome ran = project.run();
        VERIFY_STATUS(ran, 0);
        VERIFY_CONTAINS(ran.err, "It goes through the Kueue queue night.");
        QCOMPARE(ran.out, "through\n");
    }

    void aMixedClusterGetsEachAgent()
    {
        const Namespace space("mixed");
        space.apply("---\n" + nodeWith("arm64") + "\n---\n" + nodeWith("s390x"));
        const auto restore = qScopeGuard([&] { space.must({"delete", "node/arm64", "node/s390x"}); });
        QDir().mkpath(m_scratch.path("installed"));
        for (const QString program : {"sortie", "sortie-agent"})
            QVERIFY(QFile::link(buildPath("bin/" + program), m_scratch.path("installed/" + program)));
        qputenv("SORTIE_BIN_DIR", m_scratch.path("installed").toUtf8());
        const auto reset = qScopeGuard([] { qputenv("SORTIE_BIN_DIR", buildPath("bin").toUtf8()); });
        const Project project(m_scratch, "mixed", space.target());
        project.setScript({"true"}, "kubernetes: {pod: {nodeSelector: {kubernetes.io/arch: arm64}}}");
        VERIFY_CONTAINS(project.run().err, "no agent for nodes with the processor arm64");

        m_scratch.write("installed/sortie-agent-aarch64", "An agent for ARM." + QByteArray(300'000, '.'));
        project.setScript({"echo trained"});
        for (int launch = 0; launch < 2; ++launch) {
            const Outcome ran = project.run();
            VERIFY_STATUS(ran, 0);
            QCOMPARE(ran.out, "trained\n");
        }
        QVERIFY(
            anyFileHolds(space.volume() + "/home/agents", "An agent for ARM." + QByteArray(300'000, '.')));
        QCOMPARE(QDir(space.volume() + "/home/agents").entryList(QDir::Files | QDir::Executable).size(), 2);
        const QByteArray manifests = project.run({"--dry-run"}).out;
        QVERIFY2(manifests.contains("- arm64") && !manifests.contains("s390x"), manifests);
    }

    void cleanupTestCase()
    {
        m_site.kill();
        m_site.waitForFinished();
    }

private:
    QString start(const Namespace &space, const QString &name, const QStringList &lines,
                  const QByteArray &more = {})
    {
        const Project project(m_scratch, name, space.target());
        project.setScript(lines, more);
        return project.start();
    }

    static QString siteFolder() { return qEnvironmentVariable("SORTIE_TEST_CLUSTER") + "/site"; }

    /// While this is held, nothing of Sortie's runs unasked.
    [[nodiscard]] Result<Fd> holdSupervisor() const
    {
        return tryLock(m_scratch.path("sortie-home/data/supervise.lock").toStdString());
    }

    Scratch m_scratch;
    QProcess m_site;
    std::optional<Namespace> m_cloud;
};

QTEST_GUILESS_MAIN(TestClusterSites)
#include "tst_clustersites.moc"
