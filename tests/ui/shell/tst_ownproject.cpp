#include "results/resultspage.h"
#include "runningapp.h"
#include "sshserver.h"
#include "store/localfiles.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCryptographicHash>
#include <QDirIterator>
#include <QListView>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTreeWidget>

using namespace sortie;
using namespace sortie::test;

/// A new user's own uv project, from an unprepared folder to its second model: the real window, sshd, uv and
/// Ultralytics.
class TestOwnProject : public QObject {
    Q_OBJECT

    static constexpr int trainingTimeout = 900'000;
    const QByteArray m_key = "rf_0123456789abcdefMOTH";

    void makeProject(const Scratch &scratch, const QString &folder) const
    {
        const QDir source(sourcePath("tests/ui/shell/moths"));
        for (const QString name : {"pyproject.toml", "train.py", "src/moths/__init__.py"})
            scratch.write(folder + name, contentsOf(source.filePath(name)));
        scratch.write(folder + ".gitignore", ".env\n.venv/\ndatasets/\nruns/\n");
        scratch.write(folder + ".env", "ROBOFLOW_API_KEY=" + m_key + "\nMOTH_REGION=alps\n");
        const QString dataset = folder + "datasets/Moths-1/";
        scratch.write(dataset + "data.yaml",
                      "train: ../train/images\nval: ../valid/images\ntest: ../test/images\n"
                      "nc: 4\nnames: [circle, square, triangle, star]\n");
        for (const auto &[split, count] : {std::pair<QString, int>{"train", 4}, {"valid", 2}, {"test", 1}}) {
            for (int number = 1; number <= count; ++number) {
                const QString name = split + QString::number(number);
                scratch.write(dataset + split + "/images/" + name + ".png",
                              contentsOf(sourcePath("resources/example/images/shapes-1.png")));
                scratch.write(dataset + split + "/labels/" + name + ".txt",
                              contentsOf(sourcePath("resources/example/labels/shapes-1.txt")));
            }
        }
        QCOMPARE(runProgram("git", {"init", "-q"}, scratch.path(folder)).status, 0);
    }

    /// The host has a Python and no uv. Both sides have a folder of wheels for an index.
    static void provideAndLockPackages(const Scratch &scratch, const QString &folder)
    {
        const QString python = depsPath("trainers/bin/python");
        const QString wheels = scratch.path("wheels");
        QCOMPARE(runProgram(python, {sourcePath("tests/ui/shell/pack_ultralytics.py"), wheels}).status, 0);
        scratch.write(folder + "uv.toml", "no-index = true\nfind-links = ['" + wheels.toUtf8() + "']\n");
        const Outcome locked =
            runProgram("env", {"-i", depsPath("bin/uv"), "lock", "--no-cache", "--python", python},
                       scratch.path(folder));
        QVERIFY2(locked.status == 0, locked.err.constData());
        QVERIFY(QDir().mkpath(scratch.path("box/home/bin")));
        QVERIFY(QFile::link(python, scratch.path("box/home/bin/python3.12")));
        scratch.write("box/home/.profile",
                      "export PATH=$HOME/bin:/usr/bin:/bin YOLO_OFFLINE=true OMP_NUM_THREADS=1\n");
        // Ultralytics would download a font for its plots.
        scratch.write("box/home/.config/Ultralytics/Arial.ttf",
                      contentsOf("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"));
    }

    static void addHost(const RunningApp &app, const SshServer &server)
    {
        app.click("addHost");
        app.type("hostAddress", server.address());
        app.type("hostName", "gpu-box");
        app.type("hostIdentity", server.keyFile());
        app.click("dialogAccept");
        AWAIT_CONTAINS(app.textOf("hostKeyDialog"), server.fingerprint());
        app.click("dialogAccept");
    }

    static void awaitJobAfter(const RunningApp &app, const QString &earlier)
    {
        const auto hasEnded = [&] {
            QTest::qWait(1000);
            const QJsonObject job = newestJob();
            return job["id"].toString() != earlier &&
                   (job["state"] == "succeeded" || job["state"] == "failed");
        };
        QVERIFY(QTest::qWaitFor(hasEnded, trainingTimeout));
        VERIFY_SHOWING(newestJob()["state"] == "succeeded", logOf(newestJob()["id"].toString()).constData());
        app.await("openResults");
    }

