#include "jobtestsupport.h"
#include "platform/files.h"
#include "platform/lease.h"
#include "platform/lock.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>
#include <QTest>

#include <csignal>
#include <iostream>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <list>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <thread>

using namespace sortie;
using namespace sortie::test;

namespace {

/// As on Lustre with noflock.
void takeFlockAway()
{
    std::array<sock_filter, 4> rules{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_flock, 0, 1),
                                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
                                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
    const sock_fprog program{rules.size(), rules.data()};
    if (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0)
        qFatal("Cannot filter flock");
}

void countUnderLock(const std::string &root)
{
    for (int count = 0; count < 25;) {
        if (const Result<Fd> lock = tryLock(root + "/lock")) {
            const std::string before = readFile(root + "/count").valueOr({});
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
            count += replaceFile(root + "/count", before + "x", 0666, Durability::Cached) ? 1 : 0;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

/// This program as a process on one machine. It answers each line of its input.
int holdLocks(const std::string &root, const std::string &kind)
{
    const auto isThere = [root](std::uint64_t) {
        const Result<std::string> word = readFile(root + "/scheduler");
        return word ? std::optional(*word == "there") : std::nullopt;
    };
    if (kind == "noflock")
        takeFlockAway();
    if (kind != "plain")
        useLeases({root, 7, isThere});
    const std::string path = root + "/lock";
    Result<Fd> lock = Error{};
    for (std::string order; std::getline(std::cin, order);) {
        bool answer = true;
        if (order == "lock" || order == "read")
            answer = bool(lock = tryLock(path, order == "lock" ? LockMode::Exclusive : LockMode::Shared));
        else if (order == "share")
            shareLock(*lock);
        else if (order == "drop")
            lock = Error{};
        else if (order == "count")
            countUnderLock(root);
        else
            answer = order == "locked?" ? isLocked(path) : hasLostLease();
        std::cout << (answer ? "yes\n" : "no\n") << std::flush;
    }
    return 0;
}

bool answerOf(QProcess &process)
{
    if (!process.waitForReadyRead(timeout))
        qFatal("No answer: %s", process.readAllStandardError().constData());
    return process.readLine() == "yes\n";
}

bool ask(QProcess &process, const QByteArray &order)
{
    process.write(order + '\n');
    return answerOf(process);
}

} // namespace

/// Two mounts of one folder, each with locks of its own, as two nodes have of GPFS.
class TestLeases : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::list<QProcess> m_processes;

    QProcess &start(const QString &machine, const QString &kind = "leases", const QString &folder = {})
    {
        QProcess &process = m_processes.emplace_back();
        process.start("unshare", {"--uts", "sh", "-c", R"(hostname "$0" && exec "$@")", machine,
                                  QCoreApplication::applicationFilePath(), "--hold",
                                  m_scratch.path(folder.isEmpty() ? machine : folder), kind});
        return process;
    }

    static void end(QProcess &process)
    {
        process.kill();
        process.waitForFinished();
    }

    void age(const QString &files) const
    {
        VERIFY_STATUS(
            runProgram("sh", {"-c", "touch -c -d '2 minutes ago' " + files}, m_scratch.path("disk/locks")),
            0);
    }

    static void addKinds()
    {
        QTest::addColumn<QString>("kind");
        QTest::newRow("flock on one machine") << "leases";
        QTest::newRow("no flock") << "noflock";
    }

private slots:
    void initTestCase()
    {
        if (QStandardPaths::findExecutable("bindfs").isEmpty() || !QFileInfo("/dev/fuse").isWritable())
            QSKIP("This needs bindfs, and the right to use FUSE.");
        for (const char *name : {"disk", "alpha", "beta"})
            QDir().mkpath(m_scratch.path(name));
        for (const char *name : {"alpha", "beta"})
            VERIFY_STATUS(runProgram("bindfs", {"-o", "attr_timeout=0,entry_timeout=0", "disk", name},
                                     m_scratch.path()),
                          0);
    }

    void cleanup()
    {
        for (QProcess &process : m_processes)
            end(process);
        m_processes.clear();
        for (const char *name : {"locks", "count", "scheduler"})
            removeTree(m_scratch.path("disk/").toStdString() + "/" + name);
    }

    void cleanupTestCase() { runProgram("umount", {"-l", "alpha", "beta"}, m_scratch.path()); }

    void flockAloneLetsBothIn()
    {
        QVERIFY(ask(start("alpha", "plain"), "lock"));
        QVERIFY(!ask(start("alpha", "plain"), "lock"));
        QVERIFY(ask(start("beta", "plain"), "lock"));
    }

    void aDiskOfOneMachineGetsNoLeases()
    {
        QVERIFY(ask(start("alpha", "leases", "disk"), "lock"));
        QVERIFY(!QFile::exists(m_scratch.path("disk/locks")));
    }

    void locksHoldAcrossMachines_data() { addKinds(); }

    void locksHoldAcrossMachines()
    {
        QFETCH(QString, kind);
        QProcess &one = start("alpha", kind);
        QProcess &other = start("beta", kind);
        QProcess &server = start("server", kind, "disk");
        QVERIFY(ask(one, "lock"));
        QVERIFY(!ask(other, "lock") && !ask(other, "read") && !ask(server, "lock") && ask(other, "locked?"));
        QVERIFY(ask(one, "share"));
        QVERIFY(!ask(other, "locked?") && !ask(other, "lock") && ask(other, "read"));
        QVERIFY(ask(one, "drop"));
        QVERIFY(!ask(server, "lock") && ask(server, "read") && ask(server, "drop") && ask(other, "drop"));
        QVERIFY(QDir(m_scratch.path("disk/locks")).isEmpty());
        QVERIFY(ask(server, "lock") && !ask(one, "read"));
    }

    void rivalsTakeTurns_data() { addKinds(); }

    void rivalsTakeTurns()
    {
        QFETCH(QString, kind);
        for (const char *machine : {"alpha", "beta", "alpha", "beta"})
            start(machine, kind).write("count\n");
        for (QProcess &process : m_processes)
            QVERIFY(process.waitForBytesWritten());
        for (QProcess &process : m_processes)
            QVERIFY(answerOf(process));
        QCOMPARE(contentsOf(m_scratch.path("disk/count")).size(), 100);
    }

    void itsOwnMachineKnowsADeadHolder_data() { addKinds(); }

    void itsOwnMachineKnowsADeadHolder()
    {
        QFETCH(QString, kind);
        QProcess &holder = start("alpha", kind);
        QProcess &next = start("alpha", kind);
        QVERIFY(ask(holder, "lock") && !ask(next, "lock"));
        end(holder);
        QVERIFY(ask(next, "lock"));
    }

    void aRestartedMachineNeedsNoDoubt()
    {
        QProcess &holder = start("alpha");
        QVERIFY(ask(holder, "lock"));
        end(holder);
        QProcess &next = m_processes.emplace_back();
        next.start("unshare", QStringList{"--pid", "--kill-child", "--mount-proc"} + holder.arguments());
        QVERIFY(!ask(next, "lock"));
        age("*");
        QVERIFY(ask(next, "lock"));
    }

    void aSilentHolderLosesItsLockAndLearnsOfIt()
    {
        QProcess &holder = start("alpha");
        QProcess &next = start("beta");
        QVERIFY(ask(holder, "lock"));
        ::kill(pid_t(holder.processId()), SIGSTOP);
        age("*");
        QVERIFY(!ask(next, "lock") && !ask(next, "lock")); // So far it is only doubted.
        age("doubt-*");
        QVERIFY(ask(next, "lock"));
        ::kill(pid_t(holder.processId()), SIGCONT);
        QTRY_VERIFY_WITH_TIMEOUT(ask(holder, "lost?"), timeout);
        QVERIFY(!ask(next, "lost?"));
    }

    void aHolderThatAnswersADoubtKeepsItsLock()
    {
        QProcess &holder = start("alpha");
        QProcess &next = start("beta");
        QVERIFY(ask(holder, "lock"));
        const QString lease =
            QDir(m_scratch.path("disk/locks")).entryInfoList(QDir::Files).value(0).filePath();
        ::kill(pid_t(holder.processId()), SIGSTOP);
        age("*");
        const QDateTime silentSince = QFileInfo(lease).lastModified();
        QVERIFY(!ask(next, "lock"));
        ::kill(pid_t(holder.processId()), SIGCONT);
        QTRY_VERIFY_WITH_TIMEOUT(QFileInfo(lease).lastModified() > silentSince, timeout);
        age("*"); // As if its clock were behind.
        QVERIFY(!ask(next, "lock"));
    }

    void aSchedulerHasTheLastWord()
    {
        QProcess &holder = start("alpha");
        QVERIFY(ask(holder, "lock"));
        ::kill(pid_t(holder.processId()), SIGSTOP);
        age("*");
        QVERIFY(!ask(start("beta"), "lock"));
        age("doubt-*");
        m_scratch.write("disk/scheduler", "there");
        QVERIFY(!ask(start("beta"), "lock"));
        runProgram("sh", {"-c", "rm doubt-*"}, m_scratch.path("disk/locks"));
        m_scratch.write("disk/scheduler", "ended");
        QVERIFY(ask(start("beta"), "lock"));
    }
};

int main(int argc, char **argv)
{
    if (argc == 4 && argv[1] == std::string_view("--hold"))
        return holdLocks(argv[2], argv[3]);
    const QCoreApplication application(argc, argv);
    TestLeases test;
    return QTest::qExec(&test, argc, argv);
}

#include "tst_leases.moc"
