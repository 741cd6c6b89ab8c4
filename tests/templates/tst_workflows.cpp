#include "jobtestsupport.h"

#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

using namespace sortie::test;

/// The templates that go on after training, as a user runs them: each builds its environment from its
/// conda.yml, out of the packages and the model that packaging/setup.sh has cached.
class TestWorkflows : public QObject {
    Q_OBJECT

    static constexpr int trainingSeconds = 1200;

    Scratch m_scratch;

    [[nodiscard]] Outcome run(const QString &project, const QStringList &params = {}) const
    {
        QStringList words{"run", "--on", "local"};
        for (const QString &param : params)
            words << "--param" << param;
        return runSortie(words, m_scratch.path(project), trainingSeconds);
    }

    static Outcome post(const QString &body)
    {
        return runProgram("curl",
                          {"-sS", "--noproxy", "*", "--data-binary", body, "http://127.0.0.1:8000/predict"});
    }

    /// The number of red pixels in one third of the image.
    static int redPixelsIn(const QImage &image, int panel)
    {
        int count = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = image.width() * panel / 3; x < image.width() * (panel + 1) / 3; ++x)
                count += qRed(image.pixel(x, y)) > qBlue(image.pixel(x, y)) + 60;
        }
        return count;
    }

private slots:
    void initTestCase()
    {
        for (const char *part : {"text", "interpret", "huggingface"}) {
            if (!QFile::exists(depsPath(part) + "/.recipe"))
                QSKIP("The packages and the model are not cached. Run packaging/setup.sh test.");
        }
        const QList<std::pair<const char *, QString>> variables{{"PATH", depsPath("bin") + ":/usr/bin:/bin"},
                                                                {"HOME", m_scratch.path()},
                                                                {"CONDA_PKGS_DIRS", depsPath("mamba/pkgs")},
                                                                {"MAMBA_OFFLINE", "true"},
                                                                {"MAMBA_COMPILE_PYC", "false"},
                                                                {"HF_HOME", depsPath("huggingface")},
                                                                {"HF_HUB_OFFLINE", "1"},
                                                                {"OMP_NUM_THREADS", "1"}};
        for (const auto &[name, value] : variables)
            qputenv(name, value.toUtf8());
        for (const char *name : {"text", "ddp", "interpret"})
            VERIFY_STATUS(runSortie({"init", m_scratch.path(name), "--template", name}), 0);
    }

    void textModelIsTrainedTestedAndDeployed()
    {
        const Outcome trained = run("text", {"epochs=2"});
        VERIFY_STATUS(trained, 0);
        VERIFY_CONTAINS(trained.out, "Ran 4 tests");
        const QJsonArray accuracy = askAboutJob("metrics", newestJob()["id"].toString())["series"]
                                        .toObject()["val/accuracy"]
                                        .toArray();
        QCOMPARE(accuracy.size(), 2);
        const double last = accuracy.last()[1].toDouble();
        qInfo("Validation accuracy: %.3f", last);
        QVERIFY(last >= 0.75);
        VERIFY_CONTAINS(trained.out, QString("right about %1 of 40").arg(qRound(last * 40)));

        qputenv("HF_HOME", m_scratch.path("empty").toUtf8()); // The version holds all that it needs.
        VERIFY_STATUS(
            runSortie({"deploy", "text:1", "--on", "local"}, m_scratch.path("text"), trainingSeconds), 0);
        const auto stop = qScopeGuard([] { runSortie({"deploy", "stop", "text"}); });
        QCOMPARE(runSortie({"deploy", "show", "text", "--json"}).json()["state"].toString(), "healthy");
        QCOMPARE(post("A wonderful evening with lovely people.").json()[0]["name"].toString(), "positive");
        const QJsonDocument both =
            post(R"({"text": ["Awful, dirty and rude.", "I loved every minute."]})").json();
        QCOMPARE(both[0][0]["name"].toString(), "negative");
        QCOMPARE(both[1][0]["name"].toString(), "positive");
        VERIFY_CONTAINS(post(R"({"text": 1})").out, "Send {");
    }

    void textModelNamesAMissingColumn()
    {
        m_scratch.write("text/mine.csv", "\xEF\xBB\xBFreview,stars\nGood,5\n");
        const Outcome outcome = run("text", {"data=mine.csv", "text_column=review"});
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.out, "mine.csv has no column 'label', only ['review', 'stars']");
    }

    void checkpointOfAnEarlierJobIsInterpreted()
    {
        VERIFY_STATUS(run("ddp", {"epochs=4", "skip_export=true"}), 0);
        const QString trained = newestJob()["id"].toString();
        VERIFY_STATUS(run("interpret"), 2);
        const Outcome outcome = run("interpret", {"job=" + trained, "count=3"});
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.out.count("is taken for"), 3);

        VERIFY_STATUS(
            runSortie({"job", "fetch", newestJob()["id"].toString(), "--to", m_scratch.path("out")}), 0);
        const QFileInfoList files = QDir(m_scratch.path("out/heat-maps")).entryInfoList({"*.png"});
        QCOMPARE(files.size(), 3);
        for (const QFileInfo &file : files) {
            const QImage image(file.filePath());
            for (const int panel : {1, 2}) {
                const double share = redPixelsIn(image, panel) / (image.width() * image.height() / 3.0);
                QVERIFY2(share > 0.001 && share < 0.5,
                         qPrintable(file.fileName() + ' ' + QString::number(share)));
            }
        }
    }
};

QTEST_GUILESS_MAIN(TestWorkflows)
#include "tst_workflows.moc"
