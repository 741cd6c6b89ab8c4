#include "samplescripts.h"
#include "spec/load.h"
#include "spec/script.h"
#include "spec/shownscript.h"
#include "starters/templates.h"
#include "testsupport.h"

#include <QTest>

using namespace sortie;

namespace {

/// Each script prints what it was given as JSON, so that the real libraries judge the command.
const QByteArray show =
    "import json\ndef show(values): print(json.dumps(values, default=repr, sort_keys=True))\n";

class Project {
public:
    /// `python` is an environment below the folder that packaging/setup.sh fills.
    Project(const QMap<QString, QByteArray> &files, const QString &python = "trainers")
        : m_path(test::depsPath(python + "/bin") + ':' + qEnvironmentVariable("PATH"))
    {
        m_scratch.write("p/show.py", show);
        for (auto file = files.cbegin(); file != files.cend(); ++file)
            m_scratch.write("p/" + file.key(), file.value());
        logIfFailed(starters::createProject(m_scratch.path("p"), "blank"));
        loaded = spec::loadFile(m_scratch.path("p")).valueOr({});
        if (!loaded.problems.isEmpty())
            qWarning("%s", test::contentsOf(loaded.path).constData());
    }

    [[nodiscard]] QString names() const
    {
        QStringList all;
        for (const spec::Param &each : loaded.spec.params)
            all.append(each.name + ':' + "sifb"[int(each.type)]);
        return all.join(' ');
    }

    [[nodiscard]] spec::Param param(const QString &name) const
    {
        const auto found = std::ranges::find(loaded.spec.params, name, &spec::Param::name);
        return found == loaded.spec.params.end() ? spec::Param() : *found;
    }

    [[nodiscard]] QString byHand(const QString &command) const { return run({}, command); }

    [[nodiscard]] QString launched(const QStringList &assignments = {}) const
    {
        const auto values = spec::resolveParams(loaded.spec.params, assignments);
        if (!values)
            return QString::fromStdString(values.error().message.english());
        QStringList variables;
        for (auto value = values->cbegin(); value != values->cend(); ++value)
            variables.append(spec::paramVariable(value.key()) + '=' + value.value());
        return run(variables, spec::renderScript(loaded.spec.run.script).join('\n'));
    }

    /// As the review has it.
    [[nodiscard]] QString shown(const QStringList &assignments) const
    {
        return spec::shownScript(loaded.spec.run.script,
                                 *spec::resolveParams(loaded.spec.params, assignments));
    }

    spec::LoadedSpec loaded;

private:
    [[nodiscard]] QString run(const QStringList &variables, const QString &script) const
    {
        const test::Outcome outcome = test::runProgram(
            "env", variables + QStringList{"PATH=" + m_path, "sh", "-ec", script}, m_scratch.path("p"), 600);
        // A failure never equals another.
        static int failures = 0;
        return outcome.status == 0 ? QString(outcome.out)
                                   : QString::number(++failures) + outcome.err.right(400);
    }

    test::Scratch m_scratch;
    QString m_path;
};

} // namespace

class TestOptions : public QObject {
    Q_OBJECT

private slots:
    void argparseTypes()
    {
        const Project project({{"train.py", samples::argparseTypes}});
        QVERIFY(project.loaded.problems.isEmpty());
        QCOMPARE(
            project.names(),
            "epochs:i lr:f shift:f name:s optimizer:s schedule:s seed:i untyped:s workers:i "
            "config:s n:b cache:b ema:b shuffle:b pin:b flip:b sizes:s globs:s tag:s verbose:i hf_token:s");
        QCOMPARE(project.param("epochs").defaultValue, "10");
        QCOMPARE(project.param("epochs").help, "Passes, 100% of them");
        QCOMPARE(project.param("optimizer").choices, (QStringList{"sgd", "adam"}));
        QCOMPARE(project.param("workers").help, "Left empty, it is os.cpu_count().");
        QVERIFY(!test::contentsOf(project.loaded.path).contains("kept-out"));
        QCOMPARE(project.launched(), project.byHand("python train.py"));
        QCOMPARE(
            project.launched({"epochs=3", "name=-a  b;\"", "schedule=cos", "seed=0", "config=x y", "n=true",
                              "cache=false", "ema=false", "shuffle=false", "pin=true", "flip=false",
                              "sizes=1 2 3", "globs=*.py", "tag=a b", "verbose=2"}),
            project.byHand(
                "python train.py -e 3 '--name=-a  b;\"' --schedule cos --seed 0 --config 'x y' -n --no-cache --no-ema "
                "--shuffle '' --pin 1 --flip no --sizes 1 2 3 --globs '*.py' --tag a --tag b -vv"));
        QCOMPARE(
            project.shown({"name=a b", "seed=0", "n=true", "cache=false", "tag=a b", "verbose=2"}),
            "set -f\npython train.py --epochs=10 --lr=0.001 --shift=-1e-07 --name='a b' --optimizer=sgd --seed=0 "
            "-n --no-cache --sizes 32 64 --tag=a --tag=b --verbose --verbose");
        VERIFY_CONTAINS(project.launched({"seed=x"}), "whole number");
    }

