#include "base/hash.h"
#include "jobtestsupport.h"
#include "platform/files.h"
#include "platform/lock.h"
#include "project/drafts.h"
#include "spec/textfile.h"
#include "support/text.h"
#include "versions/files.h"
#include "versions/registry.h"

#include <QTest>

#include <sys/mount.h>
#include <sys/statvfs.h>

using namespace sortie;
using namespace sortie::test;

namespace {

constexpr qint64 page = 4096;

/// What only the window writes, as a program that can be killed.
int writeAsTheWindow(const QString &what, const QString &path)
{
    const QString text = "run: {script: [echo edited]}\n";
    if (what == "--save-spec")
        return spec::writeTextFile(path, {text}) ? 0 : 1;
    ui::drafts::write(path, {text, {}});
    return ui::drafts::read(path).value_or(ui::drafts::Draft()).text == text ? 0 : 1;
}

QString digestOfText(const QByteArray &bytes)
{
    return toQt(digestOf(bytes.toStdString()).hex());
}

} // namespace

/// Each kind of write is killed before each of its system calls, and given a disk with each amount of room.
/// Afterwards everything must be as it was before or as it should be after, and the next try must finish it.
class TestWrites : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const QString m_disk = m_scratch.path("disk");
    const QString m_spec = m_disk + "/project/sortie.yml";
    QString m_job; ///< It has ended, and nobody has copied its journal or its outputs.
    Fd m_supervisorLock;

    /// Everything that has been saved, by name. A file that is not there has no entry.
    using Saved = QMap<QString, QString>;

    [[nodiscard]] Saved saved() const
    {
        Saved all{{"draft", ui::drafts::read(m_spec).value_or(ui::drafts::Draft()).text}};
        const QString outputs = "home/data/jobs/" + m_job + "/outputs/best.pt";
        for (const QString &file :
             QStringList{"home/config/settings.ini", "project/sortie.yml", outputs, "copy/best.pt"}) {
            if (QFile::exists(m_disk + '/' + file))
                all[file] = digestOfText(contentsOf(m_disk + '/' + file));
        }
        const Result<store::Store> store = store::Store::open();
        if (!store)
            return {{"store", QString(store.error().message)}};
        const auto hosts = store->hosts();
        const auto job = store->findJob(m_job);
        const auto kept = versions::all(*store);
        if (!hosts || !job || !kept)
            return {{"store", "unreadable"}};
        for (const store::Host &host : *hosts)
            all["host " + host.name] = host.address;
        all["job"] = job->value_or(store::Job()).name();
        for (const versions::Version &version : *kept)
            all[version.name()] = versions::verify(version, {}) ? version.files.value(0).sha256 : "damaged";
        const auto best = versions::find(*store, "kept:best");
        all["best"] = best ? best->name() : QString();
        return all;
    }

    void resize(qint64 bytes) const
    {
        const QByteArray size = "size=" + QByteArray::number(bytes);
        QCOMPARE(::mount(nullptr, qPrintable(m_disk), nullptr, MS_REMOUNT, size.constData()), 0);
    }

    void leaveRoomFor(qint64 bytes) const
    {
        struct statvfs disk{};
        QCOMPARE(::statvfs(qPrintable(m_disk), &disk), 0);
        resize(qint64((disk.f_blocks - disk.f_bfree) * disk.f_frsize) + bytes);
    }

    void waitForAgents() const
    {
        QVERIFY(QTest::qWaitFor([&] { return processesWith(m_disk.toUtf8()).isEmpty(); }, timeout));
    }

    /// No supervisor is to do the work that the test disturbs.
    void keepSupervisorOut()
    {
        m_supervisorLock = std::move(*tryLock((m_disk + "/home/data/supervise.lock").toStdString()));
    }

    void startOver()
    {
        waitForAgents();
        for (const std::string &name : listFolder(m_disk.toStdString()))
            removeTree(m_disk.toStdString() + '/' + name);
        VERIFY_STATUS(runProgram("cp", {"-a", m_scratch.path("seed/."), m_disk}), 0);
        keepSupervisorOut();
    }

    [[nodiscard]] Outcome run(const QStringList &words) const
    {
        return runProgram(words.first(), words.mid(1), m_disk + "/project");
    }

    struct Expected {
        Saved before;
        Saved after;
        QByteArray out;
    };

    Expected undisturbed(const QStringList &words)
    {
        startOver();
        const Saved before = saved();
        const Outcome outcome = run(words);
        if (outcome.status != 0)
            qFatal("%s", outcome.err.constData());
        return {before, saved(), outcome.out};
    }

    void verifyNothingLost(const QStringList &words, const Expected &expected, bool saidDone,
                           const QString &when)
    {
        Saved now = saved();
        for (const QString &key : now.keys() + expected.before.keys()) {
            QVERIFY2(now.value(key) == expected.before.value(key) ||
                         now.value(key) == expected.after.value(key),
                     qPrintable(when + ": " + key + " is \"" + now.value(key) + '"'));
        }
        // A fetch is done once the files are there, and its version is made later if need be.
        if (saidDone && !words.contains("fetch"))
            QVERIFY2(now == expected.after, qPrintable(when + ": it said that it was done"));
        if (now != expected.after || words.contains("logs")) {
            const Outcome again = run(words);
            QVERIFY2(again.status == 0, qPrintable(when + ": " + again.err));
            if (!words.contains("model")) // That prints the time.
                QCOMPARE(again.out, expected.out);
            if (words.contains("fetch"))
                VERIFY_STATUS(runSortie({"model", "list"}), 0);
            now = saved();
        }
        QVERIFY2(now == expected.after, qPrintable(when + ": the next try left " + now.keys().join(", ")));
    }

    void addWrites() const
    {
        QTest::addColumn<QStringList>("words");
        const QString sortie = buildPath("bin/sortie");
        const QString self = QCoreApplication::applicationFilePath();
        QTest::newRow("store") << QStringList{sortie, "host", "add", "new", "me@127.0.0.1:2"};
        QTest::newRow("settings") << QStringList{sortie, "notices", "set", "--webhook",
                                                 "http://127.0.0.1:9/new"};
        QTest::newRow("spec") << QStringList{self, "--save-spec", m_spec};
        QTest::newRow("draft") << QStringList{self, "--save-draft", m_spec};
        QTest::newRow("journal") << QStringList{sortie, "job", "logs", m_job};
        QTest::newRow("download") << QStringList{sortie, "job", "fetch", m_job, "--to", m_disk + "/copy"};
        QTest::newRow("version") << QStringList{sortie,      "model", "add", m_scratch.path("other.pt"),
                                                "--project", "kept"};
        QTest::newRow("tag") << QStringList{sortie, "model", "tag", "kept:1", "best"};
    }

