#include "spec/script.h"
#include "spec/shownscript.h"
#include "testsupport.h"

#include <QDir>
#include <QProcess>
#include <QRandomGenerator>
#include <QStandardPaths>
#include <QTest>

using namespace sortie;
using namespace sortie::spec;

namespace {

/// A script in which "@" is a mention, and what it must print with "@" as the value.
struct Context {
    QString script;
    QString output;
    bool bashOnly = false;
};

const QList<Context> contexts = {
    {"show @", "<@>"},
    {"show a@b @@", "<a@b><@@>"},
    {R"(show "a @ b" 'c @ d')", "<a @ b><c @ d>"},
    {R"(show "it's @" 'say "@"' \'@\")", R"(<it's @><say "@"><'@">)"},
    {R"(show "\"@\\" @)", R"(<"@\><@>)"},
    {R"x(show "$(show @ "@" '@')" @)x", "<<@><@><@>><@>"},
    {R"x(show "a$(show "$(show '@')") @")x", "<a<<@>> @>"},
    {R"x(show "$( (show @); show @ )@")x", "<<@><@>@>"},
    {R"x(show "$(case a in a) show @;; esac) @")x", "<<@> @>"},
    {R"x(show "$(show case) @")x", "<<case> @>"},
    {R"(x=`show @ '@'`; show "$x" "`show @`")", "<<@><@>><<@>>"},
    {R"(show ${unset:-@} "${unset:-@}" "${unset:-'@'}" ${unset:-'@'})", "<@><@><'@'><@>"},
    {R"(x=@tail; show "${x#@}" ${#unset} @)", "<tail><0><@>"},
    {"case x@ in x@) show same;; esac; case zzz in @) show glob;; esac", "<same>"},
    {"true # don't @\nshow @ a#'@'", "<@><a#@>"},
    {"show $((1 << 2)) '@'\nshow @", "<4><@><@>"},
    {"show \\\n  @ $@", "<@><$@>"},
    {"cat <<EOF\nit's \"@\" $((1+1)) $(show @)\nEOF\nshow @", "it's \"@\" 2 <@>\n<@>"},
    {"cat <<'EOF'\n$HOME `x` \\@ \\\nSORTIE_END\nEOF\nshow @", "$HOME `x` \\@ \\\nSORTIE_END\n<@>"},
    {"cat <<-\"THE END\"\n\t$x @\n\tTHE END\nshow @", "$x @\n<@>"},
    {"cat <<\\A; cat <<B; show @\n$x\nA\n'@'\nB", "$x\n'@'\n<@>"},
    {"show \"$(cat <<'EOF'\n[@] $x\nEOF\n)\"", "<[@] $x>"},
    {R"(show $'a\'@\tb')", "<a'@\tb>", true},
    {"cat <<< @; show '@'", "@\n<@>", true},
    {R"(a=(@ "@"); show "${a[@]}"; [[ zzz == @ ]] || show no)", "<@><@><no>", true},
};

QString randomValue(QRandomGenerator &random)
{
    static const QStringList pieces = {" ",
                                       "\n",
                                       "\t",
                                       "'",
                                       "\"",
                                       "\\",
                                       "$",
                                       "`",
                                       "*",
                                       "?",
                                       "[a-z]",
                                       ";",
                                       "&",
                                       "|",
                                       "#",
                                       "~",
                                       "!",
                                       "é",
                                       "{a,b}",
                                       ")",
                                       "}",
                                       "$HOME",
                                       "$(touch made)",
                                       "`touch made`",
                                       "> made",
                                       "\nEOF\n",
                                       "${{ params.x }}",
                                       "-n",
                                       "%s"};
    QString value;
    for (int count = random.bounded(7); count > 0; --count)
        value += pieces[random.bounded(pieces.size())];
    return value;
}

QString withMentions(QString script)
{
    return script.replace("[@]}", "[\1]}").replace('@', "${{ params.x }}").replace('\1', '@');
}

} // namespace

class TestSpecScript : public QObject {
    Q_OBJECT

private slots:
    void valuesStayText_data()
    {
        QTest::addColumn<QString>("shell");
        QTest::newRow("bash") << "bash";
        QTest::newRow("dash") << "dash";
    }

    /// Random values, in random runs of the contexts, split into entries at random.
    void valuesStayText()
    {
        QFETCH(QString, shell);
        if (QStandardPaths::findExecutable(shell).isEmpty())
            QSKIP("This shell is not installed");
        const test::Scratch scratch;
        scratch.write("work/decoy", "for patterns to match");
        QRandomGenerator random(7);
        for (int round = 0; round < 200; ++round) {
            QStringList entries = {R"(show() { printf '<%s>' "$@"; })"};
            QString expected;
            for (qsizetype i = 0; i < 3; ++i) {
                const Context &context =
                    contexts[i == 0 ? round % contexts.size() : random.bounded(contexts.size())];
                if (context.bashOnly && shell != "bash")
                    continue;
                const QString script = withMentions(context.script);
                entries += random.bounded(2) == 0 ? QStringList(script) : script.split('\n');
                expected += context.output;
            }
            const QString value = randomValue(random);
            const QStringList rendered = renderScript(entries);
            QCOMPARE(rendered.size(), entries.size());

            QProcess process;
            process.setWorkingDirectory(scratch.path("work"));
            process.start("env", {paramVariable("x") + '=' + value, shell, "-c", rendered.join('\n')});
            QVERIFY(process.waitForFinished(60'000));
            const QString output = process.readAllStandardOutput() + process.readAllStandardError();
            expected.replace('@', value);
            QVERIFY2(output == expected,
                     qPrintable(rendered.join('\n') + "\ngave\n" + output + "\nnot\n" + expected));
        }
        QCOMPARE(QDir(scratch.path("work")).entryList(QDir::Files), QStringList{"decoy"});
    }

    void leavesOtherTextAlone()
    {
        const QStringList entries = {"cat <<'EOF'\n$x\nEOF", R"(echo \${{ params.x }})", "# ${{ params.x }}",
                                     "", "echo '"};
        QCOMPARE(renderScript(entries), entries);
        QVERIFY(findScriptMentions(entries).isEmpty());
    }

    void shownValuesAreQuotedForTheirPlace()
    {
        const auto shown = [](const char *script, const QString &value) {
            return shownScript({withMentions(script)}, {{"x", value}});
        };
        QCOMPARE(shown("go --lr @ --to=runs/@ $((@))", "0.01"), "go --lr 0.01 --to=runs/0.01 $((0.01))");
        QCOMPARE(shown("go @", ""), "go ''");
        QCOMPARE(shownScript({"go ${{ params.x }}"}, {}), "go ${{ params.x }}");
        const QString value = R"(a "b" 'c' $d `e` \f)";
        for (const char *script : {R"(printf '%s\n' @)", R"(printf '%s\n' "@")", R"(printf '%s\n' '@')",
                                   R"(printf '%s\n' $'@')", "cat <<END\n@\nEND", "cat <<'END'\n@\nEND"})
            QCOMPARE(test::runProgram("bash", {"-c", shown(script, value)}).out, value.toUtf8() + '\n');
    }

    void shownSwitchesAndListsAreWorkedOut()
    {
        const QStringList script{"printf '<%s>' \\\n"
                                 "  $(if ${{ params.on }}; then echo --on; fi) \\\n"
                                 "  $(if ! ${{ params.on }}; then printf '%s ' -n; fi) \\\n"
                                 "  ${SORTIE_PARAM_my_text:+--text=${{ params.my-text }}} \\\n"
                                 "  ${SORTIE_PARAM_list:+--list $SORTIE_PARAM_list} \\\n"
                                 "  $(for word in $SORTIE_PARAM_list; do echo --each=$word; done) \\\n"
                                 "  $(for _ in $(seq ${{ params.n }}); do echo -v; done) \\\n"
                                 "  \"n=${SORTIE_PARAM_n}\" '$SORTIE_PARAM_n'"};
        const auto verify = [&](const ParamValues &values, const QString &expected) {
            QCOMPARE(shownScript(script, values), expected);
            QStringList job;
            for (auto value = values.cbegin(); value != values.cend(); ++value)
                job << paramVariable(value.key()) + '=' + value.value();
            job << "sh" << "-c" << renderScript(script);
            QCOMPARE(test::runProgram("sh", {"-c", expected}).out, test::runProgram("env", job).out);
        };
        verify(
            {{"on", "true"}, {"my-text", "a b"}, {"list", "1 x;y"}, {"n", "2"}},
            "printf '<%s>' --on --text='a b' --list 1 'x;y' --each=1 --each='x;y' -v -v \"n=2\" '$SORTIE_PARAM_n'");
        verify({{"on", "false"}, {"my-text", ""}, {"list", ""}, {"n", "0"}},
               "printf '<%s>' -n \"n=0\" '$SORTIE_PARAM_n'");
    }

    void knowsArithmetic_data()
    {
        QTest::addColumn<bool>("arithmetic");
        for (const char *script :
             {"echo $((@ * 2))", "echo \"$(( (1) + @ ))\"", "((x = @))", "echo $[@]", "echo ${a[ @ ]}",
              "echo ${a:@}", "[[ 1 -lt @ ]]", "for ((i=0; i<@; i++)); do :; done", "a[1+@]=2", "let x=@"})
            QTest::newRow(script) << true;
        for (const char *script : {"echo $((1)) @", "echo ${a:-@}", "[[ 1 -lt 2 && @ == a ]]", "[ @ -lt 2 ]",
                                   "a[1]=@", "let x=1; echo let @"})
            QTest::newRow(script) << false;
    }

    void knowsArithmetic()
    {
        QFETCH(bool, arithmetic);
        const auto found = findScriptMentions({"true", withMentions(QTest::currentDataTag())});
        QCOMPARE(found.size(), 1);
        QCOMPARE(found[0].entry, 1);
        QCOMPARE(found[0].inArithmetic, arithmetic);
    }

    void survivesAnyNesting()
    {
        for (const char *opener : {"$(", "\"$(", "${a:-", "$((", "`\"", "cat <<A\n$(", "[[ $("})
            QCOMPARE(renderScript({QString(opener).repeated(20'000) + "${{ params.x }}"}).size(), 1);
    }

    void substitutesPlainTextOnce()
    {
        QCOMPARE(
            substituteParams("${{params.a}}/${{ params.b-c }}", {{"a", "${{ params.b-c }}"}, {"b-c", "$'"}}),
            "${{ params.b-c }}/$'");
        QCOMPARE(paramVariable("b-c"), "SORTIE_PARAM_b_c");
    }

    void resolvesParams_data()
    {
        QTest::addColumn<QString>("outcome");
        QTest::newRow("n=010") << "10";
        QTest::newRow("n=1e2") << "100";
        QTest::newRow("n=1.5") << "Set n to a whole number, not \"1.5\".";
        QTest::newRow("n=0") << "Set n to 1 or more, not \"0\".";
        QTest::newRow("n=1;ls") << "Set n to a whole number, not \"1;ls\".";
        QTest::newRow("rate= 1e-3") << "1e-3";
        QTest::newRow("rate=nan") << "Set rate to a number such as 0.5, not \"nan\".";
        QTest::newRow("rate=2") << "Set rate to 1 or less, not \"2\".";
        QTest::newRow("amp=Yes") << "true";
        QTest::newRow("size=huge") << "Set size to one of s, a=b, not \"huge\".";
        QTest::newRow("size=a=b") << "a=b";
        QTest::newRow("rat=1") << "There is no parameter \"rat\". Did you mean \"rate\"?";
        QTest::newRow("n") << "Write a parameter as NAME=VALUE, not \"n\".";
    }

    void resolvesParams()
    {
        QFETCH(QString, outcome);
        using enum Param::Type;
        const QList<Param> params = {{"n", Int, "5", 1},
                                     {"rate", Float, "0.5", {}, 1},
                                     {"amp", Bool, "false"},
                                     {"size", String, "s", {}, {}, {"s", "a=b"}}};
        const QString assignment = QTest::currentDataTag();
        const auto values = resolveParams(params, QStringList(assignment));
        QCOMPARE(values ? values->value(assignment.section('=', 0, 0))
                        : QString::fromStdString(values.error().message.english()),
                 outcome);
        QVERIFY(!values || values->size() == params.size());
        QVERIFY(!resolveParams({{"needed"}}, QStringList()));
    }
};

QTEST_GUILESS_MAIN(TestSpecScript)
#include "tst_specscript.moc"