    void argparseAcrossModules()
    {
        const Project project({{"train.py", samples::optionsUser},
                               {"lab/__init__.py", ""},
                               {"lab/sizes.py", "DEFAULTS = {'batch': 16}\n"},
                               {"lab/options.py", samples::optionClasses}});
        QCOMPARE(project.names(), "data:s batch_size:i model:s beta1:f beta2:f amp:b steps:i hours:f");
        VERIFY_CONTAINS(project.launched(), "has no default");
        QCOMPARE(project.launched({"data=d", "model=m"}), project.byHand("python train.py d --model m"));
        QCOMPARE(project.launched({"data=d", "model=m", "amp=false", "hours=2"}),
                 project.byHand("python train.py d --model m --no-amp --hours 2"));
    }

    void argparseSubcommandWithDefaultsFromAFile()
    {
        const Project project({{"a.json", R"({"lr": 0.5})"}, {"train.py", samples::subcommands}});
        QCOMPARE(project.names(), "device:s lr:f");
        QCOMPARE(project.launched(), project.byHand("python train.py train"));
        QCOMPARE(project.launched({"lr=2"}), project.byHand("python train.py train --lr 2"));
    }

    void click()
    {
        const Project project({{"train.py", samples::click}}, "moto");
        QCOMPARE(project.names(), "debug:b data:s max_epochs:i rate:f kind:s amp:b tag:s s:i");
        QCOMPARE(project.param("max_epochs").max, 99);
        QCOMPARE(project.launched({"data=d"}), project.byHand("python train.py fit d"));
        QCOMPARE(project.launched({"data=d", "debug=false", "rate=2", "amp=true", "tag=x y", "s=-1"}),
                 project.byHand("python train.py --no-debug fit d --lr 2 --amp --tag x --tag y -s -1"));
    }

    void typer()
    {
        const Project project({{"train.py", samples::typer}}, "text");
        QCOMPARE(project.names(), "data:s batch_size:i lr:f seed:i limit:i amp:b size:s layer:s");
        QCOMPARE(project.param("size").choices, (QStringList{"s", "l"}));
        QCOMPARE(project.launched({"data=d"}), project.byHand("python train.py d"));
        QCOMPARE(
            project.launched({"data=d", "batch_size=2", "lr=3", "limit=4", "amp=false", "size=l", "layer=7"}),
            project.byHand(
                "python train.py d --batch-size 2 --rate 3 --limit 4 --no-amp --size l --layer 7"));
    }

    void hydra()
    {
        const Project project(
            {{"train.py", samples::hydra},
             {"conf/config.yaml", "defaults: [_self_, {model: small}, {experiment: null}]\n"
                                  "epochs: 3\nshare: 1.0\nname: '007'\namp: true\nseed: null\nlong: 5\n"
                                  "out: runs/${name}\ntags: [a]\nloader: {workers: 2}\n"},
             {"conf/model/small.yaml", "lr: 0.1\nwidth: 8\n"},
             {"conf/model/large.yaml", "width: 64\n"},
             {"conf/experiment/long.yaml", "# @package _global_\nlong: 50\n"}});
        QCOMPARE(
            project.names(),
            "model:s experiment:s epochs:i share:f name:s amp:b seed:s long:i out:s tags:s loader_workers:i model_lr:f");
        QCOMPARE(project.launched(), project.byHand("python train.py"));
        QCOMPARE(
            project.launched(
                {"model=large", "experiment=long", "name=a, b=1", "amp=false", "seed=4", "tags=[x,y]"}),
            project.byHand(
                "python train.py model=large experiment=long \"name='a, b=1'\" amp=false seed=4 'tags=[x,y]'"));
    }