private slots:
    void initTestCase()
    {
        QDir().mkpath(m_disk);
        if (::mount("tmpfs", qPrintable(m_disk), "tmpfs", 0, "size=1g") != 0)
            QSKIP("This needs the right to mount a tmpfs.");
        qputenv("SORTIE_HOME", (m_disk + "/home").toUtf8());
        qputenv("ASAN_OPTIONS", "detect_leaks=0"); // That check traces the process, as strace does already.
        VERIFY_STATUS(runSortie({"host", "add", "old", "me@127.0.0.1:1"}), 0);
        keepSupervisorOut();
        VERIFY_STATUS(runSortie({"notices", "set", "--port", "25"}), 0);
        const QString weights = m_scratch.write("other.pt", QByteArray(9000, 'w'));
        for (int count = 0; count < 2; ++count)
            VERIFY_STATUS(runSortie({"model", "add", weights, "--project", "kept", "--tag", "best"}), 0);
        const Project project(m_scratch, "disk/project");
        project.setScript({"seq 3000", "echo loss=1", "seq 4000 > best.pt"});
        ui::drafts::write(m_spec, {"run: unsaved", {}});
        m_scratch.write("disk/copy/best.pt", "an earlier download");
        m_job = project.start();
        waitForAgents();
        VERIFY_STATUS(runProgram("cp", {"-a", m_disk, m_scratch.path("seed")}), 0);
    }

    void cleanupTestCase() { ::umount2(qPrintable(m_disk), MNT_DETACH); }

    void aKillLosesNothing_data() { addWrites(); }
    void aKillLosesNothing()
    {
        QFETCH(QStringList, words);
        if (runProgram("strace", {"true"}).status != 0)
            QSKIP("This needs strace, and the right to trace a child.");
        const Expected expected = undisturbed(words);
        int kills = 0;
        for (const QString call : {"write", "pwrite64", "sendfile", "?rename,?renameat", "?unlink"}) {
            for (int number = 1; !QTest::currentTestFailed(); ++number, ++kills) {
                startOver();
                const QString fault = QString("inject=%1:signal=KILL:when=%2").arg(call).arg(number);
                const Outcome outcome =
                    run(QStringList{"strace", "-o", "/dev/null", "-e", "trace=" + call, "-e", fault} + words);
                if (outcome.status == 0)
                    break;
                VERIFY_STATUS(outcome, -1);
                verifyNothingLost(words, expected, false, fault);
            }
        }
        QVERIFY(kills >= 2);
    }

    void aFullDiskLosesNothing_data() { addWrites(); }
    void aFullDiskLosesNothing()
    {
        QFETCH(QStringList, words);
        const Expected expected = undisturbed(words);
        for (qint64 pages = 0; !QTest::currentTestFailed(); pages += 1 + pages / 8) {
            QVERIFY(pages < 1000);
            startOver();
            leaveRoomFor(pages * page);
            const Outcome outcome = run(words);
            resize(gibibyte);
            // A log is shown as far as it was copied, with a warning.
            const bool isDone = outcome.status == 0 && !outcome.err.contains("warning");
            QVERIFY2(isDone ? pages > 0 : outcome.status == 0 || outcome.status == 1,
                     outcome.err.constData());
            if (!isDone && words.first().endsWith("/sortie"))
                VERIFY_CONTAINS(outcome.err, "space");
            verifyNothingLost(words, expected, isDone, QString("with %1 pages").arg(pages));
            if (isDone)
                break;
        }
    }

    void whatIsSavedCanBeReadOnAFullDisk()
    {
        startOver();
        VERIFY_STATUS(runSortie({"model", "list"}), 0);
        leaveRoomFor(0);
        const QByteArray shown = runSortie({"host", "list"}).out + runSortie({"job", "list"}).out +
                                 runSortie({"model", "list"}).out;
        resize(gibibyte);
        for (const QString &name : QStringList{"me@127.0.0.1:1", m_job, "kept:2"})
            VERIFY_CONTAINS(shown, name);
    }

    void theJournalOutlastsADiskThatFillsAndEmpties()
    {
        startOver();
        const Project project(m_scratch, "disk/project");
        const auto count = [](const char *range) {
            return QString("for i in $(seq %1); do echo \"step=$i loss=$i\"; done").arg(range);
        };
        project.setScript({count("1000"), "touch " + m_scratch.path("begun"),
                           waitForFile(m_scratch.path("full")), count("1001 2000"),
                           "sleep 1.5; touch " + m_scratch.path("written"),
                           waitForFile(m_scratch.path("emptied")), count("2001 3000")});
        const QString id = project.start();
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(m_scratch.path("begun")), timeout);
        leaveRoomFor(0);
        m_scratch.write("full", "");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(m_scratch.path("written")), timeout);
        resize(gibibyte);
        m_scratch.write("emptied", "");
        QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");
        QCOMPARE(logOf(id), runProgram("bash", {"-c", count("3000")}).out);
        const QJsonArray points = askAboutJob("metrics", id).value("series")["loss"].toArray();
        QCOMPARE(points.size(), 3000);
        QCOMPARE(points[1499][1], 1500);
    }
};

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    if (const QStringList words = QCoreApplication::arguments(); words.value(1).startsWith("--save-"))
        return writeAsTheWindow(words[1], words.value(2));
    TestWrites test;
    return QTest::qExec(&test, argc, argv);
}

#include "tst_writes.moc"
