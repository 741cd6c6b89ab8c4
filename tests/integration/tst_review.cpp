#include "jobtestsupport.h"
#include "keyring.h"
#include "lineproject.h"
#include "plan/dotenvoffer.h"
#include "savedtext.h"
#include "secrets/dotenv.h"
#include "secrets/keychain.h"
#include "spec/load.h"
#include "spec/paramuse.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

using namespace sortie;
using namespace sortie::test;

/// What a launch from the command line says, asks and keeps on this computer.
class TestReview : public QObject {
    Q_OBJECT

    std::optional<Keyring> m_keyring;
    std::optional<Scratch> m_scratch;

    [[nodiscard]] Project project(const QString &name = "p") const { return {*m_scratch, name}; }

private slots:
    void initTestCase() { m_keyring.emplace(); }
    void init() { m_scratch.emplace(); }

    void dotenvIsReadAsPeopleWriteIt()
    {
        const secrets::Dotenv dotenv = secrets::parseDotenv("export A=1\r\n"
                                                            "# a comment\r\n"
                                                            "\r\n"
                                                            "  B = two words # why\r\n"
                                                            "C=\"a \\\"b\\\" # c\\n\" # why\r\n"
                                                            "D='${A} \\n'\r\n"
                                                            "E=\"first\r\nF=second\"\r\n"
                                                            "G=p$ss#word=\r\n"
                                                            "nonsense\r\n"
                                                            "H=${A}/${UNSET_HERE:-x}\r\n"
                                                            "I= # none\r\n"
                                                            "A=3\r\n"
                                                            "J=\"open\r\n"
                                                            "K=é");
        QStringList read;
        for (const secrets::DotenvEntry &entry : dotenv.entries)
            read.append(entry.name + '=' + entry.value);
        QCOMPARE(read, (QStringList{"A=3", "B=two words", "C=a \"b\" # c\n", "D=${A} \\n",
                                    "E=first\nF=second", "G=p$ss#word=", "H=1/x", "I=", "K=é"}));
        QCOMPARE(dotenv.badLines, (QList<int>{10, 14}));
        for (const QByteArray &bytes : savedForms("A=é\nB=2\n")) {
            m_scratch->write(".env", bytes);
            QCOMPARE(secrets::readDotenv(m_scratch->path("sortie.yml")).valueOr({}).valueOf("A"), "é");
        }
    }

