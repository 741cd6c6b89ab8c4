#include "jobtestsupport.h"
#include "link/bootstrap.h"
#include "spec/load.h"
#include "targets/kubernetes/errors.h"
#include "targets/kubernetes/gpulabels.h"
#include "targets/kubernetes/manifests.h"
#include "targets/kubernetes/podstate.h"
#include "targets/kubernetes/storage.h"
#include "targets/kubernetes/workload.h"
#include "targets/kubernetes/yaml.h"

#include <QRandomGenerator>
#include <QTest>

using namespace sortie;
using namespace sortie::kubernetes;
using namespace sortie::test;

namespace {

/// Through the spec's reader, which keeps kubernetes.pod as it is.
QJsonObject readYaml(const QString &yaml)
{
    return spec::loadText("run: {script: [x]}\nkubernetes:\n  pod:\n    " +
                          QString(yaml).replace("\n", "\n    "))
        .spec.kubernetes.pod;
}

QJsonValue entryNamed(const QJsonValue &list, const QString &name)
{
    for (const QJsonValue entry : list.toArray()) {
        if (entry["name"] == name)
            return entry;
    }
    return {};
}

QString randomText(QRandomGenerator &random)
{
    static const QStringList pieces{"a",  "Z", "7",    "-",      "_",    ".",  " ",  "/",
                                    "é",  "ß", "数据", "🙂",     "\n",   "'",  "\"", "\\",
                                    ": ", "#", "$(",   "null",   "1e3",  "\t", "İ",  "ﬁ",
                                    "{",  "*", "no",   "\u2028", "\x7f", "0x", "--", "long-long-name"};
    QString text;
    for (int count = random.bounded(14); count > 0; --count)
        text += pieces[random.bounded(int(pieces.size()))];
    return text;
}

} // namespace

