#include "jobtestsupport.h"
#include "spec/params.h"
#include "starters/templates.h"
#include "support/paths.h"
#include "targets/targets.h"
#include "workflows/launch/launch.h"
#include "yolov5.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTest>

#include <csignal>

using namespace sortie;
using namespace sortie::test;

/// Each template's real trainer is killed in mid-run, and goes on in another folder from what it had saved.
class TestResume : public QObject {
    Q_OBJECT

    static constexpr int trainingTimeout = 900'000;

    Scratch m_scratch;
    const QByteArray m_path = qgetenv("PATH");

    /// With the Python on PATH, which saves building each template's own.
    static Result<QString> launch(const Project &project, const QStringList &params,
                                  const QString &checkpoint = {})
    {
        SORTIE_LET(loaded, spec::loadValidFile(project.path()));
        loaded.spec.environment = {};
        loaded.spec.test = {};
        const QString restored = "restored/" + QFileInfo(checkpoint).fileName();
        if (!checkpoint.isEmpty())
            loaded.spec.io.inputs.append({checkpoint, restored});
        SORTIE_LET(values, spec::resolveParams(loaded.spec.params, params));
        SORTIE_LET(plan, core::makePlan(loaded, values, {}));
        if (!checkpoint.isEmpty())
            plan.request.attempt = {.number = 2, .checkpoint = restored.toStdString()};
        SORTIE_LET(context, targets::openContext(nullptr));
        SORTIE_LET(job, core::startJob(*context, std::move(plan), "local", {}));
        return job.id;
    }

    static QByteArray logAtTheEnd(const QString &id)
    {
        runSortie({"job", "wait", id}, {}, trainingTimeout / 1000);
        return logOf(id);
    }

    /// The number in each match, once each.
    static QList<int> numbersIn(const QByteArray &log, const QString &pattern)
    {
        QList<int> numbers;
        for (const QRegularExpressionMatch &match :
             QRegularExpression(pattern).globalMatch(QString::fromUtf8(log))) {
            if (const int number = match.captured(1).toInt(); !numbers.contains(number))
                numbers.append(number);
        }
        return numbers;
    }

    /// What its fetch.sh would, from copies on this machine, with eight of the images.
    static bool provideYolov5(const Project &project)
    {
        const char *script =
            R"(mkdir -p fetched/settings fetched/datasets/coco128/{images,labels}/train2017; cd fetched
            cp -r "$3" yolov5
            cp "$1" .; cp /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf settings/Arial.ttf
            for kind in images labels; do
                find "$2/$kind" -type f | sort | head -8 | xargs cp -t datasets/coco128/$kind/train2017
            done)";
        return runProgram("bash",
                          {"-ec", script, "-", sharedData("weights/yolov5n.pt"), sharedData("coco128"),
                           yolov5Folder()},
                          project.path())
                   .status == 0;
    }

