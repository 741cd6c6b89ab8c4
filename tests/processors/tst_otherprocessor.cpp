#include "jobtestsupport.h"
#include "sshserver.h"
#include "support/processors.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTcpSocket>
#include <QTest>

#include <cstring>
#include <elf.h>

using namespace sortie;
using namespace sortie::test;

/// The agent, uv and micromamba for the other processor, which is ARM on an x86-64 computer, under QEMU and
/// over a real sshd. The host's shell and Python are this computer's, and its uname is a mock.
class TestOtherProcessor : public QObject {
    Q_OBJECT

    const QString m_processor = processors::all().last();
    const bool m_isArm = m_processor == processors::arm;
    Scratch m_scratch;
    std::optional<SshServer> m_server;

    void mock(const QString &name, const QByteArray &script) const
    {
        QFile::setPermissions(m_scratch.write("mock/" + name, "#!/bin/sh\n" + script + '\n'),
                              QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }

    /// Whether the one file of that name below the host's folder is the same as `original`.
    [[nodiscard]] bool hostHas(const QString &folder, const QString &name, const QString &original) const
    {
        const QString found =
            runProgram("find", {m_server->home() + "/.sortie/" + folder, "-type", "f", "-name", name}).out;
        return QFile::exists(original) && contentsOf(found.trimmed()) == contentsOf(original);
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        mock("uname",
             "case $1 in -sm) echo Linux " + m_processor.toUtf8() + ";; *) /bin/uname \"$@\";; esac");
        // micromamba needs a C library. QEMU looks below this folder for every path, so it has nothing else.
        QDir().mkpath(m_scratch.path("system"));
        for (const QString folder : {"/lib", "/lib64"})
            QFile::link(depsPath(m_processor + "/system" + folder), m_scratch.path("system" + folder));
        m_server.emplace(m_scratch, "other", 2222,
                         QStringList{"SetEnv HOME=" + m_scratch.path("other/home") +
                                     " PATH=" + m_scratch.path("mock") + ":/usr/bin:/bin" +
                                     " QEMU_LD_PREFIX=" + m_scratch.path("system") +
                                     (m_isArm ? " QEMU_PAGESIZE=65536" : "")}); // As on a GH200.
        m_scratch.write("other/home/.profile",
                        "PATH=" + m_scratch.path("mock").toUtf8() + ":/usr/bin:/bin\n");
        m_server->addAsHost();
    }

    void programsLoadWhateverThePageSize_data()
    {
        QTest::addColumn<QString>("path");
        QTest::newRow("agent") << processors::agentPath(m_processor);
        for (const char *tool : {"uv", "micromamba"})
            QTest::newRow(tool) << processors::toolPath(tool, m_processor);
    }
    void programsLoadWhateverThePageSize()
    {
        QFETCH(QString, path);
        const QByteArray bytes = contentsOf(path);
        QVERIFY(bytes.startsWith(ELFMAG));
        Elf64_Ehdr header{};
        std::memcpy(&header, bytes.data(), sizeof header);
        QCOMPARE(header.e_machine, m_isArm ? EM_AARCH64 : EM_X86_64);
        for (std::size_t index = 0; index < header.e_phnum; ++index) {
            Elf64_Phdr segment{};
            std::memcpy(&segment, bytes.data() + header.e_phoff + (index * sizeof segment), sizeof segment);
            QVERIFY(segment.p_type != PT_LOAD || segment.p_align >= (m_isArm ? 65536 : 4096));
            QVERIFY(segment.p_type != PT_INTERP || path.contains("micromamba"));
        }
    }

    void aJobHasCurvesOutputsAndAConsole()
    {
        const Project project(m_scratch, "trained", "other");
        project.write("données/é.txt", "wren\n");
        project.setScript({"mkdir runs", "cp données/é.txt runs/best.pt",
                           R"(printf 'epoch,loss,coût\n0,2,2.5\n1,1,-1e-3\n' > runs/results.csv)",
                           "echo done ✓"});
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.out, "done ✓\n");
        QVERIFY(hostHas("agents", "*", processors::agentPath(m_processor)));

        const QString id = newestJob()["id"].toString();
        QCOMPARE(askAboutJob("metrics", id)["series"].toObject()["coût"].toArray(),
                 (QJsonArray{QJsonArray{0, 2.5}, QJsonArray{1, -0.001}}));
        VERIFY_STATUS(runSortie({"job", "fetch", id, "--to", m_scratch.path("fetched")}), 0);
        QCOMPARE(contentsOf(m_scratch.path("fetched/runs/best.pt")), "wren\n");

        // script gives the command a terminal, so it asks the agent for one.
        const QString console =
            buildPath("bin/sortie") + " ssh " + id + " -- 'tty; cat runs/best.pt; exit 7'";
        const Outcome typed = runProgram("script", {"-qec", console, "/dev/null"});
        VERIFY_STATUS(typed, 7);
        VERIFY_CONTAINS(typed.out, "wren");
        VERIFY_CONTAINS(typed.out, "/dev/pts/");
    }

