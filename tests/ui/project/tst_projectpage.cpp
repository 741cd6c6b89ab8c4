#include "project/drafts.h"
#include "project/projectpage.h"
#include "spec/value.h"
#include "theme/apply.h"
#include "theme/theme.h"
#include "uitestsupport.h"
#include "widgets/banner.h"

#include <QComboBox>
#include <QCompleter>
#include <QDir>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QTabBar>
#include <QTest>

using namespace sortie;
using test::child;
using test::click;

namespace {

const QByteArray small =
    "# Birds\nrun:\n  script:\n    - python train.py  # slow\nresources:\n  vcpus: 2  # enough\n";

enum Tab { Steps, Parameters, Machine, Files, Limits, More };

/// A shown page, in a scratch home of its own.
struct Bench {
    explicit Bench(const QByteArray &spec = {})
    {
        showPage();
        if (!spec.isEmpty())
            page->openProject(scratch.write("birds/sortie.yml", spec));
    }

    void showPage()
    {
        page = std::make_unique<ui::ProjectPage>();
        page->resize(1090, 690);
        page->show();
        if (!QTest::qWaitForWindowActive(page.get()))
            qFatal("The window did not open");
    }

    template <typename T = QWidget>
    [[nodiscard]] T *find(const QString &name) const
    {
        return child<T>(page.get(), name);
    }
    [[nodiscard]] QPlainTextEdit *editor() const { return find<QPlainTextEdit>("specText"); }
    [[nodiscard]] QString text() const { return editor()->toPlainText(); }
    [[nodiscard]] QByteArray onDisk() const { return test::contentsOf(scratch.path("birds/sortie.yml")); }
    [[nodiscard]] const spec::JobSpec &spec() const { return page->loadedSpec().spec; }
    void showTab(int tab) const
    {
        find<QTabBar>("formTabs")->setCurrentIndex(tab);
        QCoreApplication::processEvents();
    }
    void type(const QString &name, const QString &keys) const
    {
        find(name)->setFocus();
        QCoreApplication::processEvents();
        QTest::keyClick(find(name), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(find(name), keys);
    }
    void typeAtEnd(const QString &keys) const
    {
        editor()->setFocus();
        editor()->moveCursor(QTextCursor::End);
        QTest::keyClicks(editor(), keys);
    }

    test::Scratch scratch;
    std::unique_ptr<ui::ProjectPage> page;
};

QByteArray fullSpec()
{
    return test::contentsOf(test::sourcePath("tests/spec/full.yml"));
}

void collectFields(const spec::Key &key, const QString &path, QStringList &paths)
{
    if (key.type != spec::Key::Type::Record) {
        paths.append(path);
        return;
    }
    for (const QString &name : key.childNames())
        collectFields(*key.child(name), path.isEmpty() ? name : path + '.' + name, paths);
}

} // namespace

class TestProjectPage : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { theme::apply(theme::Mode::Light); }

    void welcomeLeadsOn()
    {
        Bench bench;
        QSignalSpy example(bench.page.get(), &ui::ProjectPage::exampleRequested);
        QSignalSpy fresh(bench.page.get(), &ui::ProjectPage::newProjectRequested);
        QSignalSpy import(bench.page.get(), &ui::ProjectPage::importRequested);
        test::screenshot(bench.page.get(), "welcome");
        for (const char *name : {"runExample", "newProject", "importProject"})
            click(bench.page.get(), name);
        QCOMPARE(example.size() + fresh.size() + import.size(), 3);

        bench.scratch.write("bare/train.py", "pass");
        QSignalSpy setUp(bench.page.get(), &ui::ProjectPage::setUpRequested);
        QVERIFY(!bench.page->openProject(bench.scratch.path("bare")));
        QCOMPARE(setUp.size(), 1);
        click(bench.page.get(), "bannerAction");
        QCOMPARE(setUp.value(1).value(0), bench.scratch.path("bare"));
    }

