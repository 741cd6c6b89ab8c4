#include "store/changefeed.h"
#include "store/table.h"
#include "store/tables.h"
#include "support/text.h"
#include "testsupport.h"

#include <QTest>

using namespace sortie;
using namespace sortie::store;
using protocol::JobState;

struct Note {
    QString text;

    static constexpr auto recordKind = "note";
    [[nodiscard]] QJsonObject toJson() const { return {{"text", text}}; }
    static std::optional<Note> fromJson(const QJsonObject &json)
    {
        return json["text"].isString() ? std::optional(Note{json["text"].toString()}) : std::nullopt;
    }
};

template <typename T>
constexpr bool hasFallback = requires(T result) { result.valueOr(0); };
static_assert(hasFallback<Result<int>> && !hasFallback<Read<int>>);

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
        VERIFY_CONTAINS(store.job("ab").error().message, "Several");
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

    void tablesKeepTheirOrderAndTellOfRealChanges()
    {
        const test::Scratch scratch;
        const Table<Note> notes(*Store::open());
        ChangeFeed feed = *ChangeFeed::open();
        const auto extend = [](Note &note) { note.text += '!'; };
        VERIFY_OK(notes.put("b", {"first"}));
        QVERIFY(!notes.update("a", extend)->has_value());
        QCOMPARE(notes.update("a", extend, Note{"second"})->value().text, "second!");
        VERIFY_OK(notes.update("b", extend));
        QCOMPARE(notes.all()->first().text, "first!");
        QCOMPARE(feed.next()->records.size(), 2);

        VERIFY_OK(notes.put("b", {"first!"}));
        VERIFY_OK(notes.remove("a"));
        const Changes changes = *feed.next();
        QVERIFY(changes.records.isEmpty() && !changes.hasHostChanges);
        QCOMPARE(changes.removedRecords.value(0).id, "a");
        QVERIFY(!notes.find("a")->has_value());
        VERIFY_OK(Store::open()->saveHost({"box", "box"}));
        QVERIFY(feed.next()->hasHostChanges);
    }

    void damagedRecordIsNeitherAbsentNorOverwritten()
    {
        const test::Scratch scratch;
        const Table<Note> notes(*Store::open());
        const auto database = *openDatabase();
        VERIFY_OK(notes.put("sound", {"yes"}));
        for (const QString body : {"", "{}", "[1]", "{\"text\": \"cut", "{\"text\": 1}"}) {
            VERIFY_OK(database->query("REPLACE INTO records VALUES ('note', 'bad', ?)", {body}));
            QVERIFY(isFailure(notes.find("bad").error()));
            VERIFY_CONTAINS(notes.all().error().message, "note record \"bad\" is damaged. Restore");
            QVERIFY(!notes.update("bad", [](Note &) {}, Note()));
            QCOMPARE(database->query("SELECT body FROM records WHERE id = 'bad'")->first().first(), body);
            Damage damage;
            QCOMPARE(notes.all(&damage)->size(), 1);
            QCOMPARE(damage.size(), 1);
        }
    }

    void damagedJobHidesNoOther()
    {
        const test::Scratch scratch;
        const Store store = *Store::open();
        for (const char *id : {"a", "a.1"})
            VERIFY_OK(store.addJob({id}));
        VERIFY_OK((*openDatabase())->query("UPDATE jobs SET status = 'x' WHERE id = 'a.1'"));
        VERIFY_OK(store.job("a"));
        QVERIFY(isFailure(store.findJob("a.1").error()) && !store.jobs());
        Damage damage;
        QCOMPARE(store.openJobs(&damage)->size(), 1);
        VERIFY_CONTAINS(damage.value(0).message, "\"a.1\" is damaged");
        const Changes changes = *ChangeFeed::open()->next();
        QVERIFY(changes.jobs.size() == 1 && changes.damage.size() == 1 && changes.removedJobs.isEmpty());
    }

    void storeThatWasMovedAwayIsTakenUpAnew()
    {
        const test::Scratch scratch;
        const Store store = *Store::open();
        VERIFY_OK(store.addJob({"old"}));
        for (const char *suffix : {"", "-wal", "-shm"})
            QVERIFY(QFile::rename(databasePath() + suffix, scratch.path("old.db") + suffix));
        VERIFY_OK(Store::open()->addJob({"new"}));
        VERIFY_OK(store.reopen());
        QCOMPARE(store.jobs()->size(), 1);
        VERIFY_OK(store.job("new"));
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
        VERIFY_CONTAINS(Database::open(file, {first}).error().message,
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
        VERIFY_CONTAINS(Store::open().error().message, "move it away");
        QCOMPARE(test::contentsOf(file), QByteArray(5000, 'x'));
    }
};

QTEST_GUILESS_MAIN(TestStore)
#include "tst_store.moc"
