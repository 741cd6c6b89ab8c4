#include "accounts/notifications.h"
#include "project/drafts.h"
#include "project/recentprojects.h"
#include "runningapp.h"
#include "settings/appearance.h"
#include "storedhome.h"
#include "support/language.h"
#include "theme/apply.h"

#include <QListView>

using namespace sortie;
using namespace sortie::test;

namespace {

/// Where `now` lacks or alters something of `then`; empty if nowhere. An object may have gained fields.
QString firstLoss(const QJsonValue &then, const QJsonValue &now, const QString &path)
{
    if (then.isObject() && now.isObject()) {
        for (const QString &key : then.toObject().keys()) {
            if (const QString loss = firstLoss(then[key], now[key], path + '.' + key); !loss.isEmpty())
                return loss;
        }
        return {};
    }
    if (then.isArray() && now.isArray() && then.toArray().size() == now.toArray().size()) {
        for (qsizetype index = 0; index < then.toArray().size(); ++index) {
            const QString loss = firstLoss(then[index], now[index], QString("%1[%2]").arg(path).arg(index));
            if (!loss.isEmpty())
                return loss;
        }
        return {};
    }
    return then == now ? QString() : path + ": " + QJsonDocument(QJsonArray{then, now}).toJson();
}

} // namespace

/// Each folder `v*` holds what a version of Sortie stored, and what it printed about that. They never change.
/// `tst_formats --store FOLDER` makes one for a new format.
class TestFormats : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;
    QString m_stored;
    QString m_home;

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("stored");
        const QDir folder(sourcePath("tests/ui/formats"));
        QVERIFY(folder.exists("v1"));
        for (const QString &name : folder.entryList({"v*"}, QDir::Dirs))
            QTest::newRow(qPrintable(name)) << folder.filePath(name);
    }

    void init()
    {
        QFETCH_GLOBAL(QString, stored);
        m_scratch.emplace();
        m_stored = stored;
        m_home = qEnvironmentVariable("SORTIE_HOME");
        VERIFY_STATUS(runProgram("cp", {"-rT", stored + "/home", m_home}), 0);
    }

    void commandsAnswerAsTheyDid()
    {
        const QJsonArray answers = QJsonDocument::fromJson(contentsOf(m_stored + "/answers.json")).array();
        QVERIFY(answers.size() > 20);
        for (const QJsonValue asked : answers) {
            const QStringList words = asked["words"].toVariant().toStringList();
            Outcome outcome = runSortie(words, m_stored + "/project");
            VERIFY_STATUS(outcome, 0);
            const QByteArray out = outcome.out.replace(m_home.toUtf8(), "<home>");
            const QJsonValue answer = words.contains("--json") ? QJsonDocument::fromJson('[' + out + ']')[0]
                                                               : QString::fromUtf8(out);
            QCOMPARE(firstLoss(asked["answer"], answer, words.join(' ')), "");
        }
    }

    void versionsMatchTheirChecksums()
    {
        VERIFY_STATUS(runSortie({"model", "export", "line:production", "--to", m_scratch->path("a")}), 0);
        QVERIFY(!contentsOf(m_scratch->path("a/weights/best.pkl")).isEmpty());
        VERIFY_STATUS(runSortie({"model", "export", "base", "--to", m_scratch->path("b")}), 0);
        QCOMPARE(contentsOf(m_scratch->path("b/base.pt")), "weights from elsewhere");
    }

    void aVersionStillDeploysWithItsOwnCode()
    {
        VERIFY_STATUS(runSortie({"deploy", "line:production", "--on", "local"}), 0);
        const Outcome asked = runProgram(
            "curl", {"--silent", "--noproxy", "*", "--json", R"({"x": 3})", "http://127.0.0.1:8000/"});
        VERIFY_STATUS(runSortie({"deploy", "stop", "line"}), 0);
        QCOMPARE(asked.json()["y"].toDouble(), 5.9);
    }

    void settingsAndDraftsAreKept()
    {
        QCOMPARE(ui::savedThemeMode(), theme::Mode::Dark);
        QCOMPARE(savedLanguage(), "zh_CN");
        QCOMPARE(ui::recentProjects(), QStringList{storedSpecPath});
        QCOMPARE(ui::drafts::read(storedSpecPath).value_or(ui::drafts::Draft()).text, storedDraft);
        QCOMPARE(core::NotificationSettings::load().mail.port, 2525);
    }

    void theWindowShowsTheHistory()
    {
        const RunningApp app;
        app.click("page.jobs");
        // The failed job, the rented one, the sweep and the first.
        QTRY_COMPARE_WITH_TIMEOUT(app.await<QListView>("jobList")->model()->rowCount(), 4, timeout);
        AWAIT_CONTAINS(app.textOf("jobBanner"), "exit status 3");
    }
};

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    if (const QStringList words = QCoreApplication::arguments(); words.value(1) == "--store") {
        storeHome(words.value(2));
        return QFile::exists(words.value(2) + "/answers.json") ? 0 : 1;
    }
    TestFormats test;
    return QTest::qExec(&test, argc, argv);
}

#include "tst_formats.moc"