    void anEntrysControlsAreInLine()
    {
        const Bench bench(small + "io: {inputs: [a, b]}\n");
        const auto middle = [&](const QString &name) {
            return bench.find(name)->mapTo(bench.page.get(), bench.find(name)->rect().center());
        };
        const auto inLine = [&](const QString &a, const QString &b) {
            return std::abs(middle(a).y() - middle(b).y()) <= 1;
        };
        bench.page->resize(1500, 1000);
        bench.showTab(Parameters);
        click(bench.page.get(), "params:add");
        for (const char *name :
             {"params.name.type", "params.name.default", "params.name:more", "params.name:remove"})
            QTRY_VERIFY2(inLine("params.name:name", name), name);
        bench.page->resize(1090, 690);
        test::screenshot(bench.page.get(), "entries-values");
        bench.showTab(Files);
        QTRY_VERIFY(inLine("io.inputs.0.from", "io.inputs.0:remove"));
        QCOMPARE(middle("io.inputs.0.to").x(), middle("io.inputs.1.to").x());
        test::screenshot(bench.page.get(), "entries-files");
    }

    void browsesForPathsAndInsertsParameters()
    {
        const Bench bench(small + "params: {epochs: 3}\nio: {inputs: [a]}\n");
        const auto choose = [&](QWidget *field, const QString &path) {
            auto *dialog = child<QFileDialog>(field, "browseDialog");
            dialog->selectFile(path);
            static_cast<QDialog *>(dialog)->accept();
        };
        click(bench.find("environment.pip")->parentWidget(), "browse");
        choose(bench.find("environment.pip"), bench.scratch.write("birds/needs/gpu.txt", ""));
        QTRY_COMPARE(bench.spec().environment.pip, "needs/gpu.txt");

        click(bench.find("run.script.0")->parentWidget(), "insertParam");
        bench.find<QMenu>("paramMenu")->actions().first()->trigger();
        bench.find<QMenu>("paramMenu")->close();
        QTRY_COMPARE(bench.spec().run.script, QStringList{"python train.py ${{ params.epochs }}"});
        test::screenshot(bench.page.get(), "entries-steps");

        bench.showTab(Files);
        QWidget *from = bench.find("io.inputs.0.from");
        from->parentWidget()->findChild<QMenu *>()->actions().last()->trigger();
        choose(from, bench.scratch.write("elsewhere/set.zip", ""));
        QTRY_COMPARE(bench.spec().io.inputs[0].from, bench.scratch.path("elsewhere/set.zip"));
    }

    void remembersProjectsThatStillExist()
    {
        Bench bench(small);
        const QString path = bench.page->specPath();
        QSignalSpy changed(bench.page.get(), &ui::ProjectPage::projectChanged);
        const auto reopen = [&] {
            bench.page->closeProject();
            QCoreApplication::processEvents();
            click(bench.page.get(), "recentProject");
        };
        reopen();
        QCOMPARE(bench.page->specPath(), path);
        QCOMPARE(bench.spec().project.name, "birds");
        QCOMPARE(changed.size(), 2);

        QFile::remove(path);
        reopen();
        QCOMPARE(bench.page->specPath(), "");
        VERIFY_CONTAINS(bench.page->banner()->text(), "There is no file or folder");
        QTRY_VERIFY(!bench.page->findChild<QWidget *>("recentProject"));
    }

    void formHasEveryKeyAndLookingChangesNothing()
    {
        Bench bench(fullSpec());
        bench.page->setOfferSummary("12 offers match, from $0.35/h");
        for (int tab = Steps; tab <= More; ++tab) {
            bench.showTab(tab);
            if (tab == Parameters)
                click(bench.page.get(), "params.epochs:more");
            test::screenshot(bench.page.get(), "editor-" + QString::number(tab));
            QVERIFY(bench.page->minimumSizeHint().width() <= 1090);
        }
        QStringList paths;
        collectFields(spec::rootKey(), {}, paths);
        paths.removeAll("version");
        for (const QString &path : std::as_const(paths)) {
            const auto has = [&](const QString &suffix) {
                return bench.page->findChild<QWidget *>(path + suffix);
            };
            QVERIFY2(has("") || has(":add"), qPrintable(path));
        }
        QCOMPARE(bench.find<QDoubleSpinBox>("environment.download")->value(), 512);
        QCOMPARE(bench.text(), fullSpec());
        QVERIFY(!bench.find("saveSpec")->isEnabled());

        QSignalSpy offers(bench.page.get(), &ui::ProjectPage::offersRequested);
        click(bench.page.get(), "offerSummary");
        QCOMPARE(offers.size(), 1);
    }