class TestManifests : public QObject {
    Q_OBJECT

private slots:
    void readsTargets_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("parts");
        QTest::newRow("context") << "k8s:lab" << QStringList{"lab", "", ""};
        QTest::newRow("namespace") << "k8s:lab/ml-team" << QStringList{"lab", "ml-team", ""};
        QTest::newRow("pod") << "k8s:lab/ml#abc.1" << QStringList{"lab", "ml", "abc.1"};
        QTest::newRow("amazon") << "k8s:arn:aws:eks:r:1:cluster/gpu"
                                << QStringList{"arn:aws:eks:r:1:cluster/gpu", "", ""};
        QTest::newRow("amazon's namespace")
            << "k8s:arn:aws:eks:r:1:cluster/gpu/ml" << QStringList{"arn:aws:eks:r:1:cluster/gpu", "ml", ""};
    }
    void readsTargets()
    {
        QFETCH(QString, text);
        const Target target = Target::parse(text);
        QTEST((QStringList{target.context, target.space, target.job}), "parts");
        QCOMPARE(target.text(), text);
    }

    void anyNameBecomesValid()
    {
        const QRegularExpression valid(R"(^[a-z]([-a-z0-9]{0,61}[a-z0-9])?\z)");
        QRandomGenerator random(7);
        QHash<QString, QString> deployments;
        for (int round = 0; round < 2000; ++round) {
            const QString name = randomText(random);
            Workload workload{.id = "abcd2345",
                              .name = name,
                              .claim = "claim",
                              .secrets = {{"KEY", "v"}},
                              .registryLogin = "{}"};
            workload.groups = {{randomText(random), 0, 1000}, {randomText(random), 1000, 1000}};
            for (const QJsonObject &object : controllersOf(workload) + companionsOf(workload)) {
                const QString hostName = object["metadata"]["name"].toString() + "-999";
                QVERIFY2(hostName.contains(valid), qPrintable(hostName));
            }
            const QString service = deploymentService(workload).value("metadata")["name"].toString();
            QVERIFY2(service.contains(valid), qPrintable(service));
            QCOMPARE(deployments.value(service, name), name);
            deployments[service] = name;
        }
        QCOMPARE(validName("Café Détecteur_v2", 63), "cafe-detecteur-v2");
    }

    void textStaysTextInYaml()
    {
        QRandomGenerator random(11);
        for (int round = 0; round < 300; ++round) {
            const QJsonObject inner{{"k" + randomText(random), randomText(random)}, {"none", QJsonObject()}};
            const QJsonObject object{
                {"text", randomText(random)},
                {"list", QJsonArray{inner, randomText(random), 8000, true, "8000", "true"}}};
            QVERIFY2(readYaml(toYaml(object)) == object, qPrintable(toYaml(object)));
        }
    }

    void quotesWhatYaml11ReadsOtherwise()
    {
        for (const QString &text : QStringList{"no", "Y", "OFF", "1e3", "0755", "null", "~", "1:30", ".inf",
                                               "<<", "=", "2026-01-02", ""})
            QCOMPARE(toYaml({{text, text}}), QString("\"%1\": \"%1\"\n").arg(text));
        QCOMPARE(
            toYaml({{"a", QJsonArray{"x\n y\n", "a\u2028b", "数据", "nginx:1.2", 0.5, QJsonValue()}},
                    {"b", QJsonArray()}}),
            "a:\n  - \"x\\n y\\n\"\n  - \"a\\u2028b\"\n  - \"数据\"\n  - nginx:1.2\n  - 0.5\n  - null\nb: []\n");
    }

    void previewsWithNoClusterAndNoSecret()
    {
        const Scratch scratch;
        const Project project(scratch, "My Flow", "k8s:nautilus/ml");
        project.setScript(
            {"train"},
            "environment: {image: 'registry.test/flow:main'}\nsecrets: [TOKEN]\n"
            "env: {OUT: 's3://b/$(HOME)'}\ndistributed: {nodes: 2}\n"
            "resources: {accelerators: {name: [A100], n_accelerators: 8}, vcpus: 96, memory: 416}");
        qputenv("TOKEN", "hush-hush");
        const Outcome shown = project.run({"--dry-run"});
        VERIFY_STATUS(shown, 0);
        QVERIFY(!shown.out.contains("hush-hush") && !shown.out.contains(QByteArray("hush-hush").toBase64()));

        QMap<QString, QJsonValue> objects;
        for (const QString &document : QString::fromUtf8(shown.out).split("---\n"))
            objects[readYaml(document).value("kind").toString()] = readYaml(document);
        QCOMPARE(objects.keys(), (QStringList{"Job", "PersistentVolumeClaim", "Secret", "Service"}));
        const QJsonValue job = objects["Job"];
        QCOMPARE(job["metadata"]["name"], "my-flow-job-id");
        QCOMPARE(job["metadata"]["namespace"], "ml");
        QCOMPARE(job["spec"]["completionMode"], "Indexed");
        QCOMPARE(job["spec"]["parallelism"], 2);
        QCOMPARE(objects["Service"]["spec"]["clusterIP"], "None");
        const QJsonValue pod = job["spec"]["template"]["spec"];
        const QJsonValue container = pod["containers"][0];
        QCOMPARE(container["image"], "registry.test/flow:main");
        const QJsonObject amounts{{"cpu", "96"}, {"memory", "416Gi"}, {"nvidia.com/gpu", "8"}};
        QCOMPARE(container["resources"], (QJsonObject{{"limits", amounts}, {"requests", amounts}}));
        QCOMPARE(entryNamed(container["env"], "OUT")["value"], "s3://b/$$(HOME)");
        QCOMPARE(entryNamed(container["env"], "TOKEN")["valueFrom"]["secretKeyRef"]["name"],
                 objects["Secret"]["metadata"]["name"]);
        QCOMPARE(entryNamed(pod["volumes"], "shm")["emptyDir"]["medium"], "Memory");
        VERIFY_CONTAINS(toYaml(pod["affinity"].toObject()), "NVIDIA-A100-SXM4-80GB");
        QVERIFY(!shown.out.contains("NVIDIA-A10\n"));
    }

    void mergesThePodsAdditions()
    {
        Workload workload{.id = "a", .image = "mine", .claim = "claim"};
        workload.groups = {{.gpus = 1, .gpuLabels = {{"nvidia.com/gpu.product", {"Tesla-T4"}}}}};
        workload.additions = readYaml(R"(
volumes: [{name: data, persistentVolumeClaim: {claimName: data}}, {name: shm, emptyDir: {sizeLimit: 1Gi}}]
tolerations: [{key: lab}]
containers:
- {name: train, volumeMounts: [{name: data, mountPath: /data}], command: [lost]}
- {name: helper, image: other}
affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [
  {matchExpressions: [{key: zone, operator: In, values: [a]}]}]}}})");
        const QJsonValue pod = samplePod(workload, workload.groups.first()).value("spec");
        QCOMPARE(pod["volumes"].toArray().size(), 3);
        QCOMPARE(entryNamed(pod["volumes"], "shm")["emptyDir"]["sizeLimit"], "1Gi");
        QCOMPARE(pod["tolerations"].toArray().size(), 2);
        QCOMPARE(pod["containers"][0]["image"], "mine");
        QCOMPARE(pod["containers"][0]["command"][1], "work");
        QCOMPARE(entryNamed(pod["containers"][0]["volumeMounts"], "data")["mountPath"], "/data");
        QCOMPARE(pod["containers"][1]["image"], "other");
        const QJsonArray terms = pod["affinity"]["nodeAffinity"]
                                    ["requiredDuringSchedulingIgnoredDuringExecution"]["nodeSelectorTerms"]
                                        .toArray();
        QCOMPARE(terms.size(), 1);
        QCOMPARE(terms[0]["matchExpressions"].toArray().size(), 2);
    }

    void autoTakesAGpuOrASliceWhereThereIsOne()
    {
        const Scratch scratch;
        const core::Plan plan{.spec = spec::loadText("run: x\nresources: {accelerators: auto}").spec};
        const auto limitsOn = [&](const QList<NodePool> &pools) {
            const Workload workload =
                core::workloadOf({plan, "k8s:lab", core::nodesOf(plan, "id", "k8s:lab")},
                                 Target::parse("k8s:lab"), {}, {.pools = pools});
            const QJsonValue pod = samplePod(workload, workload.groups.first()).value("spec");
            QJsonObject limits = pod["containers"][0]["resources"]["limits"].toObject();
            limits.remove("cpu");
            limits.remove("memory");
            return limits;
        };
        const NodePool slices{.gpus = 7, .slice = "nvidia.com/mig-1g.10gb"};
        QCOMPARE(limitsOn({{.cpus = 8}}), QJsonObject());
        QCOMPARE(limitsOn({slices, {.gpus = 1}}), (QJsonObject{{"nvidia.com/gpu", "1"}}));
        QCOMPARE(limitsOn({slices, {.cpus = 8}}), (QJsonObject{{"nvidia.com/mig-1g.10gb", "1"}}));
    }

    void asksForCpusAndMemoryByDefault_data()
    {
        QTest::addColumn<QString>("spec");
        QTest::addColumn<QString>("amounts");
        QTest::newRow("no GPU") << "" << "3500m 14Gi";
        QTest::newRow("large node") << "resources: {accelerators: {name: [A100], n_accelerators: 2}}"
                                    << "14 60Gi";
        QTest::newRow("any node") << "resources: {accelerators: {n_accelerators: 1}}" << "2500m 9Gi";
        QTest::newRow("one given") << "resources: {vcpus: 20}" << "20 14Gi";
        QTest::newRow("in the pod")
            << "kubernetes: {pod: {containers: [{resources: {limits: {memory: 1Gi}}}]}}"
            << "3500m ";
    }
    void asksForCpusAndMemoryByDefault()
    {
        QFETCH(QString, spec);
        const Scratch scratch;
        const core::Plan plan{.spec = spec::loadText("run: x\n" + spec).spec};
        const QString &product = gpuTypeLabels.first();
        const Inventory inventory{.pools = {{product, "NVIDIA-A100-SXM4-80GB", 8, 80, 96, 1100},
                                            {product, "Tesla-T4", 1, 15, 3.92, 14.5}}};
        const Workload workload = core::workloadOf({plan, "k8s:lab", core::nodesOf(plan, "id", "k8s:lab")},
                                                   Target::parse("k8s:lab"), {}, inventory);
        const QJsonValue resources =
            samplePod(workload, workload.groups.first()).value("spec")["containers"][0]["resources"];
        QTEST(resources["requests"]["cpu"].toString() + ' ' + resources["requests"]["memory"].toString(),
              "amounts");
        QCOMPARE(resources["limits"]["cpu"], resources["requests"]["cpu"]);
    }

    void choosesStorage_data()
    {
        QTest::addColumn<QString>("classes"); // NAME=PROVISIONER, where they can be seen.
        QTest::addColumn<QString>("usual");
        QTest::addColumn<bool>("isChosen");
        QTest::addColumn<QString>("plan"); // The shared attempts | the class for each pod.
        const QString google =
            "enterprise-multishare-rwx=filestore.csi.storage.gke.io standard-rwo=pd.csi.storage.gke.io";
        QTest::newRow("Google") << google << "standard-rwo" << false << "|standard-rwo";
        QTest::newRow("Filestore by default")
            << google << "enterprise-multishare-rwx" << false << "|standard-rwo";
        QTest::newRow("Filestore by choice") << google << "enterprise-multishare-rwx" << true
                                             << "enterprise-multishare-rwx|enterprise-multishare-rwx";
        QTest::newRow("Amazon, with no default")
            << "efs=efs.csi.aws.com fsx=fsx.csi.aws.com gp2=kubernetes.io/aws-ebs"
            << "" << false << "|gp2";
        QTest::newRow("Azure") << "azurefile=file.csi.azure.com default=disk.csi.azure.com" << "default"
                               << false << "|default";
        QTest::newRow("only a file server") << "nfs=fsx.openzfs.csi.aws.com" << "nfs" << false << "|";
        QTest::newRow("Ceph") << "block=rook-ceph.rbd.csi.ceph.com files=rook-ceph.cephfs.csi.ceph.com"
                              << "block" << false << "files|block";
        QTest::newRow("unknown") << "tank=csi.lab.test" << "tank" << false << "tank|tank";
        QTest::newRow("hidden disk") << "" << "gp3" << false << "|gp3";
        QTest::newRow("hidden file server") << "" << "efs-sc" << false << "(none)|";
    }
    void choosesStorage()
    {
        QFETCH(QString, classes);
        QFETCH(QString, usual);
        QFETCH(bool, isChosen);
        StorageOffer offer{.isAllSeen = !classes.isEmpty(), .usualClass = usual};
        for (const QString &one : classes.split(' ', Qt::SkipEmptyParts))
            offer.classes.append(QJsonObject{{"metadata", QJsonObject{{"name", one.section('=', 0, 0)}}},
                                             {"provisioner", one.section('=', 1)}});
        const StoragePlan plan =
            chooseStorage(offer, {.storageClass = isChosen ? usual : QString()}, "ml", {});
        QString found;
        for (const ClaimRequest &request : plan.attempts) {
            QVERIFY(request.storageClass); // Without one, the claim would get the default, whatever that is.
            found += request.storageClass == "" ? "(none)" : request.storageClass.value_or("");
        }
        QTEST(found + '|' + plan.forEachPod.value_or(ClaimRequest()).storageClass.value_or(""), "plan");
    }

    void thePodChoosesItsOwnAgent()
    {
        const Scratch scratch;
        const auto program = [&](const QString &name, const QByteArray &line) {
            const QString path = scratch.write(name, "#!/bin/sh\n" + line + '\n');
            QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
            return path;
        };
        Workload workload{
            .id = "a",
            .agents = {{"amd64", program("x", "echo intel $@")}, {"arm64", program("y", "echo arm $@")}},
            .claim = "claim"};
        workload.groups = {{.firstRank = 0, .count = 2}};
        const QJsonValue pod = samplePod(workload, workload.groups.first()).value("spec");
        const auto startOn = [&](const QByteArray &machine) {
            program("bin/uname", "echo " + machine);
            return runProgram("env", QStringList{"PATH=" + scratch.path("bin"), "JOB_COMPLETION_INDEX=1"} +
                                         pod["containers"][0]["command"].toVariant().toStringList());
        };
        QCOMPARE(startOn("x86_64").out, "intel work /sortie/home a 1\n");
        QCOMPARE(startOn("aarch64").out, "arm work /sortie/home a 1\n");
        VERIFY_CONTAINS(startOn("s390x").err, "no agent for s390x");
        const QJsonValue required =
            pod["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"];
        QCOMPARE(required["nodeSelectorTerms"][0]["matchExpressions"][0]["values"],
                 (QJsonArray{"amd64", "arm64"}));
    }

    void choosesGpusByLabel()
    {
        const QString &product = gpuTypeLabels.first();
        QCOMPARE(core::gpuLabelsFor({.names = {"T4"}}, {}).values(),
                 (QList<QStringList>{{"nvidia-tesla-t4"}, {"t4"}, {"Tesla-T4"}}));
        QVERIFY(core::gpuLabelsFor({.count = 2}, {}).isEmpty());
        const QStringList large = core::gpuLabelsFor({.vramGb = 80}, {}).value(product);
        QVERIFY(large.contains("NVIDIA-H100-80GB-HBM3") && large.contains("NVIDIA-A100-80GB-PCIe"));
        // Each usual value must be a GPU that the table knows, or it would pass for any size.
        QCOMPARE(core::gpuLabelsFor({.vramGb = 1000}, {}).values(), QList<QStringList>());
        QVERIFY(core::gpuLabelsFor({.names = {"T4"}}, {.pools = {{.gpus = 2}}}).isEmpty());
        QCOMPARE(core::gpuLabelsFor({.names = {"Own Chip"}}, {}).value(product), QStringList{"Own-Chip"});
        QVERIFY(core::gpuLabelsFor({.names = {"T4"}}, {.pools = {{product, "Tesla-T4-SHARED", 4}}})
                    .value(product)
                    .contains("Tesla-T4-SHARED"));
    }

    void namesAnEvictionByTheNode()
    {
        const QJsonObject pod =
            readYaml("status: {phase: Failed, reason: Evicted, message: 'The node was low on disk.'}");
        const core::QueueEntry entry = Presence{{readYaml("kind: Job")}, {pod}}.entry();
        QCOMPARE(entry.reason.name(), "evicted");
        VERIFY_CONTAINS(entry.message, "low on disk");
    }

    void tellsAFullQuotaFromATooSmallOne()
    {
        const QString said = "exceeded quota: q, requested: limits.memory=%1,requests.cpu=500m, used: "
                             "limits.memory=1Gi,requests.cpu=1, limited: limits.memory=1500Mi,requests.cpu=1";
        QVERIFY(!exceedsWholeQuota(said.arg("1Gi")));
        QVERIFY(exceedsWholeQuota(said.arg("2G")));
    }

    void takesAKilledShellForALostLink()
    {
        const auto endingWith = [](const std::string &status) {
            const auto pipe = link::openProcessPipe(
                {"/bin/sh", "-c", "echo command terminated with exit code " + status + " >&2"});
            return link::startAgent(**pipe, {"k8s:lab", "/sortie", false}).error().code;
        };
        QCOMPARE(endingWith("137"), ErrorCode::Disconnected);
        QCOMPARE(endingWith("1"), ErrorCode::Failed);
    }

    void saysThatKubectlIsMissing()
    {
        const Scratch scratch;
        const Project project(scratch, "p", "k8s:lab");
        project.setScript({"true"});
        const QByteArray path = qgetenv("PATH");
        qputenv("PATH", scratch.path("nothing").toUtf8());
        const Outcome refused = project.run();
        qputenv("PATH", path);
        QVERIFY(refused.status > 0);
        VERIFY_CONTAINS(refused.err, "kubectl, which is not on the PATH");
        QVERIFY(newestJob().isEmpty());
    }
};

QTEST_GUILESS_MAIN(TestManifests)
#include "tst_manifests.moc"
