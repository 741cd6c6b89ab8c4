#include "agent/data/archive.h"
#include "fixtures.h"
#include "platform/posix/walk.h"

#include <QDir>
#include <QTest>

using namespace sortie;
using namespace sortie::test;

namespace {

Result<void> extract(const QString &archive, const QString &folder)
{
    return agent::extractArchive({archive.toStdString(), "the archive", folder.toStdString()});
}

QStringList pathsBelow(const QString &folder)
{
    QStringList paths;
    walkTree(folder.toStdString(), [&](const std::string &path, const struct stat &) {
        paths.append(QString::fromStdString(path));
        return true;
    });
    return paths;
}

QString tar(const QString &entries, const QString &mode = "w")
{
    return "with tarfile.open(path, '" + mode + "') as t: " + entries;
}

} // namespace

class TestArchives : public QObject {
    Q_OBJECT

private slots:
    void unpacks_data()
    {
        QTest::addColumn<QString>("lines");
        const QString entries = "add(t, './set/café 猫.txt', b'one'); add(t, 'set/deep/big', b'x' * 700000)";
        for (const char *mode : {"w", "w:gz", "w:bz2", "w:xz"})
            QTest::newRow(mode) << tar(entries, mode);
        QTest::newRow("zip")
            << "with zipfile.ZipFile(path, 'w', zipfile.ZIP_DEFLATED) as z: "
               "z.writestr('set/café 猫.txt', 'one'); z.writestr('set/deep/big', 'x' * 700000)";
    }

    void unpacks()
    {
        QFETCH(QString, lines);
        const Scratch scratch;
        VERIFY_OK(extract(makeArchive(scratch.path("nameless"), lines), scratch.path("out")));
        QCOMPARE(pathsBelow(scratch.path("out")),
                 QStringList({"set", "set/café 猫.txt", "set/deep", "set/deep/big"}));
        QCOMPARE(contentsOf(scratch.path("out/set/café 猫.txt")), "one");
        QCOMPARE(contentsOf(scratch.path("out/set/deep/big")), QByteArray(700000, 'x'));
    }

    void unpacksOneCompressedFile()
    {
        const Scratch scratch;
        VERIFY_OK(extract(makeArchive(scratch.path("rows.csv.gz"),
                                      "import gzip; open(path, 'wb').write(gzip.compress(b'a,b'))"),
                          scratch.path("out")));
        QCOMPARE(contentsOf(scratch.path("out/rows.csv")), "a,b");
    }

    void keepsLinksThatStayInsideAndNothingSpecial()
    {
        const Scratch scratch;
        const QString archive = makeArchive(
            scratch.path("a.tar"),
            tar("add(t, 'a/tool', b'x', mode=0o6755); add(t, 'b/near', type=tarfile.SYMTYPE, linkname='../a/tool'); "
                "add(t, 'b/twin', type=tarfile.LNKTYPE, linkname='a/tool'); add(t, 'pipe', type=tarfile.FIFOTYPE); "
                "add(t, 'locked', b'y', mode=0)"));
        VERIFY_OK(extract(archive, scratch.path("out")));
        QCOMPARE(pathsBelow(scratch.path("out")),
                 QStringList({"a", "a/tool", "b", "b/near", "b/twin", "locked"}));
        QCOMPARE(contentsOf(scratch.path("out/b/near")) + contentsOf(scratch.path("out/b/twin")), "xx");
        struct stat status{};
        QCOMPARE(::stat(qPrintable(scratch.path("out/a/tool")), &status), 0);
        QCOMPARE(status.st_mode & 07700, 0700U);
        QCOMPARE(::stat(qPrintable(scratch.path("out/locked")), &status), 0);
        QCOMPARE(status.st_mode & 0700, 0600U);
    }