    void dotenvInALegacyEncodingIsNamed()
    {
        const Project p = project();
        p.write(".env", "REVIEW_KEY=caf\xe9\n");
        p.setScript({"true"});
        VERIFY_CONTAINS(p.run().err, ".env is not UTF-8");
        p.setScript({"true"}, "secrets: [REVIEW_KEY]");
        const Outcome refused = p.run();
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.err, ".env is not UTF-8");
    }

    void secretsAreToldFromSettings()
    {
        for (const char *text :
             {"WANDB_API_KEY=abc", "hf_token=abc", "DB_PASSWORD=1234", "AWS_ACCESS_KEY_ID=abc", "APIKEY2=abc",
              "DB=postgres://me:pw@db/x", "ROBOFLOW=Zx81kQp0aLm3Vb7Tn2Ws",
              "DATA=https://example.com/a?sig=abc", "HF=hf_abcdefghij", "TOKEN=abc\nHEADER=x-${TOKEN}"})
            QVERIFY2(secrets::parseDotenv(text).entries.last().isSecret, text);
        for (const char *text : {"WANDB_PROJECT=birds", "TOKENIZERS_PARALLELISM=false", "MAX_TOKENS=512",
                                 "USE_AUTH=true", "LR=1e-3", "MODEL=meta-llama/Llama-3.1-8B-Instruct",
                                 "MLFLOW_TRACKING_URI=https://example.com:5000", "KEYPOINTS=17"})
            QVERIFY2(!secrets::parseDotenv(text).entries.last().isSecret, text);
    }

    void offerPutsNamesAndSettingsInTheSpec()
    {
        const Project p = project();
        p.setScript({"true"}, "secrets: OLD_KEY # mine\nenv: [MODE=a]");
        p.write(
            ".env",
            "OLD_KEY=k1\nAPI_KEY=hunter2\nMODE=b\nVERSION=1.10\nNOTE='a: #b'\nPATH=/mine\nEMPTY=\noops\n");
        const auto offered = [&] {
            return core::dotenvOfferFor(*core::makePlan(*spec::loadFile(p.path()), {}, {}));
        };
        VERIFY_CONTAINS(offered().warnings.join('\n'), "differ in MODE");
        VERIFY_CONTAINS(offered().warnings.join('\n'), "skipped: 8.");
        const Result<QString> text = core::withOffer(contentsOf(p.path("sortie.yml")), offered());
        VERIFY_OK(text);
        QVERIFY(!text->contains("hunter2"));
        const spec::LoadedSpec loaded = spec::loadText(*text);
        QCOMPARE(loaded.spec.secrets, (QStringList{"OLD_KEY", "API_KEY"}));
        QCOMPARE(loaded.json["env"].toObject(),
                 (QJsonObject{{"MODE", "a"}, {"VERSION", "1.10"}, {"NOTE", "a: #b"}}));
        p.write("sortie.yml", text->toUtf8());
        QVERIFY(offered().isEmpty());
    }

    void credentialsStayAndAreNamed()
    {
        const Project p = project();
        p.write(".gitignore", ".env\n");
        p.write(".env", "API_KEY=hunter2\nMODE=fast\n");
        p.write("id_rsa", "x");
        m_scratch->write("birds/kaggle.json", "{}");
        m_scratch->write("birds/a.txt", QByteArray(3000, 'x'));
        p.setScript({"ls -A . data/"}, "io: {inputs: [{from: ../birds, to: data}]}");
        const Outcome ran = p.run({"--yes"});
        QCOMPARE(ran.out, ".:\n.gitignore\ndata\nsortie.yml\n\ndata/:\na.txt\n");
        for (const Outcome &outcome : {ran, p.run({"--dry-run", "--json"})}) {
            VERIFY_CONTAINS(outcome.err, "stay on this computer: .env, id_rsa, data/kaggle.json.");
            VERIFY_CONTAINS(outcome.err, "secrets: [API_KEY]");
            VERIFY_CONTAINS(outcome.err, "With the inputs from this computer: 3 files, 3 KB");
            QVERIFY(!(outcome.out + outcome.err).contains("hunter2"));
        }
    }

    void versionsCodeIsScreened()
    {
        const LineProject line(*m_scratch, "line");
        line.write(".env", "API_KEY=hunter2\n");
        line.train();
        const auto deployment = [] { return runSortie({"deploy", "line", "--on", "local", "--dry-run"}); };
        const int files = deployment().json()["files"].toInt();
        QVERIFY(files > 0);
        QCOMPARE(runProgram("grep", {"-rl", "hunter2", m_scratch->path()}).out, line.path(".env\n").toUtf8());

        // As a version has it that was made before credential files stayed home.
        const QByteArrayList copies =
            runProgram("find", {m_scratch->path(), "-path", "*/code/files"}).out.trimmed().split('\n');
        for (const QByteArray &copy : copies)
            QVERIFY(QFile::copy(line.path(".env"), copy + "/.env"));
        QCOMPARE(deployment().json()["files"].toInt(), files);
        VERIFY_CONTAINS(deployment().err, "stay on this computer: .env.");
    }

    void secretsComeFromTheProjectsOwnDotenv()
    {
        const Project first = project("first");
        const Project second = project("first/second");
        for (const Project &p : {first, second})
            p.setScript({"printf %s \"$REVIEW_KEY\" | wc -c", ": ${{ params.x }}"},
                        "secrets: [REVIEW_KEY]\nparams: {x: 1}");
        first.write(".env", "REVIEW_KEY=tok-3f9a7c\n");
        QCOMPARE(first.run().out, "10\n");
        const QString id = newestJob()["id"].toString();
        VERIFY_CONTAINS(second.run().err, "The job needs the secret REVIEW_KEY");

        VERIFY_OK(secrets::write(secrets::jobSecretKey("REVIEW_KEY"), "stale"));
        first.write(".env", "REVIEW_KEY=tok-3f9a7c-new\n");
        QCOMPARE(first.run().out, "14\n");
        QCOMPARE(second.run().out, "5\n");
        QCOMPARE(runSortie({"job", "again", id}).out, "14\n");
        VERIFY_STATUS(runSortie({"sweep", "--on", "local", "--param", "x=1,2"}, first.path()), 0);
        QCOMPARE(logOf(newestJob()["id"].toString()), "14\n");
        QCOMPARE(runProgram("grep", {"-rl", "tok-3f9a7c", m_scratch->path()}).out,
                 first.path(".env\n").toUtf8());
    }

    void commandAndChangesAreShown()
    {
        const Project p = project();
        p.setScript({"echo --lr ${{ params.lr }} --name ${{ params.name }}"}, "params: {lr: 0.1, name: a b}");
        for (const char *name : {"edited", "removed", "touched"})
            p.write(name, "1");
        const Outcome first = p.run({"--param", "lr=0.5"});
        VERIFY_CONTAINS(first.err, "The job runs:\n  echo --lr 0.5 --name 'a b'\n");
        QVERIFY(!first.err.contains("last launch"));
        VERIFY_CONTAINS(p.run().err, "No file of the project has changed");

        p.write("edited", "2");
        p.write("touched", "1");
        p.write("added", "1");
        QVERIFY(QFile::remove(p.path("removed")));
        for (const Outcome &outcome : {p.run({"--dry-run"}), p.run()})
            VERIFY_CONTAINS(outcome.err, "last launch: edited (edited), added (added), removed (removed)\n");
    }

    void codeIsSearchedForVariables()
    {
        const auto unread = [](const char *code) {
            return spec::paramsNotReadBy(code, {"lr", "lr-min", "aug_flip"}).join(' ');
        };
        QCOMPARE(unread("os.environ['SORTIE_PARAM_lr_min']"), "lr aug_flip");
        QCOMPARE(unread("go ${SORTIE_PARAM_lr}"), "lr-min aug_flip");
        QCOMPARE(unread("os.environ['SORTIE_PARAM_LR']\n  # SORTIE_PARAM_lr"), "lr lr-min aug_flip");
        QCOMPARE(unread("f'SORTIE_PARAM_aug_{kind}'"), "lr lr-min");
        QCOMPARE(unread("f'SORTIE_PARAM_{name}'"), "");
        QCOMPARE(unread("key.startswith('SORTIE_PARAM')"), "");
    }

    void unreadParameterIsAskedAbout()
    {
        const Project p = project();
        p.setScript(
            {"sh train.sh", "# --lr ${{ params.lr }}"},
            "params:\n  lr: 0.1 # SORTIE_PARAM_lr\n  seed: 1\n  mode: a\nenv: {MODE: '${{ params.mode }}'}");
        p.write("train.sh", "echo $SORTIE_PARAM_seed\n");
        p.write("README.md", "Each parameter is in SORTIE_PARAM_<name>.");
        p.write(".gitignore", "old.sh\n");
        p.write("old.sh", "echo $SORTIE_PARAM_lr\n");
        const QJsonArray problems = runSortie({"check", "--json"}, p.path()).json()["problems"].toArray();
        QCOMPARE(problems.size(), 1);
        QCOMPARE(problems[0]["severity"], "warning");
        QCOMPARE(problems[0]["line"], 4);
        VERIFY_CONTAINS(problems[0]["message"].toString(), "Nothing reads the parameter \"lr\"");

        for (const Outcome &refused :
             {p.run(), runSortie({"sweep", "--on", "local", "--param", "lr=1,2"}, p.path())}) {
            VERIFY_STATUS(refused, 1);
            VERIFY_CONTAINS(refused.err, "Launch anyway? Add --yes");
        }
        QVERIFY(newestJob().isEmpty());
        VERIFY_STATUS(p.run({"--dry-run"}), 0);
        QCOMPARE(p.run({"--yes"}).out, "1\n");

        const Project cloned = project("cloned");
        cloned.setScript({"true"}, "params: {lr: 0.1}\nproject: {url: 'https://example.com/a.git'}");
        QCOMPARE(runSortie({"check"}, cloned.path()).err, "");
    }
};

QTEST_GUILESS_MAIN(TestReview)
#include "tst_review.moc"
