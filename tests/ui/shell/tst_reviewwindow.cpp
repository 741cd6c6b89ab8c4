#include "runningapp.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTreeWidget>

using namespace sortie;
using namespace sortie::test;

/// The review before a launch, on a computer with no keychain.
class TestReviewWindow : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;
    std::optional<RunningApp> m_app;

    [[nodiscard]] QString textIn(const QString &name) const
    {
        return m_app->await<QPlainTextEdit>(name)->toPlainText();
    }

    [[nodiscard]] QString uploadRows() const
    {
        QString rows;
        for (QTreeWidgetItemIterator row(m_app->await<QTreeWidget>("uploadTree")); *row; ++row)
            rows += (*row)->text(0) + '|' + (*row)->text(1) + '\n';
        return rows;
    }

private slots:
    void init()
    {
        m_scratch.emplace();
        m_app.emplace();
    }

    void cleanup() { m_app.reset(); }

    void dotenvCommandAndChangesAreReviewed()
    {
        const Project project(*m_scratch, "birds");
        project.write(".gitignore", ".env\ndata/\nid_rsa\n");
        project.write(".env", "export WANDB_API_KEY=\"tok-3f9a7c\"\nWANDB_PROJECT=birds # the team's\n");
        project.write("id_rsa", "x");
        project.write("data/a.jpg", QByteArray(3'000'000, 'x'));
        project.write("train.sh", "echo ${#WANDB_API_KEY} $WANDB_PROJECT \"$@\"\n");
        project.setScript({"sh train.sh --name ${{ params.name }}"},
                          "params: {name: first}\nio: {inputs: [{from: data}]}");
        dropFiles(m_app->window(), {project.path()});
        m_app->click("launch");
        m_app->await("dialogAccept");
        VERIFY_CONTAINS(m_app->textOf("uploadSummary"), "4 files, 2.9 MB");
        VERIFY_CONTAINS(uploadRows(),
                        "Credentials, kept on this computer|\n.env|not sent\nid_rsa|not sent\n");
        QVERIFY(!m_app->await("launchDialog")->findChild<QWidget *>("sendAsData.id_rsa"));
        m_app->type("param.name", "my run");
        QCOMPARE(textIn("launchCommand"), "sh train.sh --name 'my run'");
        screenshot(m_app->await("launchDialog"), "review-dotenv");

        m_app->click("addDotenv");
        m_app->await("dialogAccept");
        const QByteArray spec = contentsOf(project.path("sortie.yml"));
        VERIFY_CONTAINS(spec, "WANDB_PROJECT: birds");
        QVERIFY(!spec.contains("tok-3f9a7c"));
        m_app->type("param.name", "previewed");
        m_app->click("previewRequest");
        AWAIT_CONTAINS(textIn("previewText"), "Command\n  sh train.sh --name previewed\n");
        VERIFY_CONTAINS(textIn("previewText"), "Secrets\n  WANDB_API_KEY\n");
        screenshot(m_app->await("previewDialog"), "review-preview");
        QTest::keyClick(m_app->await("previewAsJson"), Qt::Key_Space);
        VERIFY_CONTAINS(textIn("previewText"), "\"target\": \"local\"");
        QVERIFY(!textIn("previewText").contains("tok-3f9a7c"));
        m_app->click("dialogCancel");
        m_app->click("dialogAccept");
        QTRY_COMPARE_WITH_TIMEOUT(logOf(newestJob()["id"].toString()), "10 birds --name previewed\n",
                                  timeout);
        m_app->await("runAgain");

        project.write("train.sh", "echo ${#WANDB_API_KEY}\n");
        project.write(".env", "WANDB_API_KEY=tok-3f9a7c-new\n");
        m_app->click("page.folder");
        m_app->click("launch");
        m_app->await("dialogAccept");
        AWAIT_CONTAINS(uploadRows(), "Changed since the last launch|1 file\ntrain.sh|edited\n");
        QVERIFY(!child(m_app->await("launchDialog"), "addDotenv")->isVisible());
        screenshot(m_app->await("launchDialog"), "review-changes");
        m_app->click("dialogAccept");
        QTRY_COMPARE_WITH_TIMEOUT(logOf(newestJob()["id"].toString()), "14\n", timeout);

        m_app->await("runAgain");
        m_app->choose("repeatJob");
        AWAIT_CONTAINS(m_app->textOf("pageBanner"), "stay on this computer: .env, id_rsa");
        m_app->await("runAgain");
    }

    void ignoredFolderAroundAnInputIsNotCalledLeftOut()
    {
        const Project project(*m_scratch, "nested");
        project.write(".gitignore", "datasets/\n");
        for (const QString name : {"birds", "cats", "dogs"})
            project.write("datasets/" + name + "/a.jpg", "x");
        project.setScript({"true"}, "io: {inputs: [{from: datasets/birds, to: datasets/birds}]}");
        dropFiles(m_app->window(), {project.path()});
        m_app->click("launch");
        m_app->await("dialogAccept");
        VERIFY_CONTAINS(uploadRows(), "Left out by ignore rules|\ndatasets/cats|\ndatasets/dogs|\nData");
    }

    void unreadParameterIsMarkedAndAskedAbout()
    {
        const Project project(*m_scratch, "unread");
        project.setScript({"echo done"},
                          "params: {lr: 0.01}\nsetup: {script: [echo a, echo b, echo c, echo d]}");
        dropFiles(m_app->window(), {project.path()});
        AWAIT_CONTAINS(m_app->textOf({}), "1 warning");
        m_app->click("launch");
        AWAIT_CONTAINS(m_app->textOf("launchWarnings"), "Nothing reads the parameter \"lr\"");
        screenshot(m_app->await("launchDialog"), "review-unread");
        m_app->confirming([this] { m_app->click("dialogAccept"); });
        m_app->await("runAgain");

        m_app->click("page.folder");
        project.write("train.py", "lr = os.environ['SORTIE_PARAM_lr']\n");
        AWAIT_CONTAINS(m_app->textOf({}), "No problems");
    }
};

QTEST_MAIN(TestReviewWindow)
#include "tst_reviewwindow.moc"
