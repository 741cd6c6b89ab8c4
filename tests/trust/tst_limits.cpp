#include "base/units.h"
#include "eventfile.h"
#include "jobtestsupport.h"
#include "metrics/watcher.h"
#include "pickling.h"
#include "platform/fd.h"
#include "platform/files.h"
#include "sanitized.h"

#include <QTest>

#include <fcntl.h>
#include <sys/mount.h>
#include <unistd.h>

using namespace sortie;
using namespace sortie::test;

namespace {

/// For each process. The time is the processor's, so a busy machine does not matter.
struct Cap {
    int megabytes = 0;
    int seconds = 0;
};

constexpr Cap refusal{200, 10};
constexpr Cap withLibTorch{1000, 30};

/// The words for `env` that run a program under the cap.
QStringList capped(Cap cap, const QStringList &words)
{
    // Each thread's stack counts as memory, and their number follows that of the cores.
    QStringList prefix{"OMP_NUM_THREADS=1", "OPENCV_FOR_THREADS_NUM=1", "OPENBLAS_NUM_THREADS=1"};
    if (!isSanitized)
        prefix += QStringList{"prlimit", QString("--data=%1").arg(cap.megabytes * mebibyte),
                              QString("--cpu=%1").arg(cap.seconds)};
    return prefix + words;
}

Outcome sortieWithin(Cap cap, const QStringList &words, const QString &folder = {})
{
    return runProgram("env", capped(cap, QStringList{buildPath("bin/sortie")} + words), folder, 600);
}

/// Reads a log as the agent does, which keeps no points.
int countPoints(const QString &path)
{
    std::size_t count = 0;
    metrics::Watcher(path.toStdString()).finish([&](const metrics::Batch &batch) {
        for (const metrics::NamedPoints &series : batch.series)
            count += series.points.size();
        for (const Message &warning : batch.warnings)
            std::puts(warning.english().c_str());
    });
    std::printf("%zu points\n", count);
    return 0;
}

QByteArray tinyYolo()
{
    pickling::Archive archive;
    return QByteArray::fromStdString(archive.bytes(pickling::dict(pickling::tinyYolo(archive))));
}

} // namespace

#define VERIFY_REFUSED(outcome, reason)                                                                      \
    do {                                                                                                     \
        const Outcome refused = (outcome);                                                                   \
        QVERIFY2(refused.status == 1 || refused.status == 2, refused.err.constData());                       \
        VERIFY_CONTAINS(refused.out + refused.err, reason);                                                  \
    } while (false)

/// Each limit, from both sides, with the real programs under a cap on memory and time.
class TestLimits : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    /// A file that starts with the bytes and goes on with zeros, which take no room.
    [[nodiscard]] QString sparse(const QString &name, const QByteArray &start, qint64 size) const
    {
        const QString path = m_scratch.write(name, start);
        QFile::resize(path, size);
        return path;
    }

    [[nodiscard]] QString blackImage(qint64 width, qint64 height) const
    {
        const QByteArray header = QString("P5 %1 %2 255\n").arg(width).arg(height).toUtf8();
        return sparse("black.pgm", header, header.size() + width * height);
    }

    [[nodiscard]] Outcome predict(Cap cap, const QString &weights, const QString &image) const
    {
        return sortieWithin(cap, {"predict", weights, image, "--threads", "1", "--json"});
    }

