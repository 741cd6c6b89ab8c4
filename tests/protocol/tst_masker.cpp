#include "protocol/containers.h"
#include "protocol/masker.h"
#include "protocol/storage.h"
#include "testsupport.h"

#include <QRandomGenerator>
#include <QTest>

using namespace sortie::protocol;

class TestMasker : public QObject {
    Q_OBJECT

    static QByteArray masked(const std::vector<std::string> &secrets, const QByteArray &text,
                             qsizetype pieceSize)
    {
        Masker masker(secrets);
        std::string result;
        for (qsizetype at = 0; at < text.size(); at += pieceSize)
            result += masker.add(text.mid(at, pieceSize).toStdString());
        return QByteArray::fromStdString(result += masker.finish());
    }

private slots:
    void masksWhereverTheOutputIsCut_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("expected");
        const auto row = [](const char *name, const QByteArray &text, const QByteArray &expected) {
            QTest::newRow(name) << text << expected;
        };
        row("alone", "hf_0123456789", "***");
        row("twice", "a hf_0123456789 b hf_0123456789\n", "a *** b ***\n");
        row("after a false start", "hf_012hf_0123456789!", "hf_012***!");
        row("only its start", "hf_012345", "hf_012345");
        row("eight characters", "x12345abcx", "x***x");
        row("seven characters", "seven77", "seven77");
        row("overlapping", "hf_0123456789abcdef.", "***.");
        row("several lines", "<first line\nab\nthird line>", "<***>");
        row("one of its lines", "the third line\r\n", "the ***\r\n");
        row("in JSON", R"({"k": "first line\nab\nthird line"})", R"({"k": "***"})");
        row("in an address", "https://me:p%40ss%2Fword%21@host", "https://me:***@host");
    }

    void masksWhereverTheOutputIsCut()
    {
        QFETCH(QByteArray, text);
        const std::vector<std::string> secrets{
            "hf_0123456789", "12345abc", "seven77", "6789abcdef", "first line\nab\nthird line\n",
            "p@ss/word!",    ""};
        for (qsizetype pieceSize = 1; pieceSize <= text.size(); ++pieceSize)
            QTEST(masked(secrets, text, pieceSize), "expected");
    }

    void leavesNoSecretInRandomText()
    {
        QRandomGenerator random(1);
        const auto letters = [&](int count) {
            QByteArray text(count, ' ');
            std::ranges::generate(text, [&] { return "ab"[random.bounded(2)]; });
            return text;
        };
        for (int round = 0; round < 300; ++round) {
            const QByteArray one = letters(8 + random.bounded(40));
            const QByteArray other = letters(8 + random.bounded(40));
            const QByteArray text =
                letters(random.bounded(99)) + one + letters(random.bounded(9)) + other + "end";
            const QByteArray result =
                masked({one.toStdString(), other.toStdString()}, text, 1 + random.bounded(60));
            QVERIFY(!result.contains(one) && !result.contains(other) && result.endsWith("***end"));
        }
    }

    void knowsHowShellsQuote_data()
    {
        QTest::addColumn<QStringList>("shell");
        QTest::newRow("bash") << QStringList{"bash", "-c",
                                             R"(set -x; : "$T"; printf '%q\n' "$T"; declare -p T)"};
        QTest::newRow("bash with no locale") << QStringList{"LC_ALL=C", "bash", "-xc", R"(: "$T")"};
        QTest::newRow("ash") << QStringList{"busybox", "sh", "-xc", R"(: "$T")"};
        QTest::newRow("dash") << QStringList{"dash", "-xc", R"(: "$T")"};
    }

    void knowsHowShellsQuote()
    {
        QFETCH(QStringList, shell);
        for (const QString secret : {"it's $a \"qq\" \\zz", "qq\nzz'x\ttab", "qq-naïve-zz"}) {
            const auto outcome = sortie::test::runProgram("env", QStringList{"T=" + secret} + shell);
            const QByteArray result = masked({secret.toStdString()}, outcome.out + outcome.err, 5);
            VERIFY_SHOWING(result.contains("***") && !result.contains("qq") && !result.contains("zz"),
                           result.constData());
        }
    }

    void aPromptIsNotHeldBack()
    {
        Masker masker({"50-secret-value"});
        QCOMPARE(masker.add("\r 10%|##  | 5/40"), "\r 10%|##  | 5/40");
        QCOMPARE(masker.add("\rstep 50"), "\rstep ");
        QCOMPARE(masker.pause(), "50");
        QCOMPARE(masker.add("-secret"), "");
        QCOMPARE(masker.pause(), "");
        QCOMPARE(masker.add("-value\n"), "***\n");
    }

    void keysAndLoginsAreSecrets()
    {
        StartJob start{
            .job = {.secretNames = {"IN_POD"}},
            .secrets = {{"TOKEN", "the-token"}},
            .credentials = {{gitPasswordKey, "git-password"},
                            {gitUserKey, "git-user-name"},
                            {registryAuthKey, R"({"auths":{"ghcr.io":{"auth":"dXNlcjpwYXNz"}}})"}}};
        StorageAccess{"bucket-key", "bucket-secret", "session-token"}.addTo(start.credentials);
        const auto secrets = secretsOf(start, {{"IN_POD", "pod-secret"}, {"HOME", "/home/someone"}});
        QCOMPARE(
            masked(secrets,
                   "the-token git-password dXNlcjpwYXNz bucket-key bucket-secret session-token pod-secret "
                   "git-user-name /home/someone",
                   7),
            "*** *** *** *** *** *** *** git-user-name /home/someone");
    }
};

QTEST_GUILESS_MAIN(TestMasker)
#include "tst_masker.moc"
