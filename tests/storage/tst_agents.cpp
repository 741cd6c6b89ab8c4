#include "fixtures.h"
#include "minio.h"
#include "sshserver.h"

#include <QDir>
#include <QTest>

using namespace sortie::test;

/// Which agent a machine gets, and what works where none is for this computer. The host "arm" is this
/// computer, with a mock of uname.
class TestAgents : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::optional<SshServer> m_server;
    std::optional<Minio> m_store;

    void setPlatform(const QByteArray &platform) const
    {
        const QString uname = m_scratch.write("mock/uname", "#!/bin/sh\necho " + platform + '\n');
        QFile::setPermissions(uname, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }

    /// It is the real agent, and ends in its name so that it differs from the others.
    void install(const QString &name) const
    {
        const QString agent =
            m_scratch.write("bin/" + name, contentsOf(buildPath("bin/sortie-agent")) + name.toUtf8());
        QFile::setPermissions(agent, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }

    [[nodiscard]] Outcome runOn(const QString &target) const
    {
        const Project project(m_scratch, "plain", target);
        project.setScript({"true"});
        return project.run();
    }

    [[nodiscard]] QByteArrayList agentsOnHost() const
    {
        QByteArrayList names;
        const QDir folder(m_server->home() + "/.sortie/agents");
        for (const QString &file : folder.entryList(QDir::Files)) {
            const QByteArray bytes = contentsOf(folder.filePath(file));
            names.append(bytes.mid(bytes.lastIndexOf("sortie-agent")));
        }
        std::ranges::sort(names);
        return names;
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle() + Minio::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        qputenv("SORTIE_BIN_DIR", m_scratch.path("bin").toUtf8());
        m_server.emplace(m_scratch, "arm", 2222,
                         QStringList{"SetEnv HOME=" + m_scratch.path("arm/home") +
                                     " PATH=" + m_scratch.path("mock") + ":/usr/bin:/bin"});
        m_store.emplace(m_scratch);
        m_store->exportVariables();
        m_store->makeBucket("birds");
    }

    void init()
    {
        QDir(m_scratch.path("bin")).removeRecursively();
        QDir(m_server->home() + "/.sortie/agents").removeRecursively();
        setPlatform("Linux aarch64");
        install("sortie-agent-aarch64");
        QFile::link(buildPath("bin/sortie"), m_scratch.path("bin/sortie"));
        if (!runSortie({"host", "list"}).out.contains("arm"))
            m_server->addAsHost();
    }

    void aHostGetsTheAgentForItsProcessor()
    {
        install("sortie-agent");
        VERIFY_STATUS(runOn("arm"), 0);
        QCOMPARE(agentsOnHost(), QByteArrayList({"sortie-agent-aarch64"}));

        // As where a cluster's nodes share a home folder.
        setPlatform("Linux x86_64");
        VERIFY_STATUS(runOn("arm"), 0);
        QCOMPARE(agentsOnHost(), QByteArrayList({"sortie-agent", "sortie-agent-aarch64"}));
    }

    void aHostWithNoAgentIsRefused()
    {
        install("sortie-agent");
        setPlatform("Darwin arm64");
        const Outcome refused = runOn("arm");
        QVERIFY(refused.status > 0);
        VERIFY_CONTAINS(refused.err, "Sortie has no agent for arm, which is Darwin arm64. Choose another "
                                     "machine: it has agents for Linux x86_64, Linux aarch64.");
    }

    void onlyThisComputerIsRefusedWithoutItsAgent()
    {
        VERIFY_CONTAINS(runOn("local").err, "Sortie has no agent for this computer, which is Linux x86_64.");
        VERIFY_STATUS(runOn("arm"), 0);

        QFile::remove(m_scratch.path("bin/sortie-agent-aarch64"));
        VERIFY_CONTAINS(runOn("local").err, "sortie-agent is missing, so nothing can run on this computer.");
    }

    void dataIsCheckedWithNoAgentHere()
    {
        m_store->put("birds/in/robin.txt", "robin\n");
        // No one machine of a group is asked.
        VERIFY_STATUS(runSortie({"host", "add", "twin", m_server->address(), "--identity",
                                 m_server->keyFile(), "--host-key", m_server->fingerprint()}),
                      0);
        const Project project(m_scratch, "checked", "arm,twin");
        const auto run = [&](const QByteArray &more) {
            project.setScript({"grep robin robin.txt"}, "distributed: {nodes: 2}\n" + more);
            return project.run();
        };
        VERIFY_CONTAINS(run("io: {inputs: [{from: 's3://birds/none', to: data}]}").err,
                        "The input s3://birds/none does not exist.");
        VERIFY_CONTAINS(run("io: {outputs: [{from: out, to: 's3://absent/run'}]}").err,
                        "The bucket absent does not exist");
        VERIFY_STATUS(run("io: {inputs: [{from: 's3://birds/in/robin.txt', to: robin.txt}]}"), 0);
    }

    void outputsAreFetchedFromABucketWithNoAgentAtAll()
    {
        const Project project(m_scratch, "fetched", "arm");
        project.setScript({"mkdir out", "echo wren > out/a.txt", "head -c 40000000 /dev/zero > out/large"},
                          "io: {outputs: [{from: out, to: 's3://birds/run'}]}");
        const QString id = project.start();
        QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");
        m_server->stop();
        const auto restart = qScopeGuard([this] { m_server->start(); });
        QFile::remove(m_scratch.path("bin/sortie-agent-aarch64"));
        VERIFY_STATUS(runSortie({"job", "fetch", id, "--to", m_scratch.path("to")}), 0);
        QCOMPARE(contentsOf(m_scratch.path("to/out/a.txt")), "wren\n");
        QVERIFY(contentsOf(m_scratch.path("to/out/large")) == QByteArray(40'000'000, '\0'));
    }
};

QTEST_GUILESS_MAIN(TestAgents)
#include "tst_agents.moc"