    void formAndTextShareOneHistory()
    {
        Bench bench(small);
        bench.showTab(Machine);
        bench.type("resources.vcpus", "128");
        const QString afterForm = QByteArray(small).replace("2  #", "128  #");
        QCOMPARE(bench.text(), afterForm);

        bench.typeAtEnd("  memory: 16 GB");
        auto *memory = bench.find<QDoubleSpinBox>("resources.memory");
        QTRY_COMPARE(memory->value(), 16);

        memory->setFocus();
        QTest::keyClick(memory, Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(bench.text(), afterForm);
        QCOMPARE(memory->value(), 0);
        click(bench.page.get(), "undoEdit");
        QCOMPARE(bench.text(), small);
        QCOMPARE(bench.find<QDoubleSpinBox>("resources.vcpus")->value(), 2);
        click(bench.page.get(), "redoEdit");
        QCOMPARE(bench.spec().resources.vcpus, 128);
    }

    void editsSizesAndGpus()
    {
        Bench bench(small);
        bench.showTab(Machine);
        bench.type("resources.memory", "512");
        bench.find("resources.memory")->parentWidget()->findChild<QComboBox *>()->setCurrentText("MB");
        VERIFY_CONTAINS(bench.text(), "  memory: 512M\n");

        QMenu *picker = bench.find<QPushButton>("namePicker")->menu();
        picker->popup({});
        test::screenshot(picker, "gpu-picker");
        for (const char *name :
             {"chooseA100", "chooseauto", "chooseT4", "chooseL4", "chooseV100", "chooseT4"})
            child<QAbstractButton>(picker, name)->click();
        picker->hide();
        VERIFY_CONTAINS(bench.text(), "  accelerators:\n    name: [L4, V100]\n");
    }

    void editsCommands()
    {
        Bench bench(small);
        bench.find("run.script.0")->setFocus();
        QTest::keyClick(bench.find("run.script.0"), Qt::Key_Return);
        QCOMPARE(QApplication::focusWidget(), bench.find("run.script.1"));
        QTest::keyClicks(QApplication::focusWidget(), "echo \"a: b\" # c");
        QCOMPARE(bench.text(), QByteArray(small).replace("slow\n", "slow\n    - 'echo \"a: b\" # c'\n"));

        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return, Qt::ShiftModifier);
        QTest::keyClicks(QApplication::focusWidget(), "ls");
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Up, Qt::AltModifier);
        QCOMPARE(bench.spec().run.script, QStringList({"echo \"a: b\" # c\nls", "python train.py"}));
        QTest::mouseClick(child(bench.find("run.script.0")->parentWidget(), "removeLine"), Qt::LeftButton);
        QCOMPARE(bench.spec().run.script, QStringList{"python train.py"});

