#include "jobmodel.h"
#include "jobs/control.h"
#include "jobs/fetch.h"
#include "jobs/follow.h"
#include "jobtestsupport.h"
#include "platform/files.h"
#include "store/localfiles.h"
#include "targets/targets.h"
#include "workflows/launch/launch.h"

#include <QDir>
#include <QStandardPaths>
#include <QTest>
#include <QThread>

#include <csignal>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace sortie;
using namespace sortie::test;

/// Random sequences of launches, edits, writes, moves, kills and removals on the real agent. What each job
/// saw and kept is compared with JobModel. SORTIE_SEQUENCES says how many to run, from SORTIE_FIRST_SEED.
class TestSequences : public QObject {
    Q_OBJECT

    struct Launched {
        QString id;
        QStringList before;
        JobModel after;
        Fd gate; ///< A pipe at which the job waits, once it has done its writing.
    };

    Scratch m_scratch;
    std::shared_ptr<jobs::Context> m_context;
    QRandomGenerator m_random;
    int m_counter = 0;
    Files m_project;
    Files m_data;
    std::list<Launched> m_waiting;
    std::list<Launched> m_ended;
    QStringList m_story;
    QMap<QString, int> m_counts;

    /// All of one length.
    QString newText() { return QString("t%1").arg(++m_counter % 10000, 4, 10, QChar('0')); }

    /// With one time for all, as after a clone or an unzip.
    void put(const QString &path, const QByteArray &bytes) const
    {
        const std::array<timespec, 2> times{{{1'700'000'000, 0}, {1'700'000'000, 0}}};
        ::utimensat(AT_FDCWD, qPrintable(m_scratch.write(path, bytes)), times.data(), 0);
    }

    void edit(const QString &path, bool isData)
    {
        put(isData ? path : "project/" + path,
            (((isData ? m_data : m_project)[path] = newText()) + '\n').toUtf8());
    }

    void editSomething()
    {
        const QStringList paths{"seed",        "config",      "src/0",     "src/1",     "set/train/0",
                                "set/train/1", "set/train/2", "set/val/0", "set/val/1", "start.pt"};
        const int index = m_random.bounded(int(paths.size()));
        const QString &path = paths[index];
        const bool isData = index >= 4;
        m_story.append("edit " + path);
        if (path.endsWith("/2") || path.contains("val/") || path.startsWith("src/")) {
            if (m_random.bounded(3) == 0) {
                m_story.append("  and delete it");
                (isData ? m_data : m_project).remove(path);
                QFile::remove(m_scratch.path(isData ? path : "project/" + path));
                return;
            }
        }
        edit(path, isData);
    }

    [[nodiscard]] QByteArray logNow(const QString &id) const
    {
        logIfFailed(jobs::catchUp(*m_context, id, {}));
        return contentsOf(jobs::journalPath(id, protocol::OutputFile));
    }

    static void killRunnerOf(const QString &id)
    {
        for (const int runner : processesWith(' ' + id.toUtf8() + ' '))
            ::kill(runner, SIGKILL);
    }

    enum class Course { Ends, Waits, KilledAtOnce };

