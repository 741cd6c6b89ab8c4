#include "link/sync/scan.h"
#include "savedtext.h"
#include "testsupport.h"

#include <QDir>
#include <QRandomGenerator>
#include <QTest>

using namespace sortie;
using namespace sortie::test;

class TestUploadList : public QObject {
    Q_OBJECT

    static QStringList uploaded(const QString &folder)
    {
        QStringList paths;
        for (const protocol::Entry &entry : link::scanWorkspace(folder, {}, {}).valueOr({}).manifest) {
            if (entry.kind != protocol::Entry::Kind::Folder)
                paths.append(QString::fromStdString(entry.path));
        }
        paths.sort();
        return paths;
    }

    static QStringList listedByGit(const QString &folder)
    {
        QStringList paths = QString(runProgram("git", {"ls-files", "-z", "-co", "--exclude-standard"}, folder)
                                        .out.replace('\0', '\n'))
                                .split('\n', Qt::SkipEmptyParts);
        paths.sort();
        return paths;
    }

    static void touchAll(const Scratch &scratch, const QStringList &paths)
    {
        for (const QString &path : paths)
            scratch.write(path, "");
    }

private slots:
    void rulesNeedNoRepository()
    {
        const Scratch scratch;
        scratch.write(".gitignore", "\xef\xbb\xbf"
                                    "data/*\r\n*.json\r\n!config.json\r\n");
        touchAll(scratch, {"data/a", "src/p/data/x.py", "a.json", "src/config.json"});
        QCOMPARE(uploaded(scratch.path()), (QStringList{".gitignore", "src/config.json", "src/p/data/x.py"}));
        QCOMPARE(runSortie({"files", scratch.path()}).out, ".gitignore\nsrc/config.json\nsrc/p/data/x.py\n");
        QCOMPARE(runSortie({"files", scratch.path("gone")}).status, 2);
    }

    void rulesAreReadAsPeopleSaveThem()
    {
        const Scratch scratch;
        touchAll(scratch, {"数据/a", "a.log", "train.py"});
        for (const QByteArray &bytes : savedForms("数据/\n*.log\n")) {
            scratch.write(".gitignore", bytes);
            QCOMPARE(uploaded(scratch.path()), (QStringList{".gitignore", "train.py"}));
        }
        scratch.write(".gitignore", "# caf\xe9\n*.log\n");
        QCOMPARE(uploaded(scratch.path()), (QStringList{".gitignore", "train.py", "数据/a"}));
        VERIFY_CONTAINS(link::scanWorkspace(scratch.path(), {}, {})->warnings.join(' '),
                        ".gitignore is not UTF-8");
    }

    void sortieignoreHasTheLastWord()
    {
        const Scratch scratch;
        scratch.write(".gitignore", "*.pt\n");
        scratch.write(".sortieignore", "!start.pt\ndocs/\n.*\n");
        touchAll(scratch, {"start.pt", "other.pt", "docs/a", "train.py"});
        QCOMPARE(uploaded(scratch.path()), (QStringList{"start.pt", "train.py"}));
    }

    void repositoryAroundTheProjectCounts()
    {
        const Scratch scratch;
        scratch.write(".gitignore", "*.log\n/p/build/\nscratch/\n");
        touchAll(scratch, {"p/a.log", "p/kept.log", "p/build/x", "p/build/deep/kept", "p/local", "p/main.py",
                           "scratch/q/a.log"});
        runProgram(
            "sh",
            {"-c",
             "git init -q . && echo local >> .git/info/exclude && git add -f p/kept.log p/build/deep/kept"},
            scratch.path());
        QCOMPARE(uploaded(scratch.path("p")), (QStringList{"build/deep/kept", "kept.log", "main.py"}));
        QCOMPARE(uploaded(scratch.path("p")), listedByGit(scratch.path("p")));
        QCOMPARE(uploaded(scratch.path("scratch/q")), QStringList{"a.log"});
    }

    void linksAreNeverFollowed()
    {
        const Scratch scratch;
        runProgram("sh",
                   {"-c", "ln -s . self; ln -s /etc outside; ln -s ../.. up; ln -s gone broken; mkfifo pipe"},
                   scratch.path());
        QCOMPARE(uploaded(scratch.path()), (QStringList{"broken", "outside", "self", "up"}));
        const QStringList warnings = link::scanWorkspace(scratch.path(), {}, {})->warnings;
        QCOMPARE(warnings.size(), 4);
        VERIFY_CONTAINS(warnings.join('\n'), "outside is a link to /etc, which is not uploaded");
        VERIFY_CONTAINS(warnings.join('\n'), "up is a link to ../.., which is not uploaded");
        VERIFY_CONTAINS(warnings.join('\n'), "broken is a link to gone, which does not exist");
    }

    void agreesWithGitOnRandomRules()
    {
        const Scratch scratch;
        runProgram("git", {"init", "-q", "."}, scratch.path());
        QRandomGenerator random(20);
        const auto pick = [&](const QStringList &choices) { return choices[random.bounded(choices.size())]; };
        const QStringList folders{"", "a/", "b/", "a/b/", "a/b/a/", "data/", "a/data/"};
        for (const QString &folder : folders) {
            for (const char *name : {"x.py", "y.json", "ab", "B1", "#c", "!d", "e f ", "[g]", "é"})
                scratch.write(folder + name, "");
        }
        const QStringList parts{"a",     "b",     "data",  "*",      "**",
                                "?",     "??",    "*.py",  "x.*",    "a*",
                                "*b",    "[a-c]", "[!a]*", "[^x].*", "[[:upper:]][[:digit:]]",
                                "\\#c",  "#c",    "\\!d",  "e f\\ ", "ab ",
                                "\\[g]", "[[]g]", "[g",    "é",      "y.json",
                                "[]a]b", "[^/]*"};
        for (int round = 0; round < 300; ++round) {
            QString rules;
            for (const char *folder : {"", "a/"}) {
                QString text;
                for (int lines = random.bounded(5); lines > 0; --lines) {
                    text += pick({"", "", "!"}) + pick({"", "", "/"}) + pick(parts);
                    for (int more = random.bounded(3); more > 0; --more)
                        text += '/' + pick(parts);
                    text += pick({"", "", "/"}) + '\n';
                }
                scratch.write(folder + QString(".gitignore"), text.toUtf8());
                rules += folder + (":\n" + text);
            }
            QVERIFY2(uploaded(scratch.path()) == listedByGit(scratch.path()), qPrintable(rules));
        }
    }
};

QTEST_GUILESS_MAIN(TestUploadList)
#include "tst_uploadlist.moc"
