#include "spec/load.h"
#include "starters/inventory.h"
#include "testsupport.h"

#include <QTest>

using namespace sortie;

namespace {

QByteArray scriptWith(const QByteArray &lines)
{
    return "import argparse, os\np = argparse.ArgumentParser()\n" + lines + "\np.parse_args()\n";
}

spec::JobSpec setUp(const test::Scratch &scratch)
{
    return spec::loadText(starters::specFor(*starters::scanProject(scratch.path("p")))).spec;
}

QStringList inputsOf(const spec::JobSpec &spec)
{
    QStringList inputs;
    for (const spec::Input &input : spec.io.inputs)
        inputs.append(input.from == input.to ? input.to : input.from + " as " + input.to);
    inputs.sort();
    return inputs;
}

} // namespace

class TestInventory : public QObject {
    Q_OBJECT

private slots:
    void deepLearningTakesAGpuWhereThereIsOne()
    {
        using Mode = spec::Accelerators::Mode;
        const test::Scratch scratch;
        scratch.write("p/train.py", "import sklearn  # Not torch.\nimport torchy\n");
        scratch.write("p/requirements.txt", "scikit-learn\n# torch\n");
        QCOMPARE(setUp(scratch).resources.accelerators.mode, Mode::AsListed);
        scratch.write("p/net/model.py", "import os, torch.nn as nn\n");
        QCOMPARE(setUp(scratch).resources.accelerators.mode, Mode::Auto);
        scratch.write("p/net/model.py", "");
        scratch.write("p/requirements.txt", "jax[cuda12]>=0.4\n");
        QCOMPARE(setUp(scratch).resources.accelerators.mode, Mode::Auto);
    }

    void aModuleThatIsNotUtf8IsNamedAndStillAsksForAGpu()
    {
        const test::Scratch scratch;
        scratch.write("p/train.py", "import options\n");
        scratch.write("p/options.py",
                      "import torch  # \xd1\xb5\xc1\xb7\n" + scriptWith("p.add_argument('--lr')"));
        const QString warnings = starters::scanProject(scratch.path("p"))->warnings.join('\n');
        VERIFY_CONTAINS(warnings, "options.py");
        VERIFY_CONTAINS(warnings, "UTF-8");
        QCOMPARE(setUp(scratch).resources.accelerators.mode, spec::Accelerators::Mode::Auto);
    }

    void aSpecUnderAnotherNameIsNotShadowed()
    {
        const test::Scratch scratch;
        scratch.write("p/sortie.yaml", "version: 1\nrun: {script: [python train.py]}\n");
        scratch.write("p/train.py", "");
        VERIFY_CONTAINS(test::runSortie({"init", scratch.path("p")}).err, "sortie.yaml");
        QVERIFY(!QFile::exists(scratch.path("p/sortie.yml")));
    }

    void findsTheEnvironment_data()
    {
        QTest::addColumn<QByteArray>("pyproject");
        QTest::addColumn<QStringList>("others");
        QTest::addColumn<QString>("chosen");
        const QByteArray declared = "[project]\nname = 'a'\ndependencies = ['torch']\n";
        QTest::newRow("alone") << declared << QStringList() << "pyproject.toml";
        QTest::newRow("locked") << declared << QStringList{"uv.lock", "environment.yml", "requirements.txt"}
                                << "pyproject.toml";
        QTest::newRow("conda") << declared << QStringList{"environment.yml"} << "environment.yml";
        QTest::newRow("dynamic") << QByteArray("project.dynamic = ['dependencies']")
                                 << QStringList{"requirements.txt"} << "pyproject.toml";
        QTest::newRow("none listed") << QByteArray("[project]\ndependencies = []")
                                     << QStringList{"requirements.txt"} << "requirements.txt";
        QTest::newRow("linter") << QByteArray("# dependencies = ['a']\n[tool.ruff]\n") << QStringList() << "";
    }
    void findsTheEnvironment()
    {
        QFETCH(QByteArray, pyproject);
        QFETCH(QStringList, others);
        const test::Scratch scratch;
        scratch.write("p/pyproject.toml", pyproject);
        for (const QString &name : std::as_const(others))
            scratch.write("p/" + name, "");
        const spec::Environment found = setUp(scratch).environment;
        QTEST(found.conda + found.pip, "chosen");
    }

