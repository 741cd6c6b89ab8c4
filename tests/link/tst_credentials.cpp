#include "link/sync/credentials.h"
#include "link/sync/scan.h"
#include "protocol/credentialnames.h"
#include "testsupport.h"

#include <QTest>

#include <sys/inotify.h>
#include <unistd.h>

using namespace sortie;
using namespace sortie::test;

static QByteArray keyText(const QByteArray &kind = "RSA ", const QByteArray &lineEnd = "\n")
{
    return "-----BEGIN " + kind + "PRIVATE KEY-----" + lineEnd + QByteArray("Ab3/").repeated(16) + lineEnd +
           "-----END " + kind + "PRIVATE KEY-----" + lineEnd;
}

static QStringList sent(const Result<link::Scan> &scan)
{
    QStringList paths;
    for (const protocol::Entry &entry : scan->manifest) {
        if (entry.kind != protocol::Entry::Kind::Folder)
            paths.append(QString::fromStdString(entry.path));
    }
    return paths;
}

static QStringList named(const Result<link::Scan> &scan)
{
    QStringList paths;
    for (const std::string &path : scan->credentials)
        paths.append(QString::fromStdString(path));
    return paths;
}

class TestCredentials : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;

    void write(const QString &path, const QByteArray &text = "x") const
    {
        m_scratch->write("p/" + path, text);
    }
    [[nodiscard]] Result<link::Scan> scan() const
    {
        return link::scanWorkspace(m_scratch->path("p"), {}, {});
    }
    [[nodiscard]] int shell(const QString &script) const
    {
        return runProgram("sh", {"-c", script}, m_scratch->path("p")).status;
    }

