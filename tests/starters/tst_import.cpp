#include "samplejobs.h"
#include "spec/load.h"
#include "starters/import.h"
#include "starters/shellwords.h"
#include "support/quoting.h"
#include "testsupport.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QRandomGenerator>
#include <QStringEncoder>
#include <QTest>

using namespace sortie;
using namespace sortie::starters;
using test::gradientCommand;
using test::kubernetesJob;
using test::skyTask;

/// An import, read back as a spec.
struct Converted : spec::JobSpec {
    QString yaml;
    QString notes;
    bool isValid = false;

    explicit Converted(const Result<Imported> &imported)
    {
        yaml = imported.valueOr({}).spec;
        notes = imported ? imported->notes.join('\n')
                         : QString::fromStdString(imported.error().message.english());
        const spec::LoadedSpec loaded = spec::loadText(yaml);
        static_cast<spec::JobSpec &>(*this) = loaded.spec;
        isValid = imported && !loaded.hasErrors();
    }
    explicit Converted(const QString &text) : Converted(importText(text)) {}
};

class TestImport : public QObject {
    Q_OBJECT

private slots:
    void skyPilotPipelinesKeepTheirMeaning()
    {
        const Converted task("setup: a || b\nrun: python train.py | tee log\n");
        QCOMPARE(task.setup.script, QStringList{"a || b"});
        QCOMPARE(task.run.script, (QStringList{"set +o pipefail", "python train.py | tee log"}));
        VERIFY_CONTAINS(task.notes, "set +o pipefail");
    }

    void convertsSkyPilot()
    {
        const Converted task(skyTask);
        QVERIFY2(task.isValid, qPrintable(task.notes));
        QCOMPARE(task.project.name, "tuner");
        QCOMPARE(task.run.script.join('\n').trimmed(),
                 "cd src\npython train.py --rank $SKYPILOT_NODE_RANK \\\n  --note \"a: b # c\"");
        QCOMPARE(task.setup.script, QStringList{"pip install -r requirements.txt"});
        QCOMPARE(task.env.value(0).value, "010");
        QCOMPARE(task.secrets, (QStringList{"HF_TOKEN", "USER_NAME"}));
        QCOMPARE(task.environment.image, "repo/image:1.0");
        QCOMPARE(task.distributed.nodes, 2);
        const spec::Resources &wanted = task.resources;
        QCOMPARE(wanted.clouds + wanted.regions + wanted.accelerators.names,
                 (QStringList{"aws", "us-west-2", "A100-80GB"}));
        QVERIFY(wanted.accelerators.count == 4 && wanted.vcpus == 8 && wanted.memoryGb == 32 && wanted.spot);
        QCOMPARE(task.io.inputs.size(), 1);
        QCOMPARE(task.io.inputs[0].from + ' ' + task.io.inputs[0].to, "s3://corpus/text data");
        for (const char *lost :
             {"resources.disk_tier", "id_rsa", "gs://elsewhere", "SKYPILOT_NODE_RANK", "not mounted"})
            VERIFY_CONTAINS(task.notes, lost);
    }

