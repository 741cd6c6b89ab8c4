#include "base/units.h"
#include "fixtures.h"
#include "served.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTcpSocket>
#include <QTest>

#include <csignal>

using namespace sortie;
using test::curl;
using test::post;

#define WAIT_UNTIL(...) QTRY_VERIFY_WITH_TIMEOUT((__VA_ARGS__), 120'000)

namespace {

/// A request whose answer can be awaited later. Unlike curl, it sends all it has before it reads.
class RawPost : public QTcpSocket {
public:
    RawPost(quint16 port, const QByteArray &body, qsizetype declaredLength = -1)
    {
        connectToHost(QHostAddress::LocalHost, port);
        write("POST /predict HTTP/1.1\r\nHost: localhost\r\nContent-Length: " +
              QByteArray::number(declaredLength < 0 ? body.size() : declaredLength) + "\r\n\r\n" + body);
        while (bytesToWrite() > 0 && waitForBytesWritten(120'000)) {
        }
        m_sentAll = error() == UnknownSocketError || error() == RemoteHostClosedError;
    }

    /// 0 until it is answered.
    int status() { return peek(12).mid(9).toInt(); }
    [[nodiscard]] bool sentAll() const { return m_sentAll; }

private:
    bool m_sentAll;
};

using RawPosts = std::vector<std::unique_ptr<RawPost>>;

std::ptrdiff_t countOf(const RawPosts &posts, int status)
{
    return std::ranges::count(posts, status, &RawPost::status);
}

} // namespace

class TestServe : public QObject {
    Q_OBJECT

    QString url(const QString &path = "/predict") const { return m_served->url() + path; }

    test::Scratch m_scratch;
    const QString m_weights = test::examplePath("shapes-tiny.pt");
    const QString m_image = test::examplePath("images/shapes-1.png");
    std::unique_ptr<test::Served> m_served;
    QJsonDocument m_expected;

private slots:
    void initTestCase()
    {
        if (!qEnvironmentVariableIsSet("SORTIE_TEST_OFFLINE"))
            QSKIP("Run this through tests/support/offline.sh.");
        qputenv("OMP_NUM_THREADS", "1");
        qunsetenv("SORTIE_SERVE_TOKEN");
        m_expected = test::predicted(m_weights, m_image);
        QCOMPARE(m_expected.array().size(), 3);
        m_served = std::make_unique<test::Served>(QStringList{m_weights});
        QVERIFY2(m_served->port() > 0, m_served->process().readAllStandardError());
    }

    /// Whatever a test sent, the server lives on.
    void cleanup()
    {
        qunsetenv("SORTIE_SERVE_TOKEN");
        QCOMPARE(curl(url("/health")).json()["status"].toString(), "ok");
        QCOMPARE(post(url(), m_image).json(), m_expected);
    }

    void takesTheImageInAnyForm_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::newRow("typed body") << QStringList{"--data-binary", '@' + m_image, "-H",
                                                   "Content-Type: image/png"};
        QTest::newRow("chunked body")
            << QStringList{"--data-binary", '@' + m_image, "-H", "Transfer-Encoding: chunked"};
        QTest::newRow("file among fields")
            << QStringList{"-F", "note=hi", "-F", "any name=@" + m_image, "-F", "z=1"};
        QTest::newRow("field with no file name") << QStringList{"-F", "note=hi", "-F", "image=<" + m_image};
        const QString form =
            m_scratch.write("form", "--a b\r\nContent-Disposition: form-data; name=x; filename=\"\"\r\n\r\n"
                                    "\r\n--a b\r\nContent-Disposition: form-data; name=y\r\n\r\n" +
                                        test::contentsOf(m_image) + "\r\n--a b--\r\n");
        QTest::newRow("quoted boundary")
            << QStringList{"--data-binary", '@' + form, "-H",
                           "Content-Type: Multipart/Form-Data; boundary=\"a b\"; charset=utf-8"};
    }

    void takesTheImageInAnyForm()
    {
        QFETCH(QStringList, options);
        QCOMPARE(curl(url(), options).json(), m_expected);
    }

    void takesThresholds()
    {
        QCOMPARE(post(url("/predict?conf=0.93"), m_image).json().array().size(), 2);
        const test::Served strict({m_weights, "--conf", "0.95"});
        QCOMPARE(post(strict.url() + "/predict", m_image).json().array().size(), 1);
        QCOMPARE(post(strict.url() + "/predict?conf=0.01&iou=0.9", m_image).json(),
                 test::predicted(m_weights, m_image, {"--conf", "0.01", "--iou", "0.9"}));
    }

    void saysWhenTheLimitCutsAnAnswer()
    {
        const QStringList keepHeaders{"-D", m_scratch.path("headers")};
        const auto headers = [&] { return test::contentsOf(keepHeaders[1]).toLower(); };
        const test::Served served({m_weights, "--max-objects", "2"});
        QCOMPARE(curl(served.url() + "/model").json()["max_objects"].toInt(), 2);
        QCOMPARE(post(served.url() + "/predict", m_image, keepHeaders).json().array().size(), 2);
        VERIFY_CONTAINS(headers(), "x-sortie-warning: only the best 2 objects");
        VERIFY_CONTAINS(headers(), "--max-objects");

        // A list that is exactly as long as the limit has lost nothing.
        QCOMPARE(post(served.url() + "/predict?conf=0.93", m_image, keepHeaders).json().array().size(), 2);
        QVERIFY(!headers().contains("x-sortie-warning"));
    }

