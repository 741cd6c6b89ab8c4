#include "results/resultspage.h"
#include "runningapp.h"

#include <QComboBox>
#include <QJsonObject>
#include <QListView>

using namespace sortie;
using namespace sortie::test;

/// The way from a finished job to its model in Results.
class TestJobResults : public QObject {
    Q_OBJECT

    static QByteArray example(const QString &name)
    {
        return contentsOf(sourcePath("resources/example/" + name));
    }

    static void awaitValidationImage(const RunningApp &app, const QString &id)
    {
        const auto *results = app.await<ui::ResultsPage>("resultsPage");
        QTRY_VERIFY_WITH_TIMEOUT(results->weightsPath().contains(id) && !results->isBusy(), timeout);
        VERIFY_CONTAINS(app.textOf("modelPaneA"), "moths · " + id + " · best.pt");
        QCOMPARE(app.await<QComboBox>("datasetSplit")->currentText(), "Validation");
        const QAbstractItemModel *images = app.await<QListView>("thumbnailStrip")->model();
        QCOMPARE(images->rowCount(), 1);
        QCOMPARE(images->index(0, 0).data(), "valid.png");
        QCOMPARE(std::ranges::count(results->shownMarks(), models::Mark::Kind::Correct, &models::Mark::kind),
                 3);
    }

private slots:
    void aJobOpensUnderItsNameOnItsValidationImagesAndStays()
    {
        const Scratch scratch;
        const Project project(scratch, "moths");
        for (const QString split : {"train", "valid"}) {
            scratch.write("export/" + split + "/images/" + split + ".png", example("images/shapes-1.png"));
            scratch.write("export/" + split + "/labels/" + split + ".txt", example("labels/shapes-1.txt"));
        }
        scratch.write(
            "export/data.yaml",
            "train: ../train/images\nval: ../valid/images\nnames: [circle, square, triangle, star]");
        project.write("tiny.bin", example("shapes-tiny.pt"));
        project.setScript({"mkdir -p exp/weights; cp tiny.bin exp/weights/best.pt",
                           "cp data/train/images/train.png exp/train_batch0.png"},
                          "io: {inputs: [{from: '" + scratch.path("export").toUtf8() +
                              "', to: data}], outputs: [{from: exp}]}");

        std::optional<RunningApp> app(std::in_place);
        app->launch(project.path(), "local");
        app->click("openResults");
        const QString first = newestJob()["id"].toString();
        awaitValidationImage(*app, first);
        screenshot(app->window(), "job-in-results");

        app->launch(project.path(), "local");
        QTRY_VERIFY_WITH_TIMEOUT(newestJob()["id"] != first && newestJob()["state"] == "succeeded", timeout);
        const QString second = newestJob()["id"].toString();
        app->await("jobVersion");
        app->click("page.results");
        awaitValidationImage(*app, first);

        app->click("page.jobs");
        app->click("openResults");
        awaitValidationImage(*app, second);
        app.emplace();
        app->click("page.results");
        awaitValidationImage(*app, second);
    }
};

QTEST_MAIN(TestJobResults)
#include "tst_jobresults.moc"