        bench.find<QAbstractButton>("setup.script:add")->click();
        QTest::keyClicks(QApplication::focusWidget(), "make all");
        QCOMPARE(bench.spec().setup.script, QStringList{"make all"});
    }

    void editsTables()
    {
        Bench bench(small);
        bench.showTab(Parameters);
        click(bench.page.get(), "env:add");
        QTest::keyClicks(QApplication::focusWidget(), "SEED");
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
        QTest::keyClicks(QApplication::focusWidget(), "007");
        VERIFY_CONTAINS(bench.text(), "env:\n  SEED: 007\n");
        bench.type("env.SEED:name", "1 bad");
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        VERIFY_CONTAINS(bench.page->banner()->text(), "cannot be a name");
        click(bench.page.get(), "env.SEED:remove");
        QCOMPARE(bench.text(), small);
        QVERIFY(!bench.page->banner()->isVisible());

        click(bench.page.get(), "params:add");
        QTest::keyClicks(QApplication::focusWidget(), "epochs");
        bench.find<QComboBox>("params.epochs.type")->setCurrentText("int");
        bench.type("params.epochs.default", "12");
        VERIFY_CONTAINS(bench.text(), "params:\n  epochs:\n    type: int\n    default: 12\n");

        bench.showTab(Files);
        click(bench.page.get(), "io.inputs:add");
        QTest::keyClicks(QApplication::focusWidget(), "my data");
        bench.find<QAbstractButton>("io.inputs.0.extract")->click();
        VERIFY_CONTAINS(bench.text(), "io:\n  inputs:\n    - from: my data\n      extract: true\n");
        QTRY_COMPARE(bench.page->loadedSpec().problems.size(), 1);
        VERIFY_CONTAINS(bench.page->loadedSpec().problems[0].message,
                        "Nothing reads the parameter \"epochs\"");
    }

    void marksAndFixesProblems()
    {
        Bench bench(small + "  memroy: 8\n  accelerators: H10O\n");
        QCOMPARE(bench.find<QLabel>("problemSummary")->text(), "1 error, 1 warning");
        QCOMPARE(bench.editor()->extraSelections().value(1).cursor.selectedText(), "memroy");
        test::screenshot(bench.page.get(), "editor-problems");
        click(bench.page.get(), "fixProblem");
        click(bench.page.get(), "fixProblem");
        QCOMPARE(bench.text(), small + "  memory: 8\n  accelerators: H100\n");
        QCOMPARE(bench.find<QLabel>("problemSummary")->text(), "No problems");

        bench.typeAtEnd("x-a: [");
        QTRY_VERIFY(bench.find("formPaused")->isVisible());
        QVERIFY(!bench.find("run.script.0")->isEnabled());
        QTest::keyClicks(bench.editor(), "]");
        QTRY_VERIFY(bench.find("run.script.0")->isEnabled());
    }

    void formShowsProblemsOnItsFields()
    {
        Bench bench(small + "job: {max_hours: soon, retries: 2}\n");
        const auto *tabs = bench.find<QTabBar>("formTabs");
        QVERIFY(tabs->tabIcon(0).isNull() && !tabs->tabIcon(4).isNull());
        bench.showTab(4);
        VERIFY_CONTAINS(bench.find("job.max_hours")->accessibleDescription(), "soon");
        QCOMPARE(bench.find("job.retries")->accessibleDescription(), "");
        QVERIFY(bench.find("job:problem")->isVisible());
        test::screenshot(bench.page.get(), "form-problems");
        bench.type("job.max_hours", "3\t");
        QTRY_VERIFY(!bench.find("job:problem")->isVisible());
        QVERIFY(tabs->tabIcon(4).isNull());
    }

    void brokenProjectDoesNotShowTheLastOne()
    {
        Bench bench(small);
        QVERIFY(bench.page->openProject(bench.scratch.write("other/sortie.yml", "run: [")));
        QVERIFY(bench.find("formPaused")->isVisible());
        QVERIFY(!bench.page->findChild<QWidget *>("run.script.0"));
        QVERIFY(!bench.page->addInput("data", "data"));
    }

    void completesWhileTyping()
    {
        Bench bench(small);
        QAbstractItemView *popup = bench.find<QCompleter>("specCompleter")->popup();
        bench.typeAtEnd("  s");
        QVERIFY(popup->isVisible());
        test::screenshot(popup, "completion");
        QTest::keyClick(popup, Qt::Key_Down);
        QTest::keyClick(popup, Qt::Key_Return);
        QTest::keyClicks(bench.editor(), "t");
        QTest::keyClick(popup, Qt::Key_Tab);
        QTest::keyClick(bench.editor(), Qt::Key_Return);
        QCOMPARE(bench.text(), small + "  spot: true\n  ");
        QTest::keyClick(bench.editor(), Qt::Key_Escape);
        QVERIFY(bench.editor()->hasFocus());
        QTest::keyClick(bench.editor(), Qt::Key_Tab, Qt::ControlModifier);
        QVERIFY(!bench.editor()->hasFocus());
    }

    void savesAsTheFileWasWritten()
    {
        const auto windows = [](QByteArray text) { return "\xef\xbb\xbf" + text.replace("\n", "\r\n"); };
        Bench bench(windows(small));
        VERIFY_OK(bench.page->addInput("../it's: \"data\" #1", "data"));
        VERIFY_OK(bench.page->addInput("../it's: \"data\" #1", "data"));
        QCOMPARE(bench.onDisk(),
                 windows(small + "io:\n  inputs:\n    - from: '../it''s: \"data\" #1'\n      to: data\n"));
        click(bench.page.get(), "undoEdit");
        QTest::keyClick(bench.editor(), Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(bench.onDisk(), windows(small));
    }

    void neverWritesOverAFileThatItCannotRead()
    {
        Bench bench(small);
        bench.typeAtEnd("# mine");
        bench.scratch.write("birds/sortie.yml", "run: caf\xe9\n");
        VERIFY_CONTAINS(test::failureOf(bench.page->save()).c_str(), "sortie.yml is not UTF-8");
        QCOMPARE(bench.onDisk(), "run: caf\xe9\n");
        QVERIFY(bench.find("diskBanner")->isVisible());
        test::screenshot(bench.page.get(), "editor-not-utf8");
        bench.scratch.write("birds/sortie.yml", "\xef\xbb\xbf" + small);
        VERIFY_OK(bench.page->save());
        QCOMPARE(bench.onDisk(), "\xef\xbb\xbf" + small + "# mine");
    }

    void followsChangesOnDisk()
    {
        Bench bench(small);
        for (const QByteArray &text : {QByteArray("run: one\n"), QByteArray("run: two\n")}) {
            QFile::remove(bench.page->specPath());
            bench.scratch.write("birds/sortie.yml", text);
            QTRY_COMPARE(bench.text(), text);
        }
        QCOMPARE(bench.spec().run.script, QStringList{"two"});
        QFile::remove(bench.page->specPath());
        QTRY_VERIFY(bench.find("diskBanner")->isVisible());
        VERIFY_OK(bench.page->save());
        QCOMPARE(bench.onDisk(), "run: two\n");
    }

    void losesNeitherSideOfAConflict()
    {
        Bench bench(small);
        bench.typeAtEnd("# mine");
        bench.scratch.write("birds/sortie.yml", "run: theirs\n");
        QVERIFY(!bench.page->save());
        QCOMPARE(bench.onDisk(), "run: theirs\n");
        test::screenshot(bench.page.get(), "editor-conflict");
        click(bench.find("diskBanner"), "bannerAction");
        QCOMPARE(bench.text(), "run: theirs\n");
        click(bench.page.get(), "undoEdit");
        QCOMPARE(bench.text(), small + "# mine");

        bench.scratch.write("birds/sortie.yml", "run: again\n");
        QTRY_VERIFY(bench.find("keepEdits")->isVisible());
        click(bench.page.get(), "keepEdits");
        VERIFY_OK(bench.page->save());
        QCOMPARE(bench.onDisk(), small + "# mine");
    }

    void unsavedWorkSurvivesACrash()
    {
        Bench bench(small);
        const QString path = bench.page->specPath();
        bench.typeAtEnd("# unsaved");
        QTRY_COMPARE(ui::drafts::read(path).value_or(ui::drafts::Draft()).text, small + "# unsaved");
        // The first page is left as a crash would leave it: no destructor has run.
        const auto crashed = std::move(bench.page);
        bench.showPage();
        QVERIFY(bench.page->openProject(path));
        QCOMPARE(bench.text(), small + "# unsaved");
        QCOMPARE(bench.onDisk(), small);
        click(bench.page->banner(), "bannerAction");
        QCOMPARE(bench.text(), small);
        QVERIFY(!ui::drafts::read(path));
    }

    void draftOfAnOlderFileIsAConflict()
    {
        Bench bench(small);
        bench.typeAtEnd("# unsaved");
        bench.page->closeProject();
        bench.page->openProject(bench.scratch.write("birds/sortie.yml", "run: newer\n"));
        QCOMPARE(bench.text(), small + "# unsaved");
        QVERIFY(!bench.page->save());
    }

    void leavesVeryLongListsToTheText()
    {
        Bench bench("run:\n" + QByteArray("  - echo\n").repeated(2000));
        QCOMPARE(bench.spec().run.script.size(), 2000);
        QVERIFY(!bench.page->findChild<QWidget *>("run.script.0"));
        QVERIFY(!bench.find("run.script:add")->isVisible());
    }
};

QTEST_MAIN(TestProjectPage)
#include "tst_projectpage.moc"