    void launch(Course course)
    {
        const QString value = QString::number(m_random.bounded(2));
        Launched job{core::newJobId(), {}, JobModel(m_project, m_data, value)};
        job.before = job.after.listing();
        QStringList acts;
        for (int count = m_random.bounded(5); count > 0; --count)
            acts.append(job.after.act(m_random, newText()));
        const QString list = "grep -r --exclude=sortie.yml --exclude=prepare.sh .; echo --";
        const QString gate = m_scratch.path("gate-" + job.id);
        if (course == Course::Waits) {
            ::mkfifo(qPrintable(gate), 0600);
            job.gate = Fd(::open(qPrintable(gate), O_RDWR | O_CLOEXEC));
        }
        const QString wait = course == Course::Waits ? "echo waiting; read -r _ < " + gate + "; " : "";
        const QString script = (QStringList{list} + acts).join("; ") + "; " + wait + list;
        m_story.append(QString("launch %1 with n=%2: %3").arg(job.id, value, script));
        const Project project(m_scratch, "project");
        project.setScript({script}, "params: {n: 0}\nprepare: {script: [. ./prepare.sh], creates: made}\n"
                                    "io: {inputs: [../set, ../start.pt]}");
        Result<core::Plan> plan = core::makePlan(*spec::loadValidFile(project.path()), {{"n", value}}, {});
        VERIFY_OK(plan);
        VERIFY_OK(core::startJob(*m_context, std::move(*plan), "local", {.id = job.id}));
        ++m_counts["launches"];
        if (course == Course::KilledAtOnce) {
            QThread::usleep(m_random.bounded(40'000));
            killRunnerOf(job.id);
            const Result<store::Job> ended = awaitEnd(job.id, true);
            VERIFY_OK(ended);
            VERIFY_OK(jobs::remove(*m_context, *ended, false, {}));
            ++m_counts["kills at a random moment"];
        } else if (course == Course::Waits) {
            for (const QDeadlineTimer deadline(timeout); !logNow(job.id).contains("waiting\n");
                 QThread::msleep(20))
                QVERIFY2(!deadline.hasExpired() && !m_context->store().job(job.id)->isFinished(),
                         logNow(job.id).constData());
            m_waiting.push_back(std::move(job));
        } else {
            checkEnd(std::move(job), true);
        }
    }

    /// A follower learns of a kill only after some seconds, so this asks again and again.
    Result<store::Job> awaitEnd(const QString &id, bool wasKilled)
    {
        for (const QDeadlineTimer deadline(timeout); wasKilled && !deadline.hasExpired();
             QThread::msleep(20)) {
            if (Result<store::Job> job = jobs::catchUp(*m_context, id, {}); !job || job->isFinished())
                break;
        }
        return jobs::follow(*m_context, id, {});
    }

    void checkEnd(Launched job, bool succeeds)
    {
        const Result<store::Job> ended = awaitEnd(job.id, !succeeds);
        VERIFY_OK(ended);
        const QString log = contentsOf(jobs::journalPath(job.id, protocol::OutputFile));
        QVERIFY2((ended->status.state == protocol::JobState::Succeeded) == succeeds,
                 qPrintable(QString::fromStdString(ended->status.message.english()) + log));
        const auto listing = [&log](int index) {
            QStringList lines = log.section("--\n", index, index).split('\n').filter(":");
            lines.sort();
            return lines;
        };
        QCOMPARE(listing(0).join(' '), job.before.join(' '));
        if (succeeds)
            QCOMPARE(listing(1).join(' '), job.after.listing().join(' '));
        m_counts["skipped prepare steps"] += ended->status.steps.front().skipped ? 1 : 0;
        m_ended.push_back(std::move(job));
    }

    template <typename List>
    Launched takeAny(List &list)
    {
        const auto chosen = std::next(list.begin(), m_random.bounded(int(list.size())));
        Launched job = std::move(*chosen);
        list.erase(chosen);
        return job;
    }

    void endOne()
    {
        Launched job = takeAny(m_waiting);
        const int way = m_random.bounded(4);
        m_story.append(QStringList{"kill ", "release ", "release ", "release "}[way] + job.id);
        if (way == 0) {
            killRunnerOf(job.id);
            ++m_counts["kills after writing"];
        } else {
            VERIFY_OK(writeAll(job.gate.get(), "\n", "the gate"));
        }
        checkEnd(std::move(job), way != 0);
    }

    /// Outputs are fetched only now, when other jobs may have had the folder.
    void fetchAndRemoveOne()
    {
        const Launched job = takeAny(m_ended);
        m_story.append("fetch and remove " + job.id);
        const store::Job stored = *m_context->store().job(job.id);
        const Result<protocol::Manifest> outputs =
            jobs::fetchOutputs(*m_context, stored, jobs::Asking::Never, {});
        VERIFY_OK(outputs);
        QStringList kept;
        for (const protocol::Entry &entry : *outputs) {
            const QString path = QString::fromStdString(entry.path);
            kept.append(path + ':' + contentsOf(jobs::outputsFolder(job.id) + '/' + path).trimmed());
        }
        QStringList expected;
        for (const Files files = job.after.outputs(); const auto &[path, text] : files.asKeyValueRange())
            expected.append(path + ':' + text);
        kept.sort();
        expected.sort();
        QCOMPARE(kept.join(' '), expected.join(' '));
        VERIFY_OK(jobs::remove(*m_context, stored, false, {}));
    }

    void runSequence(quint32 seed)
    {
        m_random.seed(seed);
        m_counter = 0;
        m_story = {"seed " + QString::number(seed)};
        m_project.clear();
        m_data.clear();
        // The machine keeps its caches, so each sequence also meets those of the ones before.
        for (const char *folder : {"project", "set"})
            removeTree(m_scratch.path(folder).toStdString());
        put("project/prepare.sh", JobModel::prepareScript);
        for (const char *path : {"seed", "config", "twin", "src/0"})
            edit(path, false);
        for (const char *path : {"set/train/0", "set/train/1", "set/train/2", "set/val/0", "start.pt"})
            edit(path, true);

        for (int step = 0; step < 8 && !QTest::currentTestFailed(); ++step) {
            const int choice = m_random.bounded(12);
            if (choice < 3 && step > 0)
                editSomething();
            else if (choice == 3 && !m_ended.empty())
                fetchAndRemoveOne();
            else if (choice < 6 && !m_waiting.empty())
                endOne();
            else
                launch(choice == 6 ? Course::KilledAtOnce : choice < 9 ? Course::Waits : Course::Ends);
        }
        while (!m_waiting.empty() && !QTest::currentTestFailed())
            endOne();
        while (!m_ended.empty() && !QTest::currentTestFailed())
            fetchAndRemoveOne();
    }

private slots:
    void jobsSeeAndKeepWhatTheModelSays()
    {
        // A path with no Python saves each job the listing of its packages.
        QDir().mkpath(m_scratch.path("bin"));
        for (const char *name :
             {"bash", "sh", "grep", "mkdir", "mv", "rm", "cp", "sed", "cat", "uname", "head", "chmod"})
            QFile::link(QStandardPaths::findExecutable(name), m_scratch.path(QString("bin/") + name));
        qputenv("PATH", m_scratch.path("bin").toUtf8());
        ::signal(SIGPIPE, SIG_IGN);
        m_context = *targets::openContext(nullptr);

        const int first = qEnvironmentVariableIntValue("SORTIE_FIRST_SEED");
        const int count = qEnvironmentVariableIsSet("SORTIE_SEQUENCES")
                              ? qEnvironmentVariableIntValue("SORTIE_SEQUENCES")
                              : 60;
        for (int seed = first; seed < first + count; ++seed) {
            runSequence(seed);
            VERIFY_SHOWING(!QTest::currentTestFailed(), qPrintable(m_story.join('\n')));
            for (const QString &gate : QDir(m_scratch.path()).entryList({"gate-*"}, QDir::System))
                QFile::remove(m_scratch.path(gate));
        }
        qInfo() << count << "sequences:" << m_counts;
        QVERIFY(count < 60 || std::ranges::all_of(m_counts, [](int times) { return times > 0; }));
    }
};

QTEST_GUILESS_MAIN(TestSequences)
#include "tst_sequences.moc"