    void readsEachFormOfAccelerators_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::newRow("accelerators: t4") << "T4 1";
        QTest::newRow("accelerators: {V100: 4}") << "V100 4";
        QTest::newRow("accelerators: ['L4:2', 'A10G:4']") << "L4,A10G 2";
        QTest::newRow("accelerators: {'L4:8', 'H100:8'}") << "L4,H100 8";
        QTest::newRow("accelerators: 'T4:0.5'") << "T4 1";
        QTest::newRow("any_of: [{accelerators: T4}, {accelerators: L4}]") << "T4,L4 1";
    }
    void readsEachFormOfAccelerators()
    {
        const auto gpus =
            Converted(QString("run: x\nresources: {%1}").arg(QTest::currentDataTag())).resources.accelerators;
        QTEST(gpus.names.join(',') + ' ' + QString::number(gpus.count), "expected");
    }

    void convertsKubernetes()
    {
        const Converted fit(kubernetesJob);
        QVERIFY2(fit.isValid, qPrintable(fit.notes));
        QCOMPARE(fit.run.script,
                 QStringList{"python train.py --title 'it'\\''s $HOME; ok' --out=\"${OUT}\"/a"});
        QCOMPARE(fit.environment.image, "repo/trainer");
        QCOMPARE(fit.secrets, (QStringList{"BUCKET_KEY", "DB_PASSWORD"}));
        QVERIFY(fit.job.retries == 2 && fit.job.maxHours == 1.5);
        QVERIFY(fit.resources.vcpus == 1.5 && fit.resources.memoryGb == 64);
        QVERIFY(fit.resources.accelerators.count == 2 && fit.resources.accelerators.vramGb == 20);
        QCOMPARE(fit.resources.accelerators.names, QStringList{"A100-80GB"});

        const QJsonValue pod = fit.kubernetes.pod;
        QCOMPARE(fit.kubernetes.pod.keys(), (QStringList{"affinity", "containers", "volumes"}));
        QCOMPARE(pod["containers"][0].toObject().keys(), (QStringList{"envFrom", "name", "volumeMounts"}));
        QCOMPARE(pod["containers"][1]["image"], "proxy");
        VERIFY_CONTAINS(fit.yaml, "\"20000\""); // The cluster refuses a number there.
        VERIFY_CONTAINS(fit.notes, "metadata.namespace");
        VERIFY_CONTAINS(fit.notes, "Service board");
    }

    void unwrapsAShellCommand()
    {
        const Converted pod(
            "kind: Pod\napiVersion: v1\nspec: {containers: [{command: [/bin/bash, -c], args: ['a && b']}]}");
        QCOMPARE(pod.run.script, QStringList{"a && b"});
    }

    void convertsAGradientCommand()
    {
        const Converted masks(gradientCommand);
        QVERIFY2(masks.isValid, qPrintable(masks.notes));
        QCOMPARE(masks.project.url, "https://example.com/masks.git");
        QCOMPARE(masks.run.script, QStringList{"python train.py --title \"a b\""});
        QCOMPARE(masks.resources.accelerators.names, QStringList{"V100"});
        QVERIFY(masks.resources.accelerators.count == 4 && masks.resources.spot);
        QCOMPARE(masks.distributed.nodes, 4);
        QCOMPARE(masks.distributed.roles.value(1).script, QStringList{"python serve.py"});
        QCOMPARE(masks.env.value(0).value, "5");
        QCOMPARE(masks.io.inputs.size(), 2);
        QVERIFY(masks.io.inputs[0].extract && !masks.io.inputs[1].extract);
        QCOMPARE(masks.io.inputs[1].to, "data/b");
        VERIFY_CONTAINS(masks.notes, "projectId");
    }

    void convertsAGradientConfig()
    {
        const Converted job(
            "command: python a.py\ncontainer: img\nmachine-type: A100-80Gx8\nmodelPath: /artifacts\ntags: [x]\n");
        QVERIFY2(job.isValid, qPrintable(job.notes));
        QCOMPARE(job.resources.accelerators.names, QStringList{"A100-80GB"});
        QCOMPARE(job.resources.accelerators.count, 8);
        QCOMPARE(job.io.outputs.value(0).from, "artifacts/**");
        VERIFY_CONTAINS(job.notes, "tags");
    }

    void neverCopiesASecret()
    {
        for (const QString &text : {skyTask, kubernetesJob, gradientCommand}) {
            const Converted converted(text);
            QVERIFY2(!(converted.yaml + converted.notes).contains("hunter2"), qPrintable(converted.yaml));
        }
    }

    void readsFilesAsPeopleSaveThem()
    {
        const test::Scratch scratch;
        for (const QString &text : {skyTask, kubernetesJob, gradientCommand}) {
            const QString windows = QString(text).replace("\n", "\r\n");
            const QByteArray utf16 =
                QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(windows);
            for (const QByteArray &bytes : {utf16, QByteArray("\xef\xbb\xbf" + windows.toUtf8())})
                QCOMPARE(Converted(importFile(scratch.write("job", bytes))).yaml, Converted(text).yaml);
        }
    }

    void readsTextCopiedWithItsCodeFence()
    {
        QCOMPARE(Converted("```yaml\n" + skyTask + "```\n").yaml, Converted(skyTask).yaml);
    }

    void namesWhatIsWrong_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        QString bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
        for (int level = 1; level < 9; ++level)
            bomb += QString("a%1: &a%1 [%2x]\n").arg(level).arg(QString("*a%1, ").arg(level - 1).repeated(9));
        QTest::newRow("empty") << "" << "does not describe a job";
        QTest::newRow("conda") << "name: a\ndependencies: [python]" << "conda environment";
        QTest::newRow("deployment") << "apiVersion: apps/v1\nkind: Deployment" << "Deployment, not a Job";
        QTest::newRow("syntax") << "name: a\n---\nrun: x\n  y: z" << "Line 4";
        QTest::newRow("open quote") << "gradient experiments run singlenode --command \"a" << "closing \"";
        QTest::newRow("aliases") << bomb << "100,000";
        QTest::newRow("deep") << "run: " + QString(5000, '[') << "64";
        QTest::newRow("long") << "run: " + QString(1 << 20, 'x') << "1 MB";
    }
    void namesWhatIsWrong()
    {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        QVERIFY(!importText(text));
        VERIFY_CONTAINS(Converted(text).notes, cause);
    }

    void reportsMisspeltKeysAndValues()
    {
        const Converted task("run: x\nresorces: {cpus: 2}\nresources: {memory: lots}");
        QVERIFY(task.isValid);
        VERIFY_CONTAINS(task.notes, "resorces");
        VERIFY_CONTAINS(task.notes, "memory is \"lots\"");
    }

    void quotedWordsSplitBackIntoThemselves()
    {
        const QString alphabet = "a '\"\\$#;<>\n“é-";
        QRandomGenerator dice(7);
        for (int round = 0; round < 500; ++round) {
            QStringList words(dice.bounded(1, 4));
            QStringList quoted;
            for (QString &word : words) {
                for (int length = dice.bounded(6); length > 0; --length)
                    word += alphabet.at(dice.bounded(alphabet.size()));
                quoted.append(readableShellWord(word));
            }
            QCOMPARE(splitCommand(quoted.join(' ')).valueOr({}), words);
        }
    }

    void mangledFilesGiveASpecOrAReason()
    {
        const QStringList pieces{"", "\n", ":", "- ", "[]", "{}", "\\", "\"", "null", "  ", "-1"};
        QRandomGenerator dice(11);
        for (int round = 0; round < 900; ++round) {
            QString text = QStringList{skyTask, kubernetesJob, gradientCommand}.at(round % 3);
            for (int edits = dice.bounded(1, 4); edits > 0; --edits)
                text.replace(dice.bounded(text.size()), dice.bounded(12),
                             pieces.at(dice.bounded(pieces.size())));
            const Converted converted(text);
            const bool explains = converted.yaml.isEmpty() ? !converted.notes.isEmpty()
                                                           : converted.notes.contains("needs mending");
            QVERIFY2(converted.isValid || explains, qPrintable(text));
        }
    }

    void commandPrintsTheSpecAndItsNotesApart()
    {
        const test::Scratch scratch;
        const test::Outcome outcome =
            test::runSortie({"import", scratch.write("task.yaml", skyTask.toUtf8())});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(QString(outcome.out), Converted(skyTask).yaml);
        VERIFY_CONTAINS(outcome.err, "disk_tier");
        QCOMPARE(test::runSortie({"import", scratch.path("missing.yaml")}).status, 2);
        QCOMPARE(test::runSortie({"import", scratch.write("notes.txt", "hello")}).status, 2);
    }

    void convertsRealFiles()
    {
        const QString folder = test::sharedData("specs");
        if (folder.isEmpty())
            QSKIP("The shared data is absent");
        int count = 0;
        for (QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();
             ++count) {
            const Converted converted(importFile(files.next()));
            QVERIFY2(converted.isValid != files.filePath().contains("/conda/"),
                     qPrintable(files.filePath() + converted.notes));
            QVERIFY(!converted.yaml.contains("id_rsa"));
        }
        QVERIFY(count >= 8);
    }
};

QTEST_GUILESS_MAIN(TestImport)
#include "tst_import.moc"