    /// Today's Hydra refuses this form, so it cannot judge the command.
    void hydraWithAFileAsItsConfigPath()
    {
        const Project project({{"train.py", "import hydra\n@hydra.main(config_path=\"conf/config.yaml\")\n"
                                            "def main(config): pass\nmain()\n"},
                               {"conf/config.yaml", "defaults: [{model: small}]\nepochs: 3\nlr: 0.1\n"},
                               {"conf/model/small.yaml", "model: {width: 8}\n"},
                               {"conf/model/large.yaml", "model: {width: 64}\n"}});
        QCOMPARE(project.names(), "model:s epochs:i lr:f");
        const QString command = project.shown({"model=large", "epochs=5"});
        VERIFY_CONTAINS(command, "model=large");
        VERIFY_CONTAINS(command, "epochs=5");
    }

    void abseil()
    {
        const Project project({{"train.py", samples::abseil}});
        QCOMPARE(project.names(), "steps:i kind:s amp:b tags:s");
        QCOMPARE(project.launched(), project.byHand("python train.py"));
        QCOMPARE(project.launched({"amp=false", "tags=a,b"}),
                 project.byHand("python train.py --noamp --tags a,b"));
    }

    void huggingFaceDataclasses()
    {
        const Project project({{"train.py", samples::dataclasses}}, "text");
        QCOMPARE(project.names(), "model:s rank:i limit:i fast:b targets:s");
        QCOMPARE(project.param("targets").defaultValue, "q v");
        QCOMPARE(project.launched({"model=m", "fast=false"}).trimmed(),
                 R"({"fast": false, "limit": null, "model": "m", "rank": 8, "targets": ["q", "v"]})");
    }

    void fire()
    {
        const Project project(
            {{"train.py",
              "import fire\ndef train(data, lr=0.1, amp=True, name='007'): pass\nfire.Fire(train)\n"}});
        QCOMPARE(project.names(), "data:s lr:f amp:b name:s");
        VERIFY_CONTAINS(project.loaded.spec.run.script[0], "echo --amp=False");
        QCOMPARE(project.param("name").defaultValue, ""); // Fire would not read it back as text.
    }

    void aScriptInAPackageRunsAsAModule()
    {
        const Project project({{"lab/__init__.py", ""},
                               {"lab/sizes.py", "SIZE = 4"},
                               {"lab/train.py", "from .sizes import SIZE\nprint(SIZE)"}});
        QCOMPARE(project.launched(), "4\n");
    }

    void survivesAnyScript_data()
    {
        QTest::addColumn<QByteArray>("script");
        QTest::newRow("binary") << QByteArray("\0\xff\xfe(((", 6);
        QTest::newRow("deep") << "x = " + QByteArray(50'000, '(') + '1' + QByteArray(50'000, ')');
        QTest::newRow("recursive") << QByteArray(
            "def f(x):\n  f(x + x)\n  f([x, *x])\nf('a')\nclass A(A): pass\nA().b()\nimport train");
        QTest::newRow("unfinished") << QByteArray(
            "import argparse\np = argparse.ArgumentParser(\np.add_argument('--a', default=");
        QTest::newRow("odd option") << QByteArray(
            "import argparse\np = argparse.ArgumentParser()\np.add_argument('--a;b')\np.parse_args()");
    }
    void survivesAnyScript()
    {
        QFETCH(QByteArray, script);
        const Project project({{"train.py", script}});
        QVERIFY(project.loaded.problems.isEmpty());
        QCOMPARE(project.loaded.spec.run.script, QStringList{"python train.py"});
    }
};

QTEST_GUILESS_MAIN(TestOptions)
#include "tst_options.moc"