private slots:
    void init()
    {
        m_scratch.emplace();
        qputenv("HOME", m_scratch->path("home").toUtf8());
        qunsetenv("XDG_CONFIG_HOME");
    }

    void namesAreKnown()
    {
        for (const char *path :
             {"/p/.env", "/p/a/.env.local", "/p/.env.production", "/p/prod.env", "/p/.envrc", "/p/id_ed25519",
              "/p/.aws/credentials", "/p/.netrc", "/p/Kaggle.json", "/p/.docker/config.json",
              "/p/.kube/config", "/p/.streamlit/secrets.toml", "/p/client_secret_1.json", "/p/a.p12",
              "/p/.dvc/config.local"})
            QVERIFY2(protocol::hasCredentialName(path), path);
        for (const char *path :
             {"/p/.env.example", "/p/.env.local.sample", "/p/.env-template", "/p/example.env",
              "/p/id_rsa.pub", "/p/env.py", "/p/.env.yml", "/p/environment.yml", "/p/ca.pem",
              "/p/credentials.py", "/p/config.json", "/p/tokenizer.json", "/p/answers.key"})
            QVERIFY2(!protocol::hasCredentialName(path), path);
        for (const char *path : {".env", "a/rclone.conf", "gh/hosts.yml", "server.pem"})
            QVERIFY2(protocol::isCredentialOutput(path, false), path);
        QVERIFY(!protocol::isCredentialOutput(".env.example", false));
        QVERIFY(protocol::isCredentialOutput("a/.ssh", true));
        QVERIFY(!protocol::isCredentialOutput("config", true) &&
                !protocol::isCredentialOutput("docker", true));
    }

    void keysAreKnownByTheirText()
    {
        write("deploy", keyText("OPENSSH "));
        write("notes.txt", "The server's:\r\n" + keyText("EC ", "\r\n"));
        write("project-1234.json", R"({"private_key": ")" + keyText("", "\\n") + R"("})");
        write("signing.asc", keyText("PGP ").replace("KEY-----\n", "KEY BLOCK-----\n\n"));
        write("ca.pem", keyText().replace("RSA PRIVATE KEY", "CERTIFICATE"));
        write("parse.py", R"(HEADER = "-----BEGIN RSA PRIVATE KEY-----\n")");
        write("README.md", "-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----\n");
        write(".env/bin/activate"); // A virtual environment.
        QCOMPARE(sent(scan()), (QStringList{".env/bin/activate", "README.md", "ca.pem", "parse.py"}));
        QCOMPARE(named(scan()), (QStringList{"deploy", "notes.txt", "project-1234.json", "signing.asc"}));
    }

    void onlyGitAndSortieignoreSendThem()
    {
        for (const char *path :
             {".env", "back.env", "tracked.env", "lib/tracked.env", "lib/.env", "keys/id_rsa"})
            write(path);
        write(".gitignore", "!.env\n");
        write(".sortieignore", "!back.env\n!keys/\n");
        QCOMPARE(
            shell("git init -q . && git add tracked.env && cd lib && git init -q . && git add tracked.env"),
            0);
        QCOMPARE(sent(scan()),
                 (QStringList{".gitignore", ".sortieignore", "back.env", "lib/tracked.env", "tracked.env"}));
        QCOMPARE(named(scan()), (QStringList{".env", "keys/id_rsa", "lib/.env"}));
    }

    void ignoredOnesAreNamedToo()
    {
        write(".gitignore", ".env\n.aws/\n*.pem\nruns/\n");
        for (const char *path : {".env", ".aws/credentials", ".aws/config", "runs/a"})
            write(path);
        write("server.pem", keyText());
        QCOMPARE(named(scan()), (QStringList{".aws/credentials", ".env", "server.pem"}));
        const Outcome listed = runSortie({"files", m_scratch->path("p")});
        QCOMPARE(listed.out, ".gitignore\n");
        VERIFY_CONTAINS(listed.err, "stay on this computer: .aws/credentials, .env, server.pem.");
    }

    void usersIgnoreFileNeedsNoRepository()
    {
        write("a.mine");
        write("b.theirs");
        m_scratch->write("home/.config/git/ignore", "*.mine\n");
        QCOMPARE(sent(scan()), QStringList{"b.theirs"});
        m_scratch->write("home/.gitconfig", "[core]\nexcludesFile = ~/rules\n");
        m_scratch->write("home/rules", "*.theirs\n");
        QCOMPARE(sent(scan()), QStringList{"a.mine"});

        m_scratch->write(".gitignore", "p/\n");
        QCOMPARE(shell("git init -q .."), 0);
        QCOMPARE(sent(scan()), QStringList{"a.mine"});
    }

    void inputsAreScreened()
    {
        const QString project = m_scratch->path("p");
        for (const char *path : {"data/a.txt", "data/kaggle.json", "data/.env"})
            write(path);
        m_scratch->write("pool/key", keyText());
        QCOMPARE(shell("ln -s ../../pool/key data/linked"), 0);
        write(".sortieignore", "!.env\n");
        const Result<link::Scan> inside = link::scanDataset(project + "/data", project, {});
        QCOMPARE(sent(inside), (QStringList{".env", "a.txt"}));
        QCOMPARE(named(inside), (QStringList{"kaggle.json", "linked"}));
        QCOMPARE(sent(link::scanDataset(project + "/data/kaggle.json", project, {})),
                 QStringList{"kaggle.json"});

        // The project's rules do not reach a folder outside it.
        m_scratch->write("pool/.env", "x");
        m_scratch->write("pool/.sortieignore", "!key\n");
        QCOMPARE(named(link::scanDataset(m_scratch->path("pool"), project, {})), QStringList{".env"});
    }

    void copyIsScreenedByItsProject()
    {
        write("tracked.env");
        QCOMPARE(shell("git init -q . && git add ."), 0);
        for (const char *path : {"copy/.env", "copy/tracked.env", "copy/app.py"})
            m_scratch->write(path, "x");
        QCOMPARE(sent(link::scanCopyOfProject(m_scratch->path("copy"), m_scratch->path("p"), {})),
                 (QStringList{"app.py", "tracked.env"}));
    }

    void onlyChangedFilesAreOpenedAgain()
    {
        for (int index = 0; index < 100; ++index)
            write("d/" + QString::number(index), QByteArray(keyText().size(), 'x'));
        const auto filesOpened = [this] {
            const int watch = ::inotify_init1(IN_NONBLOCK);
            ::inotify_add_watch(watch, qPrintable(m_scratch->path("p/d")), IN_OPEN);
            const bool scanned = bool(scan());
            int files = scanned ? 0 : -1;
            alignas(inotify_event) std::array<char, 16384> events{};
            const ssize_t size = ::read(watch, events.data(), events.size());
            for (ssize_t at = 0; at < size;) {
                const auto *event = reinterpret_cast<const inotify_event *>(events.data() + at);
                files += (event->mask & IN_ISDIR) == 0 ? 1 : 0;
                at += ssize_t(sizeof(inotify_event) + event->len);
            }
            ::close(watch);
            return files;
        };
        QCOMPARE(filesOpened(), 100);
        QTRY_VERIFY_WITH_TIMEOUT(filesOpened() < 50, 60'000);
        write("d/7", keyText());
        QCOMPARE(named(scan()), QStringList{"d/7"});
    }
};

QTEST_GUILESS_MAIN(TestCredentials)
#include "tst_credentials.moc"