    void aCancelEndsEveryProcess()
    {
        const Project project(m_scratch, "cancelled", "other");
        // No orphan is among them, since QEMU 7.2 refuses the call by which the agent adopts those.
        project.setScript({"setsid sleep 7001 &", "sleep 7002"});
        const QString id = project.start();
        QTRY_COMPARE_WITH_TIMEOUT(processesWith("sleep 700").size(), 2, timeout);
        VERIFY_STATUS(runSortie({"job", "cancel", id}), 0);
        QCOMPARE(askAboutJob("wait", id)["state"], "cancelled");
        QTRY_VERIFY_WITH_TIMEOUT(processesWith("sleep 700").isEmpty(), timeout);
    }

    void archivesAreDownloadedAndUnpacked()
    {
        const QString served = QFileInfo(m_scratch.write("served/é.txt", "robin\n")).path();
        QByteArray inputs;
        for (const QByteArray kind : {"gz", "bz2", "xz"}) {
            VERIFY_STATUS(runProgram("tar", {"-caf", "birds.tar." + kind, "é.txt"}, served), 0);
            inputs +=
                "{from: 'http://localhost:8000/birds.tar." + kind + "', to: " + kind + ", extract: true},";
        }
        QProcess server;
        server.start("/usr/bin/python3", {"-m", "http.server", "-b", "127.0.0.1", "-d", served, "8000"});
        const auto stop = qScopeGuard([&] {
            server.kill();
            server.waitForFinished();
        });
        const auto listens = [] {
            QTcpSocket socket;
            socket.connectToHost("127.0.0.1", 8000);
            return socket.waitForConnected();
        };
        QTRY_VERIFY_WITH_TIMEOUT(listens(), timeout);

        const Project project(m_scratch, "unpacked", "other");
        project.setScript({"cat gz/é.txt bz2/é.txt xz/é.txt"}, "io: {inputs: [" + inputs + "]}");
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, 0);
        VERIFY_CONTAINS(outcome.out, "robin\nrobin\nrobin\n");
    }

    void uvBuildsAnEnvironment()
    {
        const Project project(m_scratch, "pip", "other");
        runProgram("/usr/bin/python3",
                   {sourcePath("tests/deploy/make_wheel.py"), project.path(), "tiny", "2"});
        project.write("requirements.txt", "./tiny-2-py3-none-any.whl\n");
        project.setScript({"python -c 'import tiny; print(\"tiny\", tiny.VERSION)'", "uv --version"},
                          "environment: {pip: requirements.txt}");
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, 0);
        VERIFY_CONTAINS(outcome.out, "tiny 2\n");
        VERIFY_CONTAINS(outcome.out, m_processor + "-unknown-linux-musl");
        QVERIFY(hostHas("tools", "uv-0*", processors::toolPath("uv", m_processor)));
    }

    void micromambaBuildsAnEnvironmentForItsProcessor()
    {
        const QString channel = m_scratch.path("channel");
        VERIFY_STATUS(
            runProgram("/usr/bin/python3", {sourcePath("tests/processors/make_channel.py"), channel}), 0);
        const Project project(m_scratch, "conda", "other");
        project.write("conda.yml", "channels: ['file://" + channel.toUtf8() +
                                       "', nodefaults]\ndependencies: [platform]\n");
        project.setScript({"echo built for $(platform)"}, "environment: {conda: conda.yml}");
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, 0);
        VERIFY_CONTAINS(outcome.out, m_isArm ? "built for linux-aarch64\n" : "built for linux-64\n");
        QVERIFY(hostHas("tools", "micromamba", processors::toolPath("micromamba", m_processor)));
    }

    void aJetsonsGpuIsUsedThoughItHasNoFigures()
    {
        mock("nvidia-smi", R"sh(case $* in
            --query-gpu=index,uuid,memory.total*) echo '0, [N/A], [N/A], [N/A], [N/A], [N/A], [N/A], Orin (nvgpu)' ;;
            -L) echo 'GPU 0: Orin (nvgpu)' ;;
            esac)sh");
        const auto remove = qScopeGuard([this] { QFile::remove(m_scratch.path("mock/nvidia-smi")); });
        const Project project(m_scratch, "jetson", "other");
        project.setScript({"echo GPU $CUDA_VISIBLE_DEVICES"}, "resources: {accelerators: auto}");
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.out, "GPU 0\n");
    }

    void theDoctorListsBothAgents()
    {
        const QByteArray report = runSortie({"doctor"}).out;
        VERIFY_CONTAINS(report, " sortie-agent ");
        VERIFY_CONTAINS(report, " sortie-agent-" + m_processor + ' ');
    }
};

QTEST_GUILESS_MAIN(TestOtherProcessor)
#include "tst_otherprocessor.moc"
