#include "newproject/importdialog.h"
#include "newproject/newprojectdialog.h"
#include "newproject/setupdialog.h"
#include "theme/apply.h"
#include "theme/theme.h"
#include "uitestsupport.h"
#include "widgets/banner.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QTest>
#include <QTreeWidget>

using namespace sortie;
using namespace sortie::ui;
using test::child;

constexpr int timeout = 60000;

static QString bannerText(const QDialog &dialog)
{
    const auto *banner = child<Banner>(&dialog, "dialogBanner");
    return banner->isVisible() ? banner->text() : QString();
}

/// The folder that the dialog announces once its main button is pressed; empty if it announces none.
static QString create(ProjectDialog &dialog)
{
    QSignalSpy ready(&dialog, &ProjectDialog::projectReady);
    if (!QTest::qWaitFor([&] { return child(&dialog, "createProject")->isEnabled(); }, timeout))
        return {};
    test::click(&dialog, "createProject");
    const bool isAccepted = QTest::qWaitFor([&] { return dialog.result() == QDialog::Accepted; }, timeout);
    return isAccepted ? ready.value(0).value(0).toString() : QString();
}

class TestNewProject : public QObject {
    Q_OBJECT

    test::Scratch m_scratch;

private slots:
    void initTestCase() { theme::apply(theme::Mode::Light); }

    void createsFromATemplate()
    {
        NewProjectDialog dialog;
        dialog.setProjectFolder(m_scratch.path("new/masks"));
        dialog.selectTemplate("maskrcnn");
        dialog.show();
        QTRY_VERIFY_WITH_TIMEOUT(bannerText(dialog).contains("draw_coco.py"), timeout);
        test::screenshot(&dialog, "new-project");
        QCOMPARE(create(dialog), m_scratch.path("new/masks"));
        VERIFY_CONTAINS(test::contentsOf(m_scratch.path("new/masks/sortie.yml")), "name: masks");
    }

    void looksAtTheFolderFirst()
    {
        const QString script = m_scratch.write("mine/train.py", "mine");
        NewProjectDialog dialog;
        dialog.setProjectFolder(m_scratch.path("mine"));
        dialog.selectTemplate("yolo");
        dialog.show();
        QTRY_VERIFY_WITH_TIMEOUT(bannerText(dialog).contains("would replace your train.py"), timeout);
        QVERIFY(!child(&dialog, "createProject")->isEnabled());

        dialog.selectTemplate("blank");
        QTRY_VERIFY_WITH_TIMEOUT(bannerText(dialog).contains("Found train.py"), timeout);
        QCOMPARE(create(dialog), m_scratch.path("mine"));
        QCOMPARE(test::contentsOf(script), "mine");
    }

    void setsUpWhatIsTicked()
    {
        m_scratch.write("moths/.gitignore", "dataset/\n");
        m_scratch.write("moths/dataset/train/images/a.jpg", "");
        m_scratch.write("moths/dataset/data.yaml", "");
        m_scratch.write("moths/requirements.txt", "ultralytics\n");
        m_scratch.write("moths/train.py", "");
        m_scratch.write("moths/tools/tune.py", R"(
import argparse
p = argparse.ArgumentParser()
p.add_argument("--model", required=True, help="The weights to start from")
p.add_argument("--epochs", type=int, default=50, help="Passes over the data")
p.add_argument("--seed", type=int)
p.add_argument("--amp", action="store_true", help="Mixed precision")
p.parse_args()
)");
        SetUpDialog dialog(m_scratch.path("moths"));
        dialog.show();
        auto *script = child<QComboBox>(&dialog, "setUpScript");
        QTRY_COMPARE_WITH_TIMEOUT(script->currentText(), "train.py", timeout);
        test::screenshot(&dialog, "set-up-bare");
        QTest::keyClick(script, Qt::Key_Down);
        auto *findings = child<QTreeWidget>(&dialog, "setUpFindings");
        QTRY_COMPARE_WITH_TIMEOUT(findings->findItems("epochs", Qt::MatchExactly).size(), 1, timeout);
        test::screenshot(&dialog, "set-up");
        test::click(&dialog, "setUpNone");
        findings->setCurrentItem(findings->findItems("epochs", Qt::MatchExactly).first());
        QTest::keyClick(findings, Qt::Key_Space);

        QSignalSpy ready(&dialog, &SetUpDialog::projectReady);
        test::click(&dialog, "dialogAccept");
        QVERIFY(ready.wait(timeout));
        const QByteArray text = test::contentsOf(m_scratch.path("moths/sortie.yml"));
        VERIFY_CONTAINS(text,
                        "- python tools/tune.py --model=${{ params.model }} --epochs=${{ params.epochs }}\n");
        VERIFY_CONTAINS(text, "{from: dataset, to: dataset}");
        VERIFY_CONTAINS(text, "\nenvironment: {pip: requirements.txt}");
        QVERIFY(!text.contains("seed"));
    }