private slots:
    void specsAndImports_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("reason");
        QByteArray laughs = "x-0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
        for (int level = 1; level < 30; ++level)
            laughs += QString("x-%1: &a%1 [%2]\n")
                          .arg(level)
                          .arg(QString("*a%1, ").arg(level - 1).repeated(10))
                          .toUtf8();
        const QByteArray run = "run: echo\n";
        const auto nested = [&](int depth) {
            return run + "x-a: " + QByteArray(depth, '[') + QByteArray(depth, ']');
        };
        const auto listed = [&](int count) {
            return run + "x-a: [" + QByteArray("1,").repeated(count) + ']';
        };
        QTest::newRow("1 MB") << run.leftJustified(mebibyte, '#') << "";
        QTest::newRow("a byte more") << run.leftJustified(mebibyte + 1, '#') << "1 MB";
        QTest::newRow("64 levels") << nested(63) << "";
        QTest::newRow("65 levels") << nested(64) << "64 levels";
        QTest::newRow("500,000 levels") << nested(500'000) << "64 levels";
        QTest::newRow("99,995 nodes") << listed(99'990) << "";
        QTest::newRow("100,005 nodes") << listed(100'000) << "100,000 nodes";
        QTest::newRow("aliases") << run + laughs << "100,000 nodes";
    }
    void specsAndImports()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, reason);
        const QString file = m_scratch.write("spec.yml", text);
        for (const char *command : {"check", "import"}) {
            if (reason.isEmpty())
                VERIFY_STATUS(sortieWithin(refusal, {command, file}), 0);
            else
                VERIFY_REFUSED(sortieWithin(refusal, {command, file}), reason);
        }
    }

    void aMillionFiles()
    {
        const Project project(m_scratch, "many");
        if (isSanitized || ::mount("tmpfs", qPrintable(project.path()), "tmpfs", 0, "nr_inodes=0") != 0)
            QSKIP("This needs an optimised build, and the right to mount a tmpfs.");
        const auto unmount = qScopeGuard([&] { ::umount2(qPrintable(project.path()), MNT_DETACH); });
        project.setScript({"true"});
        const Fd folder = std::move(*openFile(project.path().toStdString(), O_RDONLY));
        const auto add = [&](int number) { // Links are made several times as fast as files.
            return ::linkat(folder.get(), "sortie.yml", folder.get(), std::to_string(number).c_str(), 0) == 0;
        };
        QVERIFY(std::ranges::all_of(std::views::iota(1, 1'000'000), add));
        const Outcome listed = sortieWithin({600, 60}, {"files"}, project.path());
        VERIFY_STATUS(listed, 0);
        QCOMPARE(listed.out.count('\n'), 1'000'000);

        QVERIFY(add(0));
        VERIFY_REFUSED(sortieWithin({600, 60}, {"run", "--on", "local", "--yes"}, project.path()),
                       "limit of 1 million files");
    }

    void aWorkspaceAboveOneGigabyteNeedsConsent()
    {
        const Project project(m_scratch, "large");
        project.setScript({"stat -c %s data.bin"});
        QVERIFY(!sparse("large/data.bin", "data", gibibyte + 1).isEmpty());
        VERIFY_REFUSED(sortieWithin(refusal, {"run", "--on", "local"}, project.path()),
                       "The project holds 1 GB");
        QVERIFY(newestJob().isEmpty());
        const Outcome agreed = sortieWithin({300, 60}, {"run", "--on", "local", "--yes"}, project.path());
        VERIFY_STATUS(agreed, 0);
        QCOMPARE(agreed.out, "1073741825\n");
    }

    void checkpoints()
    {
        const QString image = blackImage(64, 64);
        const auto open = [&](const std::string &bytes) {
            return predict(withLibTorch, m_scratch.write("bad.pt", QByteArray::fromStdString(bytes)), image);
        };
        VERIFY_REFUSED(predict(withLibTorch, sparse("huge.pt", "PK", 8 * gibibyte + 1), image), "8 GB");
        VERIFY_REFUSED(open(pickling::zipOf({{"a/data.pkl", std::string(64 * mebibyte + 1, 'N')}}, false)),
                       "limit of 64 MB");
        // The largest pickle allowed, in which each byte makes a value.
        VERIFY_REFUSED(open(pickling::zipOf({{"a/data.pkl", std::string(64 * mebibyte, ']')}}, false)),
                       "million");

        pickling::Archive archive;
        pickling::Fields weights = pickling::tinyRcnn(archive);
        weights["rpn.head.conv.bias"] = archive.view(2, 0, {1LL << 40}, {0});
        VERIFY_REFUSED(open(archive.bytes(pickling::dict(weights))), "outside its storage");
    }

    void images()
    {
        const QString weights = m_scratch.write("tiny.pt", tinyYolo());
        VERIFY_REFUSED(predict(withLibTorch, weights, blackImage(20'000, 12'501)), "limit of 250 megapixels");
        VERIFY_STATUS(predict({2000, 60}, weights, blackImage(20'000, 12'500)), 0);
    }

    void aFrameIsRefusedByItsHeader()
    {
        const QString script = R"({ printf '\377%.0s' $(seq 16); cat /dev/zero; } | "$0" serve "$1" inherit)";
        const Outcome served = runProgram(
            "env",
            capped(refusal, {"sh", "-c", script, buildPath("bin/sortie-agent"), m_scratch.path("agent")}));
        VERIFY_STATUS(served, 0); // It has hung up on a stream that never ends.
    }

    void aLongLineOrRecordIsSkipped()
    {
        const auto append = [](const QString &path, const std::string &bytes) {
            QFile file(path);
            QVERIFY(file.open(QIODevice::Append) && file.write(bytes.data(), qint64(bytes.size())) > 0);
        };
        const QString lines = m_scratch.write("long/metrics.jsonl", "{\"step\": 1, \"loss\": 4}\n");
        for (int piece = 0; piece < 30; ++piece)
            append(lines, std::string(10 * mebibyte, 'x'));
        append(lines, "\n{\"step\": 2, \"loss\": 3}\n");

        const std::string size = bytesOf<std::uint64_t>(gibibyte);
        const std::string start = scalarRecord("loss", 1, 4) + size + bytesOf(metrics::maskedCrc(size));
        const QString events = sparse("long/events.out.tfevents.1", QByteArray::fromStdString(start),
                                      qint64(start.size()) + qint64(gibibyte) + 4);
        append(events, scalarRecord("loss", 2, 3));

        for (const QString &log : {lines, events}) {
            const Outcome read = sortieWithin({200, 30}, {"metrics", log, "--json"});
            QCOMPARE(read.json()["series"]["loss"].toArray(),
                     (QJsonArray{QJsonArray{1, 4}, QJsonArray{2, 3}}));
            VERIFY_CONTAINS(read.err, "16 MB");
        }
    }

    void tenThousandSeries()
    {
        QByteArray lines;
        for (int number = 0; number < 100'000; ++number)
            lines += "{\"step\": 1, \"m" + QByteArray::number(number) + "\": 1}\n";
        const Outcome read =
            sortieWithin(refusal, {"metrics", m_scratch.write("wide/metrics.jsonl", lines), "--json"});
        QCOMPARE(read.json()["series"].toObject().size(), 10'000);
        VERIFY_CONTAINS(read.err, "limit of 10,000 series");
    }

    void aHundredMillionPoints()
    {
        if (isSanitized)
            QSKIP("This needs an optimised build.");
        QByteArray table = "epoch";
        for (int column = 0; column < 1000; ++column)
            table += ",m" + QByteArray::number(column);
        const QByteArray cells = QByteArray(",1").repeated(1000);
        for (int row = 0; row <= 100'000; ++row)
            table += '\n' + QByteArray::number(row) + cells;
        const QStringList words{QCoreApplication::applicationFilePath(), "--count",
                                m_scratch.write("deep/results.csv", table + '\n')};
        const Outcome counted = runProgram("env", capped({200, 90}, words), {}, 600);
        VERIFY_STATUS(counted, 0);
        VERIFY_CONTAINS(counted.out, "limit of 100 million points; the rest are left out.\n100000000 points");
    }

    void requestsToAServedModel()
    {
        QProcess server;
        server.start("env", capped(withLibTorch,
                                   {buildPath("bin/sortie"), "serve", m_scratch.write("tiny.pt", tinyYolo()),
                                    "--port", "0", "--threads", "1", "--json"}));
        const auto stop = qScopeGuard([&] {
            server.terminate();
            server.waitForFinished(timeout);
        });
        QTRY_VERIFY_WITH_TIMEOUT(server.canReadLine(), timeout);
        const QString url = QString("http://127.0.0.1:%1/predict")
                                .arg(QJsonDocument::fromJson(server.readLine())["port"].toInt());
        const auto post = [&](qint64 size) {
            const QString body = sparse("body.pgm", "P5 64 64 255\n", size);
            return runProgram("curl", {"--silent", "--noproxy", "*", "--write-out", "%{http_code}", "-X",
                                       "POST", "-T", body, url})
                .out;
        };
        for (const qint64 size : {32 * mebibyte + 1, 4 * gibibyte}) {
            const QByteArray answer = post(size);
            QVERIFY2(answer.contains("32 MB") && answer.endsWith("413"), answer.constData());
        }
        QCOMPARE(post(32 * mebibyte).right(3), "200");
    }
};

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    if (const QStringList words = QCoreApplication::arguments(); words.value(1) == "--count")
        return countPoints(words.value(2));
    TestLimits test;
    return QTest::qExec(&test, argc, argv);
}

#include "tst_limits.moc"