    void servesEachKindOfModel()
    {
        const Result<QString> folder = test::fixtureFolder("explained");
        if (!folder && folder.error().code == ErrorCode::Unsupported)
            QSKIP(folder.error().message.english().c_str());
        VERIFY_OK(folder);
        const QString image = *folder + "/square.png";
        for (const char *name : {"/rcnn.pth", "/yolo11n-cls.pt", "/yolo11n-cls.torchscript"}) {
            const test::Served served({*folder + name, "--yes"});
            const QJsonDocument answer = post(served.url() + "/predict", image).json();
            QCOMPARE(answer[0]["name"].toString(), "square");
            QCOMPARE(answer, test::predicted(*folder + name, image, {"--yes"}));
        }
        QCOMPARE(test::Served({*folder + "/yolo11n-cls.torchscript"}).port(), 0);
    }

    void refusesWithACause_data()
    {
        const auto body = [this](const char *name, const QByteArray &bytes) {
            return QStringList{"--data-binary", '@' + m_scratch.write(name, bytes)};
        };
        const QStringList image{"--data-binary", '@' + m_image};
        const QStringList tooMuch = body("large", QByteArray(32 * mebibyte + 1, 'x'));
        const auto row = [](const char *name, const QString &path, const QStringList &options, int status,
                            const QString &cause) {
            QTest::newRow(name) << path << options << status << cause;
        };
        QTest::addColumn<QString>("path");
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        row("text", "/predict", {"-d", "hello"}, 400, "not an image");
        row("an image's path", "/predict", {"-d", m_image}, 400, "not an image");
        row("nothing", "/predict", {"-X", "POST"}, 400, "no image");
        row("half an image", "/predict", body("half", test::contentsOf(m_image).left(3000)), 400, "image");
        row("form of text", "/predict", {"-F", "note=hello"}, 400, "not an image");
        row("form with no boundary", "/predict",
            image + QStringList{"-H", "Content-Type: multipart/form-data"}, 400, "no image");
        row("bad threshold", "/predict?conf=nan", image, 400, "from 0 to 1");
        row("at the limit", "/predict", body("full", QByteArray(32 * mebibyte, 'x')), 400, "not an image");
        row("past the limit", "/predict", tooMuch, 413, "32 MB");
        row("past it unasked", "/predict", tooMuch + QStringList{"-H", "Expect:"}, 413, "32 MB");
        row("past it in chunks", "/predict", tooMuch + QStringList{"-H", "Transfer-Encoding: chunked"}, 413,
            "32 MB");
        row("too many pixels", "/predict", body("wide", "P6 20000 20000 255\n..."), 413, "megapixels");
        row("wrong method", "/predict", {}, 405, "POST");
        row("wrong path", "/upload", image, 404, "/predict");
        row("foreign host", "/model", {"-H", "Host: localhost.example.com"}, 403, "localhost");
        row("foreign origin", "/predict", image + QStringList{"-H", "Origin: http://example.com"}, 403,
            "other sites");
        row("another local site", "/predict", image + QStringList{"-H", "Origin: http://127.0.0.1:1"}, 403,
            "other sites");
    }

    void refusesWithACause()
    {
        QFETCH(QString, path);
        QFETCH(QStringList, options);
        QFETCH(int, status);
        QFETCH(QString, cause);
        const test::HttpAnswer answer = curl(url(path), options);
        VERIFY_CONTAINS(answer.json()["error"].toString(), cause);
        QCOMPARE(answer.status, status);
    }

    void answersALargeBodyWhetherItIsSentOrNot()
    {
        RawPost announced(m_served->port(), {}, gibibyte);
        WAIT_UNTIL(announced.status() == 413);
        RawPost sent(m_served->port(), QByteArray(40 * mebibyte, 'x'));
        QVERIFY2(sent.sentAll(), qPrintable(sent.errorString()));
        WAIT_UNTIL(sent.status() == 413);
    }

    void stalledUploadsHoldNobodyUp()
    {
        RawPosts stalled;
        while (stalled.size() < 40)
            stalled.push_back(std::make_unique<RawPost>(m_served->port(), "x", 30 * mebibyte));
        QCOMPARE(post(url(), m_image).json(), m_expected);
    }

    void turnsAwayWhatTheQueueCannotHold()
    {
        const test::Served served({m_weights, "--queue", "3"});
        const int worker = served.worker();
        ::kill(worker, SIGSTOP);
        RawPosts posts;
        while (posts.size() < 10)
            posts.push_back(std::make_unique<RawPost>(served.port(), test::contentsOf(m_image)));
        WAIT_UNTIL(countOf(posts, 503) == 7);
        QCOMPARE(curl(served.url() + "/health").status, 200);
        VERIFY_CONTAINS(post(served.url() + "/predict", m_image, {"-i"}).body, "Retry-After: 1");
        ::kill(worker, SIGCONT);
        WAIT_UNTIL(countOf(posts, 200) == 3);
    }

