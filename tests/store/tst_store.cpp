#include "store/database.h"
#include "store/store.h"
#include "support/text.h"
#include "testsupport.h"

#include <QTest>

using namespace sortie;
using namespace sortie::store;
using protocol::JobState;

class TestStore : public QObject {
    Q_OBJECT

private slots:
    void jobsAreFoundByTheStartOfTheirId()
    {
        const test::Scratch scratch;
        const Store store = *Store::open();
        VERIFY_OK(store.addJob({"abc1", "local", "/it's", 1.5, {.name = "é"}}));
        VERIFY_OK(store.addJob({"abd2", "local", {}, 2.5}));
        QCOMPARE(Store::open()->jobs()->first().id, "abd2");
        QCOMPARE(store.job("abc")->name(), "é");
        VERIFY_CONTAINS(messageOf(store.job("ab").error()), "Several");
        for (const char *id : {"", "%", "x"})
            QVERIFY(!store.job(id));
    }

    void partsOfTheHistoryAreNewestFirst()
    {
        const test::Scratch scratch;
        const Store store = *Store::open();
        const auto ids = [](const Result<QList<Job>> &jobs) {
            QString all;
            for (const Job &job : *jobs)
                all += job.id;
            return all;
        };
        for (double time = 0; const char *id : {"a", "b", "c", "d"})
            VERIFY_OK(store.addJob({id, "local", {}, ++time}));
        VERIFY_OK(store.markJournalCopied("c"));
        QCOMPARE(ids(store.latestJobs(2)), "dc");
        QCOMPARE(ids(store.openJobs()), "dba");
    }

    void slowClientCannotReviveAJob()
    {
        const test::Scratch scratch;
        const Store store = *Store::open();
        VERIFY_OK(store.addJob({"a"}));
        VERIFY_OK(store.saveStatus("a", {.state = JobState::Succeeded}));
        VERIFY_OK(store.saveStatus("a", {.state = JobState::Running}));
        QCOMPARE(store.job("a")->status.state, JobState::Succeeded);
    }

    void migrationsApplyWholeOrNotAtAll()
    {
        const test::Scratch scratch;
        const QString file = scratch.path("db");
        const QString first = "CREATE TABLE t (a); INSERT INTO t VALUES (1)";
        QVERIFY(Database::open(file, {first}));
        QVERIFY(!Database::open(file, {first, "DELETE FROM t; nonsense"}));
        QCOMPARE(*(*Database::open(file, {first, "INSERT INTO t VALUES (2)"}))->query("SELECT sum(a) FROM t"),
                 QList<QStringList>{{"3"}});
        VERIFY_CONTAINS(messageOf(Database::open(file, {first}).error()),
                        "format version 2, from a newer Sortie");
    }

    void onlyItsOwnerCanReadTheStore()
    {
        const test::Scratch scratch;
        const QString file = scratch.path("sortie-home/data/sortie.db");
        const QStringList files{file, file + "-wal", file + "-shm"};
        for (int round = 0; round < 2; ++round) {
            const Store store = *Store::open();
            VERIFY_OK(store.addJob({QString::number(round)}));
            QCOMPARE(test::runProgram("stat", QStringList{"-c", "%a"} + files).out, "600\n600\n600\n");
            // As an earlier version left them.
            test::runProgram("chmod", QStringList{"644"} + files);
        }
    }

    void damagedStoreIsNamedAndLeftAlone()
    {
        const test::Scratch scratch;
        const QString file = scratch.write("sortie-home/data/sortie.db", QByteArray(5000, 'x'));
        VERIFY_CONTAINS(messageOf(Store::open().error()), "move it away");
        QCOMPARE(test::contentsOf(file), QByteArray(5000, 'x'));
    }
};

QTEST_GUILESS_MAIN(TestStore)
#include "tst_store.moc"
