#include "charts/curvesview.h"
#include "log/logview.h"
#include "results/resultspage.h"
#include "runningapp.h"
#include "sshserver.h"
#include "support/paths.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QPainter>
#include <QTabWidget>

using namespace sortie;
using namespace sortie::test;

/// From a project folder to boxes on a new image: the real window, sshd, Ultralytics and LibTorch.
class TestMainJob : public QObject {
    Q_OBJECT

    static constexpr int trainingTimeout = 1'200'000;
    static constexpr QRectF circle{22, 30, 44, 44};
    static constexpr QRectF square{78, 70, 36, 36};

    static QString drawNewImage(const QString &path)
    {
        QImage image(512, 512, QImage::Format_RGB32);
        image.fill(QColor(232, 228, 218));
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(4, 4);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(214, 64, 70));
        painter.drawEllipse(circle);
        painter.setBrush(QColor(48, 104, 200));
        painter.drawRect(square);
        image.save(path);
        return path;
    }

    static bool finds(const models::Marks &marks, const QString &name, const QRectF &shape)
    {
        const QRectF truth(shape.topLeft() * 4, shape.size() * 4);
        const auto area = [](const QRectF &box) { return box.width() * box.height(); };
        return std::ranges::any_of(marks, [&](const models::Mark &mark) {
            return mark.name == name && area(mark.rect() & truth) > 0.7 * area(mark.rect() | truth);
        });
    }

    static void addHostAndLaunch(const RunningApp &app, const SshServer &server)
    {
        app.click("launch");
        app.click("addHost");
        app.type("hostAddress", server.address());
        app.type("hostName", "gpu-box");
        app.type("hostIdentity", server.keyFile());
        screenshot(app.await("hostDialog"), "add-host");
        app.click("dialogAccept");
        AWAIT_CONTAINS(app.textOf("hostKeyDialog"), server.fingerprint());
        screenshot(app.await("hostKeyDialog"), "host-key");
        app.click("dialogAccept");

        AWAIT_CONTAINS(app.textOf("launchEnvironment"), "first downloads the packages in conda.yml");
        VERIFY_CONTAINS(app.textOf("uploadSummary"), "files");
        screenshot(app.await("launchDialog"), "launch");
        app.click("dialogAccept");
    }

private slots:
    void trainsOverSshAndFindsShapes()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        if (!QFile::exists(depsPath("example/.recipe")))
            QSKIP("The example's packages are not cached. Run packaging/setup.sh test.");
        const Scratch scratch;
        SshServer server(scratch, "box", 2222);
        // The host has no conda tool, so Sortie must send one. Its packages come from the cache.
        scratch.write(
            "box/home/.profile",
            "export PATH=/usr/bin:/bin MAMBA_COMPILE_PYC=false MAMBA_OFFLINE=true CONDA_PKGS_DIRS='" +
                depsPath("mamba/pkgs").toUtf8() + "'");
        VERIFY_OK(paths::unpackResources(":/templates/yolo", scratch.path("home/shapes")));
        const QString loss = "train/box_loss";

        std::optional<RunningApp> app(std::in_place);
        screenshot(app->window(), "welcome");
        dropFiles(app->window(), {scratch.path("home/shapes")});
        screenshot(app->window(), "project");
        addHostAndLaunch(*app, server);
        QTRY_VERIFY_WITH_TIMEOUT(app->await<ui::LogView>("jobLog")->lineCount() > 0, trainingTimeout);
        screenshot(app->window(), "environment");
        auto *curves = child<ui::CurvesView>(app->window(), "jobCurves");
        QTRY_VERIFY_WITH_TIMEOUT(curves->pointCount(loss) >= 2 || newestJob()["state"] == "failed",
                                 trainingTimeout);
        const QString id = newestJob()["id"].toString();
        QVERIFY2(newestJob()["state"] == "running", logOf(id).constData());

        server.stop();
        AWAIT_CONTAINS(app->textOf("jobBanner"), "The job goes on");
        screenshot(app->window(), "offline");
        app.reset();
        server.start();
        app.emplace();
        app->click("page.jobs");
        curves = app->await<ui::CurvesView>("jobCurves");
        QTRY_VERIFY_WITH_TIMEOUT(curves->pointCount(loss) >= 12, trainingTimeout);
        screenshot(app->window(), "training");
        app->await("openResults", trainingTimeout);

        const QJsonArray points = askAboutJob("metrics", id).value("series")[loss].toArray();
        QCOMPARE(points.size(), 15);
        QTRY_COMPARE_WITH_TIMEOUT(curves->pointCount(loss), 15, timeout);
        QVERIFY(points.last()[1].toDouble() < points.first()[1].toDouble() / 2);
        QVERIFY(logOf(id) == contentsOf(server.home() + "/.sortie/jobs/" + id + "/output.log"));
        screenshot(app->window(), "finished");
        app->await<QTabWidget>("jobTabs")->setCurrentIndex(1);
        AWAIT_CONTAINS(app->await<ui::LogView>("jobLog")->visibleText(), "epochs completed");
        screenshot(app->window(), "log");

        app->click("openResults");
        auto *results = app->window()->findChild<ui::ResultsPage *>();
        QTRY_VERIFY_WITH_TIMEOUT(results->weightsPath().endsWith("best.pt") && !results->isBusy(), timeout);
        screenshot(app->window(), "results");
        dropFiles(results, {drawNewImage(scratch.path("new.png"))});
        QTRY_VERIFY_WITH_TIMEOUT(finds(results->shownMarks(), "circle", circle) &&
                                     finds(results->shownMarks(), "square", square),
                                 timeout);
        screenshot(app->window(), "new-image");
        app->click("page.offers");
        QTest::qWait(qEnvironmentVariableIsSet("SORTIE_SCREENSHOTS") ? 2000 : 0);
        screenshot(app->window(), "offers");
    }
};

QTEST_MAIN(TestMainJob)
#include "tst_mainjob.moc"
