#include "accounts/logins.h"
#include "keyring.h"
#include "secrets/keychain.h"
#include "services.h"
#include "workflows/launch/access.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

using namespace sortie;
using namespace sortie::test;

/// Logins in the keychain, and private repositories on a real git server.
class TestLogins : public QObject {
    Q_OBJECT

    Keyring m_keyring;
    Scratch m_scratch;
    Services m_services{m_scratch};

    static QByteArray fromGit(const QString &url, const QString &ref = "main")
    {
        return QString("project: {type: git, url: '%1', ref: %2}").arg(url, ref).toUtf8();
    }

    static Result<core::Access> checkBeforeRenting(const QString &name, const std::string &ref = {})
    {
        const core::Plan plan{.request = {.gitUrl = (gitServer + name).toStdString(), .gitRef = ref}};
        return core::checkAccess({.plan = plan, .target = "cheapest", .capabilities = {.rents = true}});
    }

private slots:
    void initTestCase()
    {
        if (!qEnvironmentVariableIsSet("SORTIE_TEST_CONTAINERS"))
            QSKIP("Run this through tests/containers/sandbox.sh.");
        qputenv("HOME", m_scratch.path("home").toUtf8());
        // A machine that saves every password that works.
        m_scratch.write("home/.gitconfig",
                        "[credential]\nhelper = store\n[user]\nname = test\nemail = test@example.com\n"
                        "[init]\ndefaultBranch = main\n[protocol \"file\"]\nallow = always\n");
        m_scratch.write("git/private-part/part.txt", "part\n");
        m_scratch.write("git/private/code.txt", "code\n");
        m_scratch.write("git/public/code.txt", "open\n");
        const char *script = R"(for name in private-part public private; do (
            cd $name; git init -q
            [ $name != private ] || git submodule add -q ../private-part part
            git add .; git commit -qm First; git tag v1
        ) done)";
        VERIFY_STATUS(runProgram("bash", {"-ec", script}, m_scratch.path("git")), 0);
        m_services.startGit();
    }

    void imageNames_data()
    {
        QTest::addColumn<QString>("parts");
        const QByteArray digest = "sha256:" + QByteArray(64, 'a');
        QTest::newRow("ubuntu") << "docker.io library/ubuntu latest";
        QTest::newRow("ubuntu:22.04") << "docker.io library/ubuntu 22.04";
        QTest::newRow("pytorch/pytorch:2.1-cuda12") << "docker.io pytorch/pytorch 2.1-cuda12";
        QTest::newRow("index.docker.io/a/b") << "docker.io a/b latest";
        QTest::newRow("nvcr.io/nvidia/pytorch:24.01-py3") << "nvcr.io nvidia/pytorch 24.01-py3";
        QTest::newRow("lab:5000/a") << "lab:5000 a latest";
        QTest::newRow("localhost/a:1@" + digest) << "localhost a " + QString(digest);
        for (const char *bad : {"--privileged", "Ubuntu", "a b", "a:", "https://ghcr.io/a", "a/../b", "a\n"})
            QTest::newRow(bad) << "";
    }
    void imageNames()
    {
        const Result<core::ImageName> name = core::ImageName::parse(QTest::currentDataTag());
        QTEST(name ? name->registry + ' ' + name->repository + ' ' + name->version : QString(""), "parts");
    }

    void loginsAreKeptByServer()
    {
        VERIFY_STATUS(addLogin("registry", "https://index.docker.io/v1/"), 0);
        QCOMPARE(core::registryLogin("team/model:1").value_or(core::Login()).password, servicePassword);
        QVERIFY(!core::registryLogin("ghcr.io/team/model:1"));
        QCOMPARE(runSortie({"login", "list", "--json"}).json().toJson(QJsonDocument::Compact),
                 R"([{"kind":"registry","server":"docker.io","user":"trainer"}])");
        VERIFY_STATUS(addLogin("registry", "not a server"), 2);
        VERIFY_STATUS(addLogin("registry", "ghcr.io", ""), 2);
        VERIFY_STATUS(addLogin("hub", "ghcr.io"), 2);

        VERIFY_OK(secrets::remove("registry-login/docker.io"));
        VERIFY_CONTAINS(failureOf(core::findLogin(core::LoginKind::Registry, "docker.io")).c_str(),
                        "Unlock it");
        VERIFY_STATUS(runSortie({"login", "remove", "registry", "docker.io"}), 0);
        QVERIFY(runSortie({"login", "list", "--json"}).json().array().isEmpty());
    }

    void repositoryIsCheckedBeforeRenting()
    {
        VERIFY_OK(checkBeforeRenting("/public", "v1"));
        VERIFY_CONTAINS(failureOf(checkBeforeRenting("/private")).c_str(), "is private, or does not exist");
        VERIFY_STATUS(addLogin("git", gitServer, "wrong"), 0);
        VERIFY_CONTAINS(failureOf(checkBeforeRenting("/private")).c_str(), "refuses your login");
        VERIFY_OK(checkBeforeRenting("/public"));

        VERIFY_STATUS(addLogin("git", gitServer + "/private"), 0);
        const Result<core::Access> access = checkBeforeRenting("/private/", "main");
        VERIFY_OK(access);
        QCOMPARE(access->warnings, QStringList());
        VERIFY_CONTAINS(failureOf(checkBeforeRenting("/private-gone")).c_str(), "Correct project.url");
        VERIFY_CONTAINS(failureOf(checkBeforeRenting("/private", "mai")).c_str(), "no branch or tag \"mai\"");
    }

    void privateCloneLeavesNoPassword()
    {
        // Notes the command lines of all processes while git runs, and git's own.
        const QString spy = m_scratch.write(
            "bin/git",
            "#!/bin/sh\ncat /proc/[0-9]*/cmdline >>~/seen 2>/dev/null\nexec /usr/bin/git \"$@\"\n");
        QFile::setPermissions(spy, QFile::ReadOwner | QFile::ExeOwner);
        qputenv("PATH", m_scratch.path("bin").toUtf8() + ':' + qgetenv("PATH"));
        const Project project(m_scratch, "clone");
        project.setScript({"cat code.txt part/part.txt", "env >variables"}, fromGit(gitServer + "/private"));
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, 0);
        VERIFY_CONTAINS(outcome.out, "code\npart\n");
        QVERIFY(contentsOf(m_scratch.path("home/seen")).contains("fetch"));
        QVERIFY(!QFile::exists(m_scratch.path("home/.git-credentials")));
        QCOMPARE(tracesOfPassword(m_scratch.path()), QStringList());
        QVERIFY(!project.run({"--dry-run"}).out.contains("moth"));
    }

    void loginGoesToNoOtherServer()
    {
        const Project project(m_scratch, "other");
        project.setScript({"true"}, fromGit("https://127.0.0.1:8443/private"));
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.err, "sortie login add git");
        QCOMPARE(newestJob()["reason"].toString(), "clone_failed");
    }

    void passwordInAnAddressIsRefused()
    {
        const Project project(m_scratch, "address");
        for (const char *user : {"me:hunter2", "ghp_hunter2"}) {
            project.setScript({"true"}, fromGit(QString("https://%1@localhost:8443/private").arg(user)));
            const Outcome outcome = project.run();
            VERIFY_STATUS(outcome, 2);
            VERIFY_CONTAINS(outcome.err, "holds a password or token");
            QVERIFY(!outcome.err.contains("hunter2"));
        }
    }
};

QTEST_GUILESS_MAIN(TestLogins)
#include "tst_logins.moc"