    void holdsOnlySoManyBytes()
    {
        const test::Served served({m_weights});
        const int worker = served.worker();
        ::kill(worker, SIGSTOP);
        const QByteArray body(30 * mebibyte, 'x');
        RawPosts posts;
        while (posts.size() < 9)
            posts.push_back(std::make_unique<RawPost>(served.port(), body));
        WAIT_UNTIL(countOf(posts, 503) > 0);
        ::kill(worker, SIGCONT);
        WAIT_UNTIL(countOf(posts, 0) == 0);
        QCOMPARE(post(served.url() + "/predict", m_scratch.write("large", body)).status, 400);
    }

    void replacesAWorkerThatDied()
    {
        const QString weights = m_scratch.write("best.pt", test::contentsOf(m_weights));
        const test::Served served({weights});
        const int first = served.worker();
        ::kill(first, SIGKILL);
        QCOMPARE(post(served.url() + "/predict", m_image).json(), m_expected);
        QVERIFY(served.worker() != first);

        QVERIFY(QFile::rename(weights, weights + ".away"));
        ::kill(served.worker(), SIGKILL);
        const test::HttpAnswer answer = post(served.url() + "/predict", m_image);
        QCOMPARE(answer.status, 503);
        VERIFY_CONTAINS(answer.body, "best.pt");
        QCOMPARE(curl(served.url() + "/health").status, 503);
        QVERIFY(QFile::rename(weights + ".away", weights));
        QCOMPARE(curl(served.url() + "/health").status, 200);
        QCOMPARE(post(served.url() + "/predict", m_image).json(), m_expected);
    }

    void needsATokenBeyondLoopback()
    {
        // All of 127.0.0.0/8 is this namespace's, and reaches a server only if that listens on every address.
        QCOMPARE(curl(url("/health").replace("127.0.0.1", "127.0.0.2")).status, 0);
        const test::Outcome bare = test::runSortie({"serve", m_weights, "--host", "0.0.0.0", "--port", "0"});
        QCOMPARE(bare.status, 2);
        VERIFY_CONTAINS(bare.err, "SORTIE_SERVE_TOKEN");

        test::Served served(
            {m_weights, "--host", "0.0.0.0", "--token-file", m_scratch.write("token", "s3cret\n")});
        const QString base = served.url().replace("127.0.0.1", "127.0.0.2");
        QCOMPARE(post(base + "/predict", m_image).status, 401);
        QCOMPARE(post(base + "/predict", m_image, {"-H", "Authorization: Bearer s3cre"}).status, 401);
        QCOMPARE(curl(base + "/model").status, 401);
        QCOMPARE(curl(base + "/health").status, 200);
        QCOMPARE(post(base + "/predict", m_image,
                      {"-H", "Authorization: Bearer s3cret", "-H", "Host: models.test"})
                     .json(),
                 m_expected);
    }

    void printsACurlLineThatWorks()
    {
        qputenv("SORTIE_SERVE_TOKEN", "s3cret");
        test::Served served({m_weights});
        QCOMPARE(post(served.url() + "/predict", m_image).status, 401);
        const QString said = served.process().readAllStandardError();
        QVERIFY(!said.contains("s3cret"));
        m_scratch.write("image.jpg", test::contentsOf(m_image));
        const QString line = said.split('\n').filter("curl").value(0) + " --noproxy '*'";
        QCOMPARE(test::runProgram("sh", {"-c", line}, m_scratch.path()).json(), m_expected);
    }

    void saysWhyItCannotStart()
    {
        VERIFY_CONTAINS(
            test::runSortie({"serve", m_weights, "--port", QString::number(m_served->port())}).err, "in use");
        QCOMPARE(test::runSortie({"serve", m_image, "--port", "0"}).status, 2);
        VERIFY_CONTAINS(
            test::runSortie({"serve", m_weights, "--token-file", m_scratch.write("empty", {})}).err,
            "is empty");
    }

    void stopsInTheMiddleOfARequest()
    {
        test::Served served({m_weights, "--queue", "2"});
        const int worker = served.worker();
        ::kill(worker, SIGSTOP);
        RawPosts posts;
        while (posts.size() < 3)
            posts.push_back(std::make_unique<RawPost>(served.port(), test::contentsOf(m_image)));
        WAIT_UNTIL(countOf(posts, 503) == 1);
        served.process().terminate();
        QVERIFY(served.process().waitForFinished(25'000));
        QCOMPARE(served.process().exitStatus(), QProcess::NormalExit);
        QCOMPARE(served.process().exitCode(), 0);
        QVERIFY(::kill(worker, 0) != 0);
    }
};

QTEST_GUILESS_MAIN(TestServe)
#include "tst_serve.moc"
