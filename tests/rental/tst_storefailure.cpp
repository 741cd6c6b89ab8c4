#include "base/log.h"
#include "jobs/supervision.h"
#include "platform/files.h"
#include "rentingrig.h"
#include "store/tables.h"
#include "support/paths.h"
#include "targets/cloud/fleet.h"
#include "targets/targets.h"
#include "workflows/supervisor/supervise.h"
#include "workflows/tracking/tracker.h"

#include <future>
#include <mutex>

using namespace sortie;
using namespace sortie::test;
using namespace std::chrono_literals;

namespace {

std::mutex logMutex;
QString logText;

QString logged()
{
    const std::scoped_lock lock(logMutex);
    return logText;
}

Result<QList<QStringList>> sql(const QString &statement, const QStringList &values = {})
{
    SORTIE_LET(database, store::openDatabase());
    return database->query(statement, values);
}

/// The real one, in this process, so that its log can be read.
class RunningSupervisor {
public:
    RunningSupervisor() : m_done(std::async(std::launch::async, core::supervise, m_stop.get_token())) {}
    ~RunningSupervisor() { m_stop.request_stop(); }

    [[nodiscard]] bool isRunning() const { return m_done.wait_for(0s) != std::future_status::ready; }

private:
    std::stop_source m_stop;
    std::future<Result<void>> m_done;
};

} // namespace

/// A store that cannot be read costs neither a job's results nor another machine's release.
class TestStoreFailure : public QObject {
    Q_OBJECT

    std::unique_ptr<RentingRig> m_rig;
    QString m_job;
    QString m_busy;     ///< It runs that job, but its launch died before it could say so.
    QString m_unwanted; ///< It is to be terminated, and the provider has not been asked yet.

    [[nodiscard]] QString stateOf(const QString &name) const { return m_rig->cloud.machine(name).state; }

    void verifyRecovery() const
    {
        AWAIT_TRUE(RentingRig::stored(m_busy).hasRun);
        AWAIT_EQUAL(stateOf(m_unwanted), "terminated");
        QCOMPARE(RentingRig::stored(m_busy).desiredState, rental::DesiredState::None);
        QCOMPARE(stateOf(m_busy), "running");
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = MockCloud::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_rig = std::make_unique<RentingRig>();
        setLogSink([](LogLevel, std::string_view line) {
            const std::scoped_lock lock(logMutex);
            logText += QString::fromUtf8(line.data(), qsizetype(line.size())) + '\n';
        });
    }

    void init()
    {
        m_rig->begin();
        m_rig->turnComputerOff();
        m_job = m_rig->project("runpod", {"sleep 600"}).start(agreeing);
        m_busy = RentingRig::storedJob(m_job).target;
        m_unwanted = RentingRig::storedJob(m_rig->project("runpod", {"sleep 600"}).start(agreeing)).target;
        AWAIT_EQUAL(runSortie({"job", "show", m_job, "--json"}).json()["state"].toString(), "running");
        const store::Store store = *store::Store::open();
        VERIFY_OK(
            rental::changeMachine(store, m_busy, [](rental::Machine &machine) { machine.hasRun = false; }));
        VERIFY_OK(rental::setDesiredState(store, m_unwanted, rental::DesiredState::Terminate));
        // The rig keeps its lock on the old file, and this test's supervisor takes one on a new file.
        QVERIFY(QFile::remove(paths::data() + "/supervise.lock"));
        const std::scoped_lock lock(logMutex);
        logText.clear();
    }

    void damagedFileIsWaitedFor()
    {
        const std::string path = store::databasePath().toStdString();
        const std::string backup = *readFile(path);
        VERIFY_OK(replaceFile(path, std::string(backup.size(), 'x')));
        const RunningSupervisor supervisor;
        AWAIT_TRUE(logged().contains("file is not a database"));
        QVERIFY(supervisor.isRunning());
        QCOMPARE(m_rig->cloud.billedMachines().size(), 2);
        VERIFY_OK(replaceFile(path, backup));
        verifyRecovery();
    }

    void unreadableTableIsNotAnEmptyOne()
    {
        VERIFY_OK(sql("ALTER TABLE records RENAME TO elsewhere"));
        VERIFY_OK(sql("ALTER TABLE jobs RENAME TO nowhere"));
        const RunningSupervisor supervisor;
        AWAIT_TRUE(logged().contains("no such table: records") && logged().contains("no such table: jobs"));
        QCOMPARE(m_rig->cloud.billedMachines().size(), 2);

        VERIFY_OK(sql("ALTER TABLE elsewhere RENAME TO records"));
        AWAIT_EQUAL(stateOf(m_unwanted), "terminated");
        QCOMPARE(stateOf(m_busy), "running");
        VERIFY_OK(sql("ALTER TABLE nowhere RENAME TO jobs"));
        verifyRecovery();
    }

    void lockedStoreIsWaitedFor()
    {
        const auto holder = *store::openDatabase();
        VERIFY_OK(holder->query("BEGIN IMMEDIATE"));
        const RunningSupervisor supervisor;
        // Each write of a pass waits 20 seconds for the lock.
        QTRY_VERIFY_WITH_TIMEOUT(logged().contains("database is locked"), 5 * timeout);
        QVERIFY(supervisor.isRunning());
        QCOMPARE(stateOf(m_busy), "running");
        VERIFY_OK(holder->query("ROLLBACK"));
        verifyRecovery();
    }

    void damagedRecordHoldsUpOnlyItsOwnMachine_data()
    {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("column");
        QTest::addColumn<QString>("damaged");
        QTest::newRow("a job cut short") << "jobs" << "status" << "substr(status, 1, 20)";
        QTest::newRow("a machine cut short") << "records" << "body" << "substr(body, 1, 20)";
        QTest::newRow("a machine without its jobs") << "records" << "body" << "json_set(body, '$.jobs', 5)";
    }

    void damagedRecordHoldsUpOnlyItsOwnMachine()
    {
        QFETCH(QString, table);
        QFETCH(QString, column);
        QFETCH(QString, damaged);
        const QString id = table == "jobs" ? m_job : m_busy;
        const QString update = QString("UPDATE %1 SET %2 = %3 WHERE id = ?1").arg(table, column);
        const QString backup =
            sql(QString("SELECT %1 FROM %2 WHERE id = ?").arg(column, table), {id})->first().first();
        VERIFY_OK(sql(update.arg(damaged), {id}));
        const QString complaint = QString("record \"%1\" is damaged").arg(id);
        const RunningSupervisor supervisor;
        AWAIT_TRUE(logged().contains(complaint));
        AWAIT_EQUAL(stateOf(m_unwanted), "terminated");
        QVERIFY(supervisor.isRunning());
        QCOMPARE(stateOf(m_busy), "running");

        const Outcome listed = runSortie({table == "jobs" ? "job" : "machine", "list"});
        VERIFY_CONTAINS(listed.err, complaint);
        VERIFY_CONTAINS(listed.out, m_unwanted);
        if (table == "jobs") {
            VERIFY_CONTAINS(runSortie({"machine", "terminate", m_busy}).err,
                            "cannot tell whether a job is running");
        } else {
            const core::Tracker tracker(*targets::openContext(nullptr));
            AWAIT_TRUE(tracker.rentedProblem());
            QCOMPARE(tracker.rentedMachines().value(0).name(), m_unwanted);
        }

        VERIFY_OK(sql(update.arg("?2"), {id, backup}));
        verifyRecovery();
    }
};

QTEST_GUILESS_MAIN(TestStoreFailure)
#include "tst_storefailure.moc"
