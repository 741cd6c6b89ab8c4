#include "platform/fd.h"
#include "platform/files.h"
#include "protocol/codec.h"
#include "protocol/frame.h"
#include "protocol/manifest.h"
#include "protocol/messages.h"
#include "testsupport.h"

#include <QProcess>
#include <QRandomGenerator>
#include <QTest>

#include <sys/mman.h>
#include <unistd.h>

using namespace sortie;
using namespace sortie::protocol;

class TestProtocol : public QObject {
    Q_OBJECT

    QRandomGenerator m_random{7};

    static Fd fileWith(const std::string &bytes)
    {
        Fd file(::memfd_create("frames", 0));
        logIfFailed(writeAll(file.get(), bytes, "frames"));
        ::lseek(file.get(), 0, SEEK_SET);
        return file;
    }

    static std::string encoded(const Frame &frame)
    {
        const Fd file = fileWith({});
        logIfFailed(writeFrame(file.get(), frame));
        return readAt(file.get(), 0, ::lseek(file.get(), 0, SEEK_END)).valueOr({});
    }

    std::string damaged(std::string bytes)
    {
        for (int edits = m_random.bounded(1, 4); edits > 0 && !bytes.empty(); --edits) {
            const auto at = std::size_t(m_random.bounded(int(bytes.size())));
            if (m_random.bounded(5) == 0)
                bytes.erase(at, m_random.bounded(8));
            else
                bytes[at] =
                    m_random.bounded(2) == 0 ? char(m_random.bounded(256)) : "/.-9\"[{"[m_random.bounded(7)];
        }
        return bytes;
    }

    static Manifest sampleManifest()
    {
        return {{"a", Entry::Kind::Folder, 0755},
                {"a/b\xff", Entry::Kind::File, 0644, 17, 3, digestOf("abc")},
                {.path = "l", .kind = Entry::Kind::Link, .target = "/x"}};
    }

private slots:
    void frameComesBackWhole()
    {
        const Frame frame = *readFrame(fileWith(encoded({9, "kind", "{}", std::string("a\0b", 3)})).get());
        QCOMPARE(frame.id, 9U);
        QCOMPARE(frame.kind + frame.header + frame.body, std::string("kind{}a\0b", 9));
    }

    void limitIsHeldBothWays()
    {
        QCOMPARE(writeFrame(-1, {1, "k", {}, std::string(frameLimit, 'x')}).error().code,
                 ErrorCode::TooLarge);
        QCOMPARE(readFrame(fileWith(std::string(16, '\xff')).get()).error().code, ErrorCode::TooLarge);
        QVERIFY(!decompress(compress(std::string(frameLimit + 1, 'x'))));
        QVERIFY(!fromJson<JobStatus>(std::string(1'000'000, '[')));
    }

    void manifestCannotLeadOutside()
    {
        QVERIFY(*decodeManifest(encodeManifest(sampleManifest())) == sampleManifest());
        for (const char *path : {"../x", "/x", "a/../../x", "", "l/through", "l"}) {
            Manifest manifest = sampleManifest();
            manifest.push_back({path});
            QVERIFY2(!decodeManifest(encodeManifest(manifest)), path);
        }
    }

    void storedStatusOpensWithFieldsMissingOrAdded()
    {
        const JobStatus status =
            *fromJson<JobStatus>(R"({"state": "failed", "steps": [{"name": "run"}], "later": 1})");
        QCOMPARE(status.state, JobState::Failed);
        QCOMPARE(status.exitCode, -1);
        QCOMPARE(status.steps.at(0).name, "run");
        QVERIFY(!canChange(JobState::Failed, JobState::Running));
        QVERIFY(canChange(JobState::Running, JobState::Queued));
    }

    void damagedBytesAreRefusedOrHarmless()
    {
        const std::string frame = encoded({1, "reply", toJson(JobUpdate{{.steps = {{"run"}}}}),
                                           compress(encodeManifest(sampleManifest()))});
        int accepted = 0;
        for (int round = 0; round < 5000; ++round) {
            if (const Result<Frame> read = readFrame(fileWith(damaged(frame)).get())) {
                logIfFailed(fromJson<JobUpdate>(read->header));
                logIfFailed(decompress(read->body));
            }
            for (const Entry &entry : decodeManifest(damaged(encodeManifest(sampleManifest()))).valueOr({})) {
                QVERIFY(isSafeRelativePath(entry.path) && entry.mode <= 0777);
                ++accepted;
            }
        }
        QVERIFY(accepted > 100);
    }

    void agentAnswersDamagedRequests()
    {
        const test::Scratch scratch;
        const std::string manifest = encodeManifest(sampleManifest());
        const std::vector<Frame> requests{
            {0, PutPack::kind, toJson(PutPack{"s"}), compress(std::string("\3\0\0\0abc", 7))},
            {0, PutChunk::kind, toJson(PutChunk{"s", digestOf(manifest), 0, manifest.size()}),
             compress(manifest)},
            {0, FindMissing::kind, toJson(FindMissing{"s", digestOf(manifest)})},
            {0, ReadFile::kind, toJson(ReadFile{"job"}), "a/b"},
            {0, FollowJob::kind, toJson(FollowJob{"job"})}};
        QProcess agent;
        agent.start(test::buildPath("bin/sortie-agent"), {"serve", scratch.path("root"), "inherit"});
        constexpr int count = 2000;
        for (int round = 0; round < count; ++round) {
            Frame frame = requests[m_random.bounded(int(requests.size()))];
            std::string &part = round % 2 == 0 ? frame.header : frame.body;
            part = damaged(part);
            agent.write(QByteArray::fromStdString(encoded(frame)));
        }
        QByteArray answers;
        QTRY_COMPARE_WITH_TIMEOUT((answers += agent.readAll()).count("reply{") + answers.count("failure{"),
                                  count, 90'000);
        agent.closeWriteChannel();
        QVERIFY(agent.waitForFinished());
        QCOMPARE(agent.exitStatus(), QProcess::NormalExit);
        QCOMPARE(listFolder(scratch.path().toStdString()), std::vector<std::string>{"root"});
    }
};

QTEST_GUILESS_MAIN(TestProtocol)
#include "tst_protocol.moc"