    void tabFollowsADialogsLayout()
    {
        Dialog dialog("Title", "Go", nullptr);
        auto *second = new QLineEdit(&dialog);
        auto *first = new QComboBox;
        first->setEditable(true);
        dialog.column()->addWidget(first);
        dialog.column()->addWidget(second);
        first->setFocus();
        dialog.show();
        QVERIFY(QTest::qWaitForWindowActive(&dialog));
        for (QWidget *next :
             QList<QWidget *>{second, dialog.cancelButton(), dialog.actionButton(), first, second}) {
            QTest::keyClick(dialog.focusWidget(), Qt::Key_Tab);
            QCOMPARE(dialog.focusWidget(), next);
        }
    }

    void opensAFolderThatHasASpec()
    {
        m_scratch.write("old/wisp-spec.yml", "run: x");
        NewProjectDialog dialog;
        dialog.setProjectFolder(m_scratch.path("old"));
        dialog.show();
        QCOMPARE(create(dialog), m_scratch.path("old"));
        QCOMPARE(child<QPushButton>(&dialog, "createProject")->text(), "Open project");
        QVERIFY(!QFile::exists(m_scratch.path("old/sortie.yml")));
    }

    void importsADroppedFileBesideIt()
    {
        const QString task = m_scratch.write(
            "sky/task.yaml", "name: tuner\nresources:\n  accelerators: T4:2\n  disk_tier: best\n"
                             "file_mounts:\n  /data: s3://corpus\nrun: python train.py\n");
        ImportDialog dialog;
        dialog.show();
        test::screenshot(&dialog, "import-empty");
        test::dropFiles(&dialog, {task});
        QTRY_COMPARE_WITH_TIMEOUT(child<QListWidget>(&dialog, "importNotes")->count(), 2, timeout);
        test::screenshot(&dialog, "import");
        QCOMPARE(create(dialog), m_scratch.path("sky"));
        const QString shown = child<QPlainTextEdit>(&dialog, "importedSpec")->toPlainText();
        QVERIFY2(shown.contains("n_accelerators: 2"), qPrintable(shown));
        QCOMPARE(QString(test::contentsOf(m_scratch.path("sky/sortie.yml"))), shown);
    }

    void explainsWhatItCannotImportOrSave()
    {
        const QString spec = m_scratch.write("taken/sortie.yml", "run: mine");
        ImportDialog dialog;
        dialog.setProjectFolder(m_scratch.path("taken"));
        dialog.show();
        dialog.setSourceText("hello");
        QTRY_VERIFY_WITH_TIMEOUT(bannerText(dialog).contains("does not describe a job"), timeout);
        QVERIFY(!child(&dialog, "createProject")->isEnabled());

        dialog.setSourceText(
            "gradient experiments run singlenode --command 'python a.py' --machineType P4000");
        QTRY_VERIFY_WITH_TIMEOUT(child(&dialog, "createProject")->isEnabled(), timeout);
        test::click(&dialog, "createProject");
        QTRY_VERIFY_WITH_TIMEOUT(bannerText(dialog).contains("already has a sortie.yml"), timeout);
        QCOMPARE(test::contentsOf(spec), "run: mine");
        QVERIFY(dialog.isVisible());
    }
};

QTEST_MAIN(TestNewProject)
#include "tst_newproject.moc"
