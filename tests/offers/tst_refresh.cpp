#include "offers/refresh.h"
#include "samplecatalog.h"

#include <QTest>
#include <QTimer>

#include <future>

using namespace sortie;
using namespace sortie::offers;
using test::CatalogServer;

class TestRefresh : public QObject {
    Q_OBJECT

    /// The server needs this thread's event loop meanwhile.
    static Result<void> refresh(const CatalogSource &source, const std::stop_token &stop = {})
    {
        auto running = std::async(std::launch::async, [&] { return refreshCatalog(source, stop); });
        while (running.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            QTest::qWait(10);
        return running.get();
    }

private slots:
    void startsIndicativeThenCaches()
    {
        const test::Scratch scratch;
        CatalogServer server;
        const CatalogSource source = CatalogSource::at(server.url() + '/');
        QVERIFY(isStale(source));
        QVERIFY(loadCatalog(source)->isIndicative);
        QCOMPARE(loadCatalog(source)->describeAge(), "indicative list prices of May 2026");
        QCOMPARE(server.requests, 0);

        VERIFY_OK(refresh(source));
        server.close();
        const Catalog catalog = *loadCatalog(source);
        QVERIFY(!isStale(source) && !catalog.isIndicative);
        QCOMPARE(catalog.offers.size(), 7);
        QCOMPARE(catalog.describeAge(catalog.date.addSecs(3 * 3600)), "prices from 3 hours ago");
    }

    void failureKeepsTheOldList_data()
    {
        QTest::addColumn<QByteArray>("response");
        QTest::addColumn<QString>("cause");
        const QByteArray newer = test::priceHeader + "x,,,1,1,1,,r\ny,,,1,1,1,,r\n";
        QTest::newRow("server error") << CatalogServer::response(newer, "503 Busy") << "status 503";
        QTest::newRow("gone") << CatalogServer::response({}, "404 Not Found") << "status 404";
        QTest::newRow("sign-in page")
            << CatalogServer::response("<html>Sign in</html>") << "not a price list";
        QTest::newRow("header only") << CatalogServer::response(test::priceHeader) << "empty";
        QTest::newRow("cut off") << CatalogServer::response(newer).chopped(13) << "was lost";
        QTest::newRow("huge") << QByteArray("HTTP/1.1 200 OK\r\nContent-Length: 999999999\r\n\r\n") + newer
                              << "more than 256 MB";
    }
    void failureKeepsTheOldList()
    {
        QFETCH(QByteArray, response);
        QFETCH(QString, cause);
        const test::Scratch scratch;
        CatalogServer server;
        const CatalogSource source = CatalogSource::at(server.url());
        VERIFY_OK(refresh(source));

        server.responses["aws"] = response;
        server.responses["lambda"] = CatalogServer::response(test::priceHeader + "new,L4,1,4,16,1,,r\n");
        const QString failure = QString::fromStdString(test::failureOf(refresh(source)));
        QVERIFY2(failure.contains("The prices of AWS could not be refreshed"), qPrintable(failure));
        QVERIFY2(failure.contains(cause), qPrintable(failure));
        const QList<Offer> offers = loadCatalog(source)->offers;
        QCOMPARE(offers.size(), 6);
        QCOMPARE(offers.last().instanceType, "new");
    }

    void givesUpOnSilence()
    {
        const test::Scratch scratch;
        QTcpServer silent;
        QVERIFY(silent.listen(QHostAddress::LocalHost));
        const CatalogSource source =
            CatalogSource::at(QString("http://127.0.0.1:%1").arg(silent.serverPort()));
        VERIFY_CONTAINS(test::failureOf(refreshCatalog(source, {}, 100)).c_str(), "stopped answering");
        QVERIFY(isStale(source));
    }

    void canBeCancelled()
    {
        const test::Scratch scratch;
        CatalogServer server;
        server.responses["aws"] = {};
        std::stop_source stop;
        QTimer::singleShot(20, this, [stop]() mutable { stop.request_stop(); });
        QCOMPARE(refresh(CatalogSource::at(server.url()), stop.get_token()).error().code,
                 ErrorCode::Cancelled);
    }
};

QTEST_GUILESS_MAIN(TestRefresh)
#include "tst_refresh.moc"
