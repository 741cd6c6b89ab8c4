#include "net/s3address.h"
#include "net/transferpool.h"
#include "testsupport.h"

#include <QTest>

using namespace sortie;
using namespace sortie::protocol;

/// Nothing here connects to anything.
class TestAddresses : public QObject {
    Q_OBJECT

private slots:
    void findsTheStore_data()
    {
        QTest::addColumn<QString>("endpoint");
        QTest::addColumn<QString>("region");
        QTest::addColumn<QString>("bucket");
        QTest::addColumn<QString>("expected");
        QTest::newRow("Amazon") << "" << "eu-west-1" << "data"
                                << "data.s3.eu-west-1.amazonaws.com/a%20b/%C3%A9%2B";
        QTest::newRow("a dot") << "" << "us-east-1" << "my.data"
                               << "s3.us-east-1.amazonaws.com/my.data/a%20b/%C3%A9%2B";
        QTest::newRow("China") << "" << "cn-north-1" << "data"
                               << "data.s3.cn-north-1.amazonaws.com.cn/a%20b/%C3%A9%2B";
        QTest::newRow("compatible") << "http://store.test:9000/s3/" << "auto" << "data"
                                    << "store.test:9000/s3/data/a%20b/%C3%A9%2B";
        QTest::newRow("no scheme") << "store.test" << "auto" << "data" << "";
        QTest::newRow("no region") << "" << "other.test/" << "data" << "";
    }

    void findsTheStore()
    {
        QFETCH(QString, endpoint);
        QFETCH(QString, region);
        QFETCH(QString, bucket);
        QFETCH(QString, expected);
        const WebAddress address =
            net::addressOfObject({.region = region.toStdString(), .endpoint = endpoint.toStdString()},
                                 {bucket.toStdString(), "a b/é+"}, {})
                .valueOr({});
        QCOMPARE(QString::fromStdString(address.authority + address.path), expected);
    }

    void showsNoSecretOfAnAddress()
    {
        QCOMPARE(shownAddress("https://me:p@ss@host.test/a@b.zip?token=1#x"), "https://host.test/a@b.zip");
        QCOMPARE(shownAddress("s3://bucket/what?.zip"), "s3://bucket/what?.zip");
    }

    void keepsTrialsAttemptsAndRanksApart()
    {
        const auto addressFor = [](const JobRequest &request, const char *pattern = "runs") {
            const UploadPlace place = *UploadPlace::of(request, {pattern, "s3://b/run"});
            const BucketAddress address = place.addressOf("runs/best.pt");
            return place.pathOf(address.key) == "runs/best.pt" ? address.url() : "not reversible";
        };
        QCOMPARE(addressFor({}), "s3://b/run/runs/best.pt");
        QCOMPARE(addressFor({}, "runs/."), "s3://b/run/best.pt");
        QCOMPARE(addressFor({.attempt = {2}}), "s3://b/run/attempt-2/runs/best.pt");
        QCOMPARE(addressFor({.id = "j.1", .node = {"j", 1, 2}}), "s3://b/run/rank-1/runs/best.pt");
        QCOMPARE(addressFor({.id = "j.1", .node = {"j", 1, 2}, .attempt = {3}, .sweep = "s"}),
                 "s3://b/run/j/attempt-3/rank-1/runs/best.pt");
        QCOMPARE(UploadPlace::of({}, {"**", "s3://b/run"})->pathOf("run/../x"), "");
    }

    void staysWithinTenThousandParts()
    {
        for (const std::uint64_t size : {33 * mebibyte, 10 * gibibyte, 640 * gibibyte, 5120 * gibibyte}) {
            const std::uint64_t part = net::TransferPool::pieceSize(size);
            QVERIFY(part >= 5 * mebibyte && part <= 5 * gibibyte && (size - 1) / part + 1 <= 10'000);
        }
    }
};

QTEST_GUILESS_MAIN(TestAddresses)
#include "tst_addresses.moc"