    void findsTheData_data()
    {
        QTest::addColumn<QByteArray>("ignored");
        QTest::addColumn<QStringList>("files");
        QTest::addColumn<QByteArray>("lines");
        QTest::addColumn<QStringList>("inputs");
        const auto roboflow = [](const QString &folder) {
            return QStringList{folder + "data.yaml", folder + "train/images/a.jpg",
                               folder + "train/labels/a.txt", folder + "valid/images/b.jpg",
                               folder + "valid/labels/b.txt"};
        };
        QTest::newRow("unnamed export") << QByteArray("datasets/") << roboflow("datasets/Moths-3/")
                                        << QByteArray() << QStringList{"datasets/Moths-3"};
        QTest::newRow("the named one of two")
            << QByteArray("sets") << roboflow("sets/a/") + roboflow("sets/b/")
            << QByteArray("p.add_argument('--data', default='./sets/b/data.yaml')") << QStringList{"sets/b"};
        QTest::newRow("in the root") << QByteArray("train/\nvalid/") << roboflow("")
                                     << QByteArray("YOLO().train(data='data.yaml')")
                                     << QStringList{"train", "valid"};
        QTest::newRow("tracked") << QByteArray() << roboflow("data/") << QByteArray() << QStringList();
        QTest::newRow("classes by ending")
            << QByteArray("*.png") << QStringList{"pets/cat/a.png", "pets/dog/b.png"} << QByteArray()
            << QStringList{"pets"};
        QTest::newRow("weights, and no results")
            << QByteArray("*.pt\nruns\ncheckpoints\n.env\n*.csv\nkey.json")
            << QStringList{"start.pt",         "base.pt", "last.pt",  "runs/a/a.png", "runs/b/b.png",
                           "checkpoints/a.pt", ".env",    "key.json", "tables/a.csv"}
            << QByteArray(
                   "p.add_argument('--weights', default='start.pt')\np.add_argument('--save-to', default='last.pt')\n"
                   "p.add_argument('--project', default='runs')\np.add_argument('--ckpt-dir', default='checkpoints')\n"
                   "p.add_argument('--env', default='.env')\np.add_argument('--key', default='key.json')\n"
                   "p.add_argument('--table', default=os.path.join(os.path.dirname(__file__), 'tables', 'a.csv'))\n"
                   "torch.save(YOLO('base.pt'), 'last.pt')")
            << QStringList{"base.pt", "start.pt", "tables/a.csv"};
        QTest::newRow("a model and a plain folder")
            << QByteArray("7B\ndata\n") << QStringList{"7B/config.json", "7B/model.safetensors", "data/a.bin"}
            << QByteArray("p.add_argument('--base-model')") << QStringList{"7B", "data"};
        QTest::newRow("beside the project") << QByteArray() << QStringList{"../corpus/a.txt"}
                                            << QByteArray("p.add_argument('--data-dir', default='../corpus')")
                                            << QStringList{"../corpus as corpus"};
    }
    void findsTheData()
    {
        QFETCH(QByteArray, ignored);
        QFETCH(QStringList, files);
        QFETCH(QByteArray, lines);
        const test::Scratch scratch;
        scratch.write("p/.gitignore", ignored);
        scratch.write("p/train.py", scriptWith(lines));
        for (const QString &name : std::as_const(files))
            scratch.write("p/" + name, "train: ../train/images\nval: ../valid/images\nnames: [a]\n");
        QTEST(inputsOf(setUp(scratch)), "inputs");
    }

    void pointsAnAbsoluteDefaultAtItsInput()
    {
        const test::Scratch scratch;
        scratch.write("disk/moths/images/a.jpg", "");
        scratch.write("disk/moths/labels/a.txt", "");
        scratch.write("p/train.py", scriptWith("p.add_argument('--data', default='" +
                                               scratch.write("disk/moths/moths.yaml", "").toUtf8() + "')"));
        const spec::JobSpec spec = setUp(scratch);
        QCOMPARE(inputsOf(spec), QStringList{scratch.path("disk/moths") + " as moths"});
        QCOMPARE(spec.params.value(0).defaultValue, "moths/moths.yaml");
    }

    void findsAScriptByWhatItDoes()
    {
        const test::Scratch scratch;
        const QByteArray trains = "if __name__ == '__main__':\n    model.fit(data)\n";
        scratch.write("p/demo.py", "if __name__ == '__main__':\n    model.predict(data)\n");
        scratch.write("p/qlora.py", trains);
        QCOMPARE(setUp(scratch).run.script, QStringList{"python qlora.py"});
        scratch.write("p/extras/train_other.py", trains);
        scratch.write("p/main.py", trains);
        QCOMPARE(setUp(scratch).run.script, QStringList{"python main.py"});
    }

    void initSaysWhatItFoundAndTakesAnotherScript()
    {
        const test::Scratch scratch;
        scratch.write("p/main.py", "print('Hello')");
        scratch.write("p/src/lab/train.py", "");
        scratch.write("p/tune it.py", scriptWith("p.add_argument('--lr', type=float, default=0.5)"));
        QCOMPARE(setUp(scratch).run.script, QStringList{"python src/lab/train.py"});

        const test::Outcome refused = test::runSortie({"init", "--script", "../a.py"}, scratch.path("p"));
        QCOMPARE(refused.status, 2);
        const test::Outcome outcome = test::runSortie({"init", "--script", "tune it.py"}, scratch.path("p"));
        VERIFY_CONTAINS(outcome.err, "Its parameters are lr.");
        QCOMPARE(spec::loadValidFile(scratch.path("p"))->spec.run.script,
                 QStringList{"python 'tune it.py' --lr=${{ params.lr }}"});
    }
};

QTEST_GUILESS_MAIN(TestInventory)
#include "tst_inventory.moc"
