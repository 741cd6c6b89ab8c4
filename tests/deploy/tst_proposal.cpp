#include "lineproject.h"
#include "support/text.h"
#include "targets/targets.h"
#include "workflows/proposal.h"

#include <QJsonArray>
#include <QTest>

using namespace sortie;
using namespace sortie::test;
using Kind = core::Question::Kind;

/// Jobs, sweeps and deployments have the same questions and limits.
class TestProposal : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    static QList<Kind> kindsOf(const QList<core::Question> &questions)
    {
        QList<Kind> kinds;
        for (const core::Question &question : questions)
            kinds.append(question.kind);
        return kinds;
    }

private slots:
    void launchNeedsEveryAnswer()
    {
        const Project project(m_scratch, "asking");
        project.setScript({"true"}, "params: {lr: 0.1}\nsecrets: [PROPOSAL_KEY]");
        QVERIFY(QFile::resize(project.write("images.tar", ""), qint64(1100) << 20));
        const auto context = *targets::openContext(nullptr);
        const core::Plan plan = *core::makePlan(*spec::loadValidFile(project.path()), {{"lr", "0.2"}}, {});
        Result<core::Proposal> proposal = core::propose(*context, {plan, "local"}, {});
        VERIFY_OK(proposal);
        QCOMPARE(kindsOf(proposal->questions()),
                 QList({Kind::UnreadParams, Kind::LargeUpload, Kind::Secret}));

        proposal->review.gpuQuestion = "Run it on those GPUs?";
        proposal->review.estimate = {.needsKeyOnMachine = true, .hasNoLimit = true, .needsGraceChoice = true};
        const QList<Kind> all = kindsOf(proposal->questions());
        QCOMPARE(all.size(), 8);
        for (const Kind forgotten : all) {
            core::Answers answers{std::set<Kind>(all.begin(), all.end())};
            answers.agreed.erase(forgotten);
            QCOMPARE(kindsOf(proposal->questions(answers)), QList{forgotten});
            const Result<QString> launched = core::launch(*context, *proposal, answers, {});
            QVERIFY(!launched);
            QCOMPARE(launched.error().code, ErrorCode::NeedsConsent);
        }

        const core::Answers complete{std::set<Kind>(all.begin(), all.end())};
        VERIFY_CONTAINS(core::launch(*context, *proposal, complete, {}).error().message, "PROPOSAL_KEY");
        proposal->review.gpuRefusal = "It has no GPU.";
        VERIFY_CONTAINS(core::launch(*context, *proposal, complete, {}).error().message, "It has no GPU.");
        QVERIFY(context->store().jobs()->isEmpty());
    }

    void aPlanThatIsMadeAnewBringsItsOwnQuestions()
    {
        const Project project(m_scratch, "growing");
        project.setScript({"true"});
        const auto context = *targets::openContext(nullptr);
        const spec::LoadedSpec loaded = *spec::loadValidFile(project.path());
        core::Proposal proposal = *core::propose(*context, {*core::makePlan(loaded, {}, {}), "local"}, {});
        QVERIFY(proposal.questions().isEmpty());
        QVERIFY(QFile::resize(project.write("images.tar", ""), qint64(1100) << 20));
        proposal.plan = *core::makePlan(loaded, {}, {});
        VERIFY_CONTAINS(core::launch(*context, proposal, {}, {}).error().message, "Upload it all?");
    }

    void deployAsksAboutALargeUpload()
    {
        const LineProject project(m_scratch, "heavy");
        project.train();
        QVERIFY(QFile::resize(project.write("images.tar", ""), qint64(1100) << 20));
        VERIFY_CONTAINS(runSortie({"deploy", "heavy", "--on", "local", "--spec", project.path()}).err,
                        "Upload it all? Add --yes to agree.");
        QVERIFY(runSortie({"deploy", "list", "--json"}).json().array().isEmpty());
    }

    void capsAreThoseOfASpec()
    {
        const LineProject project(m_scratch, "capped");
        for (const auto &[command, option] :
             {std::pair{"deploy", "--budget"}, {"deploy", "--max-hours"}, {"sweep", "--budget"}}) {
            const Outcome refused = runSortie({command, "--on", "local", option, "2e9"}, project.path());
            VERIFY_STATUS(refused, 2);
            VERIFY_CONTAINS(refused.err, "1000000000");
        }
    }
};

QTEST_GUILESS_MAIN(TestProposal)
#include "tst_proposal.moc"
