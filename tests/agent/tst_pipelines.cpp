#include "protocol/pipelines.h"
#include "testsupport.h"

#include <QTest>

using namespace sortie::test;

/// The status of a step's pipelines, in each shell that a machine or an image may have.
class TestPipelines : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    Outcome runStep(const QString &shell, const QString &script)
    {
        std::vector<std::string> lines;
        for (const QString &line : script.split('\n'))
            lines.push_back(line.toStdString());
        const QString file =
            m_scratch.write("step.sh", contentsOf(sourcePath("src/agent/scripts/step-lines.sh")) +
                                           sortie::protocol::stepScript(lines).c_str());
        return runProgram("env",
                          QStringList{"--default-signal=PIPE", "PYTHONUNBUFFERED=1", "PATH=/usr/bin:/bin"} +
                              shell.split(' ') + QStringList{file},
                          m_scratch.path());
    }

    static void addColumns()
    {
        QTest::addColumn<QString>("shell");
        QTest::addColumn<QString>("script");
        QTest::addColumn<QByteArray>("output");
        QTest::addColumn<int>("status");
    }

    static void row(const QStringList &shells, const QString &script, const QByteArray &output,
                    int status = 0)
    {
        for (const QString &shell : shells)
            QTest::newRow(qPrintable(shell + ": " + QString(script).replace('\n', " / ")))
                << shell << script << output << status;
    }

    void check()
    {
        QFETCH(QString, shell);
        QFETCH(QString, script);
        QFETCH(int, status);
        const Outcome outcome = runStep(shell, script);
        VERIFY_SHOWING(outcome.status == status,
                       (QByteArray::number(outcome.status) + outcome.err).constData());
        QTEST(outcome.out, "output");
    }

    const QStringList m_bash{"bash"};
    const QStringList m_withPipefail{"bash", "busybox sh"};
    const QStringList m_all{"bash", "busybox sh", "dash"};

private slots:
    void initTestCase()
    {
        m_scratch.write("many.py", "import itertools\nfor n in itertools.count(): print(n)\n");
        m_scratch.write("crash.py", "print('started')\nraise SystemExit('crashed')\n");
        m_scratch.write("late.py", "import select\nprint('started')\np = select.poll()\np.register(1, 0)\n"
                                   "p.poll(300)\nraise SystemExit('crashed')\n");
        m_scratch.write("env.sh", "first=$(yes | head -n 1)\nnone=$(false | cat)\n");
    }

    void aFailureAnywhereFailsTheStep_data()
    {
        addColumns();
        row(m_withPipefail, "python3 crash.py | tee log\necho on", "started\n", 1);
        row(m_withPipefail, "python3 crash.py 2>&1 | head -n 9", "started\ncrashed\n", 1);
        row(m_withPipefail, "python3 late.py | grep -q started", "", 1);
        row(m_withPipefail, "false | true", "", 1);
        row(m_withPipefail, "echo a | (cat; exit 3) | cat", "a\n", 3);
        row(m_withPipefail, "yes | (read -r _; exit 4)", "", 4);
        row(m_withPipefail, "train() { false; echo on; }\ntrain | cat", "", 1);
        row(m_withPipefail, "x=$(exit 5 | cat)\necho on", "", 5);
        row(m_withPipefail, "false | cat && echo no\necho on", "", 1);
        row(m_withPipefail, "false | cat || echo handled", "handled\n");
        row(m_withPipefail, ". ./env.sh\necho $first\nfalse | cat", "y\n", 1);
        row(m_withPipefail, "tail -n 1 missing | cat", "", 1);
        row(m_bash, "sh -c 'seq 999999; exit 3' | head -n 1", "1\n", 3);
        row(m_bash, "python3 crash.py |& cat", "started\ncrashed\n", 1);
    }
    void aFailureAnywhereFailsTheStep() { check(); }

    void aReaderMayStopEarly_data()
    {
        addColumns();
        row(m_all, "yes | head -n 1\necho on", "y\non\n");
        row(m_all, "python3 many.py | head -n 1", "0\n");
        row(m_all, "python3 many.py 2>&1 | head -n 1", "0\n");
        row(m_all, "PYTHONUNBUFFERED= python3 many.py 2>/dev/null | tee log | grep 1 | head -n 1", "1\n");
        row(m_all, "if python3 many.py | grep -q 7; then echo found; fi", "found\n");
        row(m_all, "! yes | grep -q y || echo found", "found\n");
        row(m_all, "yes | true && echo on", "on\n");
        row(m_all, "a=$(yes | head -n 1) b=\"`yes | head -n 1`\"\necho $a$b", "yy\n");
        row(m_all, "while true; do\necho a\ndone |\nhead -n 1", "a\n");
        row(m_all, "f() (yes | head -n 1)\nfor i in 1 2; do f; done", "y\ny\n");
        row(m_bash, "echo a > file\ntail -f file | grep -q a", "");
    }
    void aReaderMayStopEarly() { check(); }

    void aStepCanOptOut_data()
    {
        addColumns();
        row(m_all, "set +o pipefail\nfalse | cat\n. ./env.sh\nfalse | cat\necho on", "on\n");
        row(m_bash, "set +o pipefail\nexit 3 | cat; echo ${PIPESTATUS[@]} | cat", "3 0\n");
    }
    void aStepCanOptOut() { check(); }

    void otherTextMeansWhatItDid_data()
    {
        addColumns();
        row(m_all, "echo 'a|b' \"c|$(echo ')|' | cat)\" e\\|f ${x:-g|h} # i | j", "a|b c|)| e|f g|h\n");
        row(m_all, "cat <<'E' | cat\na | 'b\nE\nyes | head -n 1", "a | 'b\ny\n");
        row(m_all, "case b in\n(a|b) yes | head -n 1;;\nc|d) ;; esac | cat", "y\n");
        row(m_all, "echo $((1|2)) >| file; { { cat file; } } | cat", "3\n");
        row(m_all, "set -- a b; false || echo $? $# | cat", "1 2\n");
        row(m_all, "echo a \\\n| cat # b\necho c | # d\ncat", "a\nc\n");
        row(m_bash, "[[ a =~ ^(a|b)$ ]] && ((1|2)) && x=($(yes | head -n 1) 'a|b') && echo ${x[@]}",
            "y a|b\n");
        row(m_bash, "function f { cat <(yes | head -n 1) <<< a; }; time f | cat", "y\n");
        row(m_bash, "for ((i = 0; i < 1; i++)); do echo $'\\'|'; done &> /dev/stdout | cat", "'|\n");
        row(m_bash, "f() { echo a | cat; }; export -f f; bash -c f", "a\n");
    }
    void otherTextMeansWhatItDid() { check(); }

    void tracingShowsOnlyTheStepsCommands()
    {
        const Outcome outcome = runStep("bash", "set -x; yes | head -n 1; set +x");
        QCOMPARE(outcome.out, "y\n");
        VERIFY_SHOWING(outcome.err.count('\n') == 3, outcome.err.constData());
    }

    void whatIsNoScriptIsLeftForTheShell()
    {
        for (const std::string &text : {std::string("a | b 'c"), std::string("if a | b"),
                                        std::string("a | b )"), std::string(100'000, '(') + "a | b"})
            QCOMPARE(sortie::protocol::withWatchedPipelines({text}).front(), text);
    }
};

QTEST_GUILESS_MAIN(TestPipelines)
#include "tst_pipelines.moc"