    void cannotWriteOutsideItsFolder_data()
    {
        // `beside` is a folder of the test's own, next to the one that is unpacked into.
        QTest::addColumn<QString>("lines");
        QTest::newRow("dots") << tar("add(t, '../beside/kept', b'new')");
        QTest::newRow("dots inside") << tar("add(t, 'a/../../beside/kept', b'new')");
        QTest::newRow("absolute") << tar("add(t, beside + '/kept', b'new')");
        QTest::newRow("dots in a zip")
            << "with zipfile.ZipFile(path, 'w') as z: z.writestr('../beside/kept', 'new')";
        QTest::newRow("through a link")
            << tar("add(t, 'l', type=tarfile.SYMTYPE, linkname='../beside'); add(t, 'l/kept', b'new')");
        QTest::newRow("absolute link")
            << tar("add(t, 'l', type=tarfile.SYMTYPE, linkname=beside); add(t, 'l/kept', b'new')");
        QTest::newRow("a chain of links")
            << tar("add(t, 'a/up', type=tarfile.SYMTYPE, linkname='..'); "
                   "add(t, 'l', type=tarfile.SYMTYPE, linkname='a/up/../beside')");
        QTest::newRow("a link made below a link") << tar(
            "add(t, 'here', type=tarfile.SYMTYPE, linkname='.'); add(t, 'here/l', type=tarfile.SYMTYPE, linkname='../beside')");
        QTest::newRow("hard link") << tar("add(t, 'h', type=tarfile.LNKTYPE, linkname='../beside/kept')");
        QTest::newRow("a link moved up by a hard link") << tar(
            "add(t, 'a/l', type=tarfile.SYMTYPE, linkname='../beside'); add(t, 'h', type=tarfile.LNKTYPE, linkname='a/l')");
        QTest::newRow("through a link that was there") << tar("add(t, 'planted/kept', b'new')");
    }

    void cannotWriteOutsideItsFolder()
    {
        QFETCH(QString, lines);
        const Scratch scratch;
        scratch.write("place/beside/kept", "old");
        QDir().mkpath(scratch.path("place/out"));
        QFile::link(scratch.path("place/beside"), scratch.path("place/out/planted"));
        const QString archive =
            makeArchive(scratch.path("a"), "beside = '" + scratch.path("place/beside") + "'\n" + lines);
        const Result<void> extracted = extract(archive, scratch.path("place/out"));
        QVERIFY(!extracted);
        VERIFY_CONTAINS(extracted.error().message.english().c_str(), "leads outside its folder");
        QCOMPARE(QDir(scratch.path("place")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList({"beside", "out"}));
        QCOMPARE(pathsBelow(scratch.path("place/beside")), QStringList{"kept"});
        QCOMPARE(contentsOf(scratch.path("place/beside/kept")), "old");
    }

    void refusesWhatIsNotWhole_data()
    {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("a web page") << "open(path, 'w').write('<html>Sign in</html>')"
                                    << "is not a zip, tar or 7z archive";
        QTest::newRow("empty") << "open(path, 'w')" << "cannot be unpacked";
        QTest::newRow("cut short") << "import os\n" + tar("add(t, 'f', os.urandom(300000))", "w:gz") +
                                          "\nos.truncate(path, 200000)"
                                   << "cut short";
        QTest::newRow("a changed byte")
            << "with zipfile.ZipFile(path, 'w') as z: z.writestr('f', 'x' * 1000)\n"
               "with open(path, 'r+b') as f: f.seek(500); f.write(b'y')"
            << "damaged";
    }

    void refusesWhatIsNotWhole()
    {
        QFETCH(QString, lines);
        QFETCH(QString, complaint);
        const Scratch scratch;
        const Result<void> extracted =
            extract(makeArchive(scratch.path("a.zip"), lines), scratch.path("out"));
        QVERIFY(!extracted);
        VERIFY_CONTAINS(extracted.error().message.english().c_str(), complaint);
    }
};

QTEST_GUILESS_MAIN(TestArchives)
#include "tst_archives.moc"