    [[nodiscard]] QStringList filesWithTheKey(const QString &folder) const
    {
        QStringList found;
        for (QDirIterator files(folder, QDir::Files | QDir::Hidden | QDir::NoSymLinks,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            if (contentsOf(files.next()).contains(m_key))
                found.append(files.filePath());
        }
        return found;
    }

private slots:
    void isSetUpLaunchedEditedAndLaunchedAgain()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        const Scratch scratch;
        SshServer server(scratch, "box", 2222);
        const QString folder = "home/moths/";
        makeProject(scratch, folder);
        provideAndLockPackages(scratch, folder);
        const QString keyDigest = QCryptographicHash::hash(m_key, QCryptographicHash::Sha256).toHex();

        const RunningApp app;
        dropFiles(app.window(), {scratch.path("home/moths")});
        auto *findings = app.await<QTreeWidget>("setUpFindings");
        QTRY_COMPARE_WITH_TIMEOUT(findings->findItems("datasets/Moths-1", Qt::MatchExactly).size(), 1,
                                  timeout);
        QCOMPARE(app.await<QComboBox>("setUpEnvironment")->currentText(), "pyproject.toml");
        findings->setCurrentItem(findings->findItems("workers", Qt::MatchExactly).value(0));
        QTest::keyClick(findings, Qt::Key_Space);
        screenshot(app.await("setUpDialog"), "own-set-up");
        app.click("dialogAccept");
        AWAIT_CONTAINS(app.await<QPlainTextEdit>("specText")->toPlainText(),
                       "environment: {pip: pyproject.toml}");
        screenshot(app.window(), "own-project");

        app.click("launch");
        addHost(app, server);
        screenshot(app.await("addDotenv")->window(), "own-dotenv");
        app.click("addDotenv");
        app.click("dialogAccept");
        awaitJobAfter(app, {});
        if (QTest::currentTestFailed())
            return;
        const QString first = newestJob()["id"].toString();
        VERIFY_CONTAINS(logOf(first), "The first edition in alps has the key " + keyDigest);

        scratch.write(folder + "src/moths/__init__.py", "EDITION = \"later\"\n");
        scratch.write(folder + "train.py",
                      contentsOf(scratch.path(folder + "train.py")).replace("batch=4", "batch=2"));
        app.click("launch");
        app.await<QSpinBox>("param.epochs")->setValue(2);
        app.type("param.lr", "0.005");
        app.type("param.seed", "7");
        app.await<QCheckBox>("param.cos_lr")->click();
        QCOMPARE(
            app.await<QPlainTextEdit>("launchCommand")->toPlainText(),
            "python train.py --data=datasets/Moths-1/data.yaml --model=yolo11n.yaml --epochs=2 --imgsz=64 --lr=0.005 --seed=7 --cos-lr");
        app.await("dialogAccept");
        QVERIFY(!app.await("launchDialog")->findChild<QWidget *>("sendAsData.datasets"));
        screenshot(app.await("launchDialog"), "own-review");
        app.click("dialogAccept");
        awaitJobAfter(app, first);
        if (QTest::currentTestFailed())
            return;
        const QString second = newestJob()["id"].toString();
        VERIFY_CONTAINS(logOf(second), "The later edition in alps has the key " + keyDigest);
        screenshot(app.window(), "own-job");

        app.click("openResults");
        const auto *results = app.await<ui::ResultsPage>("resultsPage");
        QTRY_VERIFY_WITH_TIMEOUT(results->weightsPath().contains(second) && !results->isBusy(), timeout);
        screenshot(app.window(), "own-results");
        VERIFY_CONTAINS(app.textOf("modelPaneA"), "moths · " + second + " · best.pt");
        QCOMPARE(app.await<QComboBox>("datasetSplit")->currentText(), "Validation");
        const QAbstractItemModel *images = app.await<QListView>("thumbnailStrip")->model();
        QCOMPARE(images->rowCount(), 2);
        QCOMPARE(images->index(0, 0).data(), "valid1.png");

        // "exp2" would mean that it saw the first job's folder.
        QVERIFY2(results->weightsPath().endsWith("/runs/detect/exp/weights/best.pt"),
                 qPrintable(results->weightsPath()));
        const QDir run(QDir::cleanPath(results->weightsPath() + "/../.."));
        for (const char *name :
             {"weights/last.pt", "results.csv", "results.png", "confusion_matrix.png", "val_batch0_pred.jpg"})
            QTRY_VERIFY2_WITH_TIMEOUT(run.exists(name), name, timeout);
        for (const char *line :
             {"\nepochs: 2\n", "\nlr0: 0.005\n", "\nseed: 7\n", "\ncos_lr: true\n", "\nbatch: 2\n"})
            VERIFY_CONTAINS(contentsOf(run.filePath("args.yaml")), line);

        QCOMPARE(filesWithTheKey(server.home()), QStringList());
        QCOMPARE(filesWithTheKey(jobs::jobFolder(second)), QStringList());
        QCOMPARE(filesWithTheKey(scratch.path(folder)), QStringList{scratch.path(folder + ".env")});
    }
};

QTEST_MAIN(TestOwnProject)
#include "tst_ownproject.moc"
