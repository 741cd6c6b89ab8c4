#include "base/log.h"
#include "fixtures.h"
#include "minio.h"
#include "net/mail.h"
#include "net/storageclient.h"
#include "platform/fd.h"

#include <QFile>
#include <QTest>

#include <arpa/inet.h>
#include <fcntl.h>
#include <future>
#include <sys/mount.h>
#include <sys/socket.h>

using namespace sortie;
using namespace sortie::net;
using namespace sortie::test;
using namespace std::chrono_literals;

/// HTTP, S3 and SMTP as all of Sortie speaks them, against protocol_server.py and a real MinIO.
class TestProtocols : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::optional<ScriptServer> m_server;
    std::optional<Minio> m_store;
    std::string m_roots;
    const std::string m_plain = "http://127.0.0.1:8080";

    /// The response's body, or the error's message.
    static QString fetch(WebClient &web, const WebRequest &request)
    {
        const Result<WebResponse> response = web.send(request);
        const Result<std::string> body = response ? web.readRest() : response.error();
        return QString::fromStdString(body ? *body : failureOf(body));
    }

    [[nodiscard]] QString fetch(const WebRequest &request) const
    {
        WebClient web(m_roots, {});
        return fetch(web, request);
    }

    [[nodiscard]] QByteArray heard() const { return contentsOf(m_scratch.path("heard")); }

    void replaceSystemFile(const char *path, const QByteArray &text) const
    {
        QCOMPARE(::mount(qPrintable(m_scratch.write(QString("root") + path, text)), path, nullptr, MS_BIND,
                         nullptr),
                 0);
    }

    static protocol::StorageAccess storeAccess()
    {
        protocol::StorageAccess access{.endpoint = "http://127.0.0.1:9000"};
        access.keyId = Minio::keyId;
        access.secret = Minio::secret;
        return access;
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = Minio::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        replaceSystemFile("/etc/hosts", "127.0.0.1 localhost web.test other.test\n");
        replaceSystemFile("/etc/resolv.conf", "nameserver 127.0.0.1\noptions timeout:30 attempts:5\n");
        VERIFY_STATUS(runProgram("openssl",
                                 {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1",
                                  "-nodes", "-days", "2", "-subj", "/CN=web", "-addext",
                                  "subjectAltName=DNS:web.test", "-keyout", "key", "-out", "cert"},
                                 m_scratch.path()),
                      0);
        m_roots = contentsOf(m_scratch.path("cert")).toStdString();
        m_server.emplace("protocol_server.py", QStringList{m_scratch.path()});
        m_store.emplace(m_scratch);
        m_store->makeBucket("data");
    }

    void init()
    {
        for (const QByteArray name :
             {"http_proxy", "https_proxy", "all_proxy", "no_proxy", "ssl_cert_file"}) {
            qunsetenv(name);
            qunsetenv(name.toUpper());
        }
        m_scratch.write("heard", {});
    }

    void checksCertificates()
    {
        const WebRequest request{"GET", "https://web.test:8443/"};
        VERIFY_CONTAINS(fetch(request), "host: web.test:8443");
        VERIFY_CONTAINS(fetch({"GET", "https://other.test:8443/"}),
                        "The certificate of other.test is not trusted (hostname mismatch)");
        WebClient web({}, {});
        VERIFY_CONTAINS(fetch(web, request), "is not trusted (self-signed certificate)");
        QVERIFY(!web.wasSent());
        replaceSystemFile("/etc/ssl/certs/ca-certificates.crt", m_roots.c_str());
        VERIFY_CONTAINS(fetch(web, request), "host: web.test:8443");
    }

    void explainsFailures_data()
    {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("cause");
        QTest::newRow("name") << "http://absent.test/"
                              << "Cannot reach absent.test: no machine has that name";
        QTest::newRow("port") << "http://web.test:8089/" << "refused the connection on port 8089";
        QTest::newRow("not TLS") << "https://web.test:2525/" << "web.test did not answer in TLS";
        QTest::newRow("not HTTP") << "http://web.test:8080/other" << "web.test did not answer in HTTP";
        QTest::newRow("dropped") << "http://web.test:8080/drop" << "The connection to web.test was lost";
        QTest::newRow("loop") << "http://web.test:8080/loop" << "redirects without end";
        QTest::newRow("to plain HTTP") << "https://web.test:8443/to?http://web.test:8080/"
                                       << "leads on to http://web.test:8080/, which is not";
        QTest::newRow("to mail") << "http://web.test:8080/to?smtp://web.test:2525/" << "leads on to smtp:";
        QTest::newRow("malformed") << "http://web test/" << "not well formed";
    }

    void explainsFailures()
    {
        QFETCH(QString, url);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(fetch({.method = "GET", .url = url.toStdString(), .followsRedirects = true}), cause);
    }

    void aRedirectKeepsCredentialsToTheirServer()
    {
        const auto arriving = [this](const std::string &account, const Headers &headers,
                                     const std::string &to) {
            return fetch({.method = "GET",
                          .url = "http://" + account + "web.test:8080/to?" + to,
                          .headers = headers,
                          .followsRedirects = true});
        };
        VERIFY_CONTAINS(arriving("me:pw@", {}, "/here"), "authorization: basic");
        for (const char *elsewhere : {"http://other.test:8080/", "http://web.test:8081/"}) {
            for (const QString &headers : {arriving("me:pw@", {}, elsewhere),
                                           arriving({}, {{"authorization", "Bearer x"}}, elsewhere)})
                QVERIFY2(headers.contains("host: ") && !headers.contains("authorization"),
                         qPrintable(headers));
        }
        QCOMPARE(fetch({"GET", m_plain + "/to?/here"}), "moved");
    }

    void usesTheProxy()
    {
        const WebRequest request{"GET", "https://web.test:8443/"};
        qputenv("https_proxy", "http://me:pw-771@127.0.0.1:8081");
        VERIFY_CONTAINS(fetch(request), "host: web.test:8443");
        VERIFY_CONTAINS(heard(), "CONNECT web.test:8443");
        qputenv("https_proxy", "me:wrong@127.0.0.1:8081");
        VERIFY_CONTAINS(fetch(request), "does not let a connection to web.test through (status 407)");
        for (const char *broken : {"http://me:pw-771@127.0.0.1:8089", "http://me:pw-771@a b"}) {
            qputenv("https_proxy", broken);
            VERIFY_CONTAINS(fetch(request), "through the proxy. Check https_proxy");
            QVERIFY(!fetch(request).contains("pw-771"));
        }
        qputenv("NO_PROXY", "example.test, .test");
        VERIFY_CONTAINS(fetch(request), "host: web.test:8443");

        qunsetenv("NO_PROXY");
        qputenv("http_proxy", "http://127.0.0.1:8089");
        VERIFY_CONTAINS(fetch({"GET", "http://web.test:8080/"}), "Check http_proxy");
        VERIFY_CONTAINS(fetch({"GET", m_plain}), "host: 127.0.0.1:8080");
    }

    void keepsItsConnectionAndOutlastsItsEnd()
    {
        WebClient web({}, {});
        const QString port = fetch(web, {"GET", m_plain + "/port"});
        QCOMPARE(fetch(web, {"GET", m_plain + "/port"}), port);
        VERIFY_CONTAINS(fetch(web, {"GET", m_plain + "/last"}), "host:");
        const Fd file = *openFile(m_scratch.write("file", "0123456789").toStdString(), O_RDONLY);
        QCOMPARE(fetch(web, {"PUT", m_plain, {}, {{}, file.get(), 2, 5}}), "23456");
        VERIFY_CONTAINS(fetch(web, {"PUT", m_plain, {}, {{}, file.get(), 2, 50}}), "A file shrank");
    }

    void aNewClientSendsOnce()
    {
        WebClient web({}, {});
        QCOMPARE(web.send({"POST", m_plain + "/drop", {}, {"rent"}}).error().code, ErrorCode::Disconnected);
        QVERIFY(web.wasSent());
        QCOMPARE(heard().count("POST /drop"), 1);
    }

    void aValueCannotAddAHeader()
    {
        const std::string value = "a\r\nx-added: 1";
        for (const WebRequest &request :
             std::vector<WebRequest>{{"GET", m_plain, {{"x-job", value}}},
                                     {"GET", m_plain, {}, {}, {value, "s", "", "r", "s3"}},
                                     {"GET", m_plain, {}, {}, {"k", "s", value, "r", "s3"}},
                                     {"GET", m_plain, {}, {}, {"k", "s", "", value, "s3"}}})
            VERIFY_CONTAINS(fetch(request), "holds a line break");
        QCOMPARE(heard(), "");
    }

    void unpacksOnlyWhenAskedAndWithinALimit()
    {
        QCOMPARE(fetch({.method = "GET", .url = m_plain + "/zeros?5000", .acceptsGzip = true}).size(), 5000);
        QVERIFY(fetch({"GET", m_plain + "/zeros?5000"}).size() < 100);
        VERIFY_CONTAINS(fetch({.method = "GET", .url = m_plain + "/zeros?20000000", .acceptsGzip = true}),
                        "an answer of more than 16 MB");
    }

    void aStalledBodyTimesOutOrIsStopped()
    {
        std::stop_source stop;
        WebClient web({}, stop.get_token());
        for (const ErrorCode expected : {ErrorCode::Disconnected, ErrorCode::Cancelled}) {
            web.setSilenceTimeout(1h);
            VERIFY_OK(web.send({"GET", m_plain + "/stall"}));
            QCOMPARE(web.readSome().valueOr({}), "half");
            if (expected == ErrorCode::Disconnected)
                web.setSilenceTimeout(50ms);
            auto reading = std::async(std::launch::async, [&web] { return web.readSome(); });
            if (expected == ErrorCode::Cancelled && reading.wait_for(50ms) == std::future_status::timeout)
                stop.request_stop();
            QCOMPARE(reading.get().error().code, expected);
        }
    }

    void aStopDoesNotWaitForTheNameServer()
    {
        const Fd silent(::socket(AF_INET, SOCK_DGRAM, 0));
        const sockaddr_in address{AF_INET, htons(53), {htonl(INADDR_LOOPBACK)}};
        QCOMPARE(::bind(silent.get(), reinterpret_cast<const sockaddr *>(&address), sizeof address), 0);
        std::stop_source stop;
        auto sending = std::async(std::launch::async, [&stop] {
            return WebClient({}, stop.get_token()).send({"GET", "http://slow.test/"});
        });
        char byte = 0;
        QCOMPARE(::recv(silent.get(), &byte, 1, 0), 1);
        stop.request_stop();
        QCOMPARE(sending.wait_for(60s), std::future_status::ready); // The look-up takes 150 s.
        QCOMPARE(sending.get().error().code, ErrorCode::Cancelled);
    }

    void logsNoSecret()
    {
        static QString logged;
        setLogSink([](LogLevel, std::string_view line) {
            logged += QString::fromUtf8(line.data(), qsizetype(line.size()));
        });
        const QString echo = fetch(
            {"POST", "http://me:secret@web.test:8080/secret?secret", {{"x-key", "secret"}}, {"secret"}});
        setLogSink(nullptr);
        QCOMPARE(echo, "secret");
        VERIFY_CONTAINS(logged, "POST web.test:8080: status 200 in ");
        QVERIFY(!logged.contains("secret"));
    }

    void signsAnyKey_data()
    {
        QTest::addColumn<QString>("folder");
        for (const char *folder : {"lr=0.1", "a b", "a+b", "café 猫", "100%2B%&?#", "~*(x)'!$,;:@[]"})
            QTest::newRow(folder) << folder;
    }

    void signsAnyKey()
    {
        QFETCH(QString, folder);
        const std::string name = folder.toStdString();
        const protocol::BucketAddress object{"data", name + "/" + name};
        StorageClient client(storeAccess(), {});
        VERIFY_OK(client.put(object, {"whole"}, "job"));
        QCOMPARE(m_store->get("data/" + folder + '/' + folder), "whole");

        const Result<protocol::ObjectPage> page = client.list({"data", name + "/"}, true, {});
        VERIFY_OK(page);
        QCOMPARE(page->objects.size(), 1U);
        QCOMPARE(page->objects[0].key, object.key);

        const Result<std::string> upload = client.beginUpload(object, "job");
        VERIFY_OK(upload);
        const Result<std::string> tag = client.putPart(object, *upload, 1, {"in parts"});
        VERIFY_OK(tag);
        VERIFY_OK(client.completeUpload(object, *upload, {*tag}));
        VERIFY_OK(client.get(object.url(), "3-7"));
        QCOMPARE(client.readSome().valueOr({}), "parts");

        QVERIFY(!client.putIfAbsent(object, "other"));
        VERIFY_OK(client.remove(object));
        VERIFY_OK(client.putIfAbsent(object, "other"));
    }

    void sendsAKeyAsItIsAndSignsOnlyItsOwnHeaders()
    {
        protocol::StorageAccess access = storeAccess();
        access.endpoint = m_plain;
        VERIFY_OK(StorageClient(access, {}).put({"data", "../other/./key"}, {"x"}, "job"));
        VERIFY_CONTAINS(heard(), "PUT /data/../other/./key HTTP/1.1");
        VERIFY_CONTAINS(heard(), "x-amz-content-sha256: UNSIGNED-PAYLOAD");
        VERIFY_CONTAINS(
            heard(), "SignedHeaders=content-md5;host;x-amz-content-sha256;x-amz-date;x-amz-meta-sortie-job,");
        QCOMPARE(heard().toLower().count("x-amz-date:"), 1);
    }

    void sendsMail()
    {
        qputenv("all_proxy", "http://127.0.0.1:8089");
        const protocol::MailServer server{
            .host = "web.test", .port = 2525, .security = "none", .from = "s@x.test"};
        VERIFY_OK(sendMail(server, {}, {}));
        QVERIFY(!heard().contains("MAIL"));
        VERIFY_OK(sendMail(server, {}, Mail{"a@x.test, b@x.test", "hi\r\nBcc: c@x.test", "text"}));
        VERIFY_CONTAINS(heard(), "EHLO [127.0.0.1]\r\nMAIL FROM:<s@x.test>\r\nRCPT TO:<a@x.test>\r\n"
                                 "RCPT TO:<b@x.test>\r\nDATA\r\n");
        QVERIFY(!heard().contains("Bcc"));
        VERIFY_CONTAINS(failureOf(sendMail(server, {}, Mail{"nobody@x.test"})).c_str(),
                        "refused the message from s@x.test to nobody@x.test. It said: 550 no such mailbox");
        VERIFY_CONTAINS(failureOf(sendMail(server, {}, Mail{"a@x.test>\r\nRSET"})).c_str(),
                        "not an e-mail address");
    }

    void sendsNoPasswordInTheClear_data()
    {
        QTest::addColumn<QString>("security");
        QTest::addColumn<int>("port");
        QTest::addColumn<QString>("cause");
        QTest::newRow("none") << "none" << 2525 << "sends no password in the clear";
        QTest::newRow("no STARTTLS") << "starttls" << 2525 << "web.test will not encrypt";
        QTest::newRow("no TLS") << "tls" << 2525 << "web.test did not answer in TLS";
        QTest::newRow("only TLS") << "starttls" << 8443 << "Check the port, and the kind of encryption";
    }

    void sendsNoPasswordInTheClear()
    {
        QFETCH(QString, security);
        QFETCH(int, port);
        QFETCH(QString, cause);
        const protocol::MailServer server{"web.test", port, security.toStdString(), "me", "pw", "s@x.test"};
        VERIFY_CONTAINS(failureOf(sendMail(server, m_roots, Mail{"a@x.test"})).c_str(), cause);
        QVERIFY(!heard().contains("AUTH"));
    }
};

QTEST_GUILESS_MAIN(TestProtocols)
#include "tst_protocols.moc"