private slots:
    void attemptIsNamed()
    {
        const Project project(m_scratch, "names");
        project.setScript({"cd /; echo $SORTIE_ATTEMPT; cat \"${SORTIE_RESUME:-/dev/null}\""});
        QCOMPARE(project.run().out, "1\n");
        const Result<QString> second = launch(project, {}, m_scratch.write("last.pt", "weights\n"));
        VERIFY_OK(second);
        QCOMPARE(logAtTheEnd(*second), "2\nweights\n");
    }

    void epochsContinue_data()
    {
        QTest::addColumn<QString>("python");
        QTest::addColumn<QStringList>("params");
        QTest::addColumn<QString>("checkpoint");
        QTest::addColumn<QString>("result");
        QTest::addColumn<QString>("counter"); // Finds each epoch or step in the log.
        QTest::addColumn<int>("last");
        const QString weights = "runs/train/weights/";
        QTest::newRow("yolo") << "trainers" << QStringList{"epochs=3", "size=32", "batch=32"}
                              << weights + "last.pt" << weights + "best.pt" << R"((\d)/3 +0G)" << 3;
        QTest::newRow("yolov5") << "trainers" << QStringList{"epochs=3", "size=256"} << weights + "last.pt"
                                << weights + "best.pt" << R"((\d)/2 +0G)" << 2;
        QTest::newRow("maskrcnn") << "trainers" << QStringList{"steps=3", "size=64", "batch=1"}
                                  << "output/model.pth"
                                  << "output/model.pth" << R"(step (\d)/3)" << 3;
        QTest::newRow("detectron2") << "trainers" << QStringList{"steps=2", "size=64"}
                                    << "output/model_last.pth"
                                    << "output/model_final.pth" << R"(from iteration (\d))" << 1;
        QTest::newRow("ddp") << "trainers" << QStringList{"epochs=3", "skip_export=true"} << "output/last.pt"
                             << "output/last.pt" << R"(Epoch (\d)/3)" << 3;
        QTest::newRow("text") << "text" << QStringList{"epochs=2", "data=few.csv", "batch=2"}
                              << "output/model.safetensors"
                              << "output/model.safetensors" << R"(Epoch (\d)/2)" << 2;
    }
    void epochsContinue()
    {
        QFETCH(QString, python);
        QFETCH(QStringList, params);
        QFETCH(QString, checkpoint);
        QFETCH(QString, result);
        QFETCH(QString, counter);
        const QString name = QTest::currentDataTag();
        if (!QFile::exists(depsPath(python + "/bin/python")))
            QSKIP("The trainers are not installed.");
        qputenv("PATH", depsPath(python + "/bin:").toUtf8() + m_path);
        qputenv("HOME", m_scratch.path().toUtf8());
        qputenv("OMP_NUM_THREADS", "1");
        qputenv("HF_HOME", depsPath("huggingface").toUtf8());
        qputenv("HF_HUB_OFFLINE", "1");
        // Two projects, so that no path of the first attempt leads anywhere in the second.
        const Project first(m_scratch, name + "-1");
        const Project second(m_scratch, name + "-2");
        for (const Project *project : {&first, &second}) {
            VERIFY_OK(starters::createProject(project->path(), name));
            project->write("few.csv", "text,label\ngood,a\nfine,a\nnice,a\nbad,b\npoor,b\ngrim,b\n");
            if (name == "yolov5" && !provideYolov5(*project))
                QSKIP("This needs YOLOv5 and the test data.");
        }

        const Result<QString> lost = launch(first, params);
        VERIFY_OK(lost);
        QString folder;
        QTRY_VERIFY_WITH_TIMEOUT(!(folder = askAboutJob("show", *lost)["folder"].toString()).isEmpty(),
                                 timeout);
        const auto trainers = [] {
            return processesWith("python train") + processesWith("train.py --epochs");
        };
        const auto isOver = [&] {
            return QFile::exists(folder + '/' + checkpoint) ||
                   contentsOf(paths::data() + "/machine/jobs/" + *lost + "/status.json")
                       .contains("\"failed\"");
        };
        QVERIFY(QTest::qWaitFor(isOver, trainingTimeout));
        for (const int process : trainers())
            ::kill(process, SIGKILL);
        const QByteArray before = logAtTheEnd(*lost);
        VERIFY_STATUS(runSortie({"job", "fetch", *lost, "--to", m_scratch.path(name + "-saved")}), 0);
        const QString saved = m_scratch.path(name + "-saved/" + checkpoint);
        QVERIFY2(QFile::exists(saved), before);
        QVERIFY(QDir(folder).removeRecursively());

        const Result<QString> resumed = launch(second, params, saved);
        VERIFY_OK(resumed);
        const QByteArray after = logAtTheEnd(*resumed);
        QVERIFY2(askAboutJob("show", *resumed)["state"] == "succeeded", after.right(3000));
        const QList<int> counts = numbersIn(after, counter);
        QVERIFY2(!counts.isEmpty(), after.right(3000));
        QTEST(counts.last(), "last");
        const int start = name == "yolov5" || name == "detectron2" ? 0 : 1;
        QVERIFY2(counts.first() > start && counts.first() <= numbersIn(before, counter).value(0, start) + 2,
                 before + after);
        VERIFY_STATUS(runSortie({"job", "fetch", *resumed, "--to", second.path("fetched-outputs")}), 0);
        QVERIFY(QFile::exists(second.path("fetched-outputs/" + result)));
        QVERIFY2(!QFile::exists(folder), "It wrote to the first attempt's folder.");
    }
};

QTEST_GUILESS_MAIN(TestResume)
#include "tst_resume.moc"
