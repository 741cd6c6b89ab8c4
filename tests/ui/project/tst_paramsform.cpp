#include "project/paramsform.h"
#include "spec/load.h"
#include "theme/apply.h"
#include "theme/theme.h"
#include "uitestsupport.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTest>

using namespace sortie;
using test::child;

class TestParamsForm : public QObject {
    Q_OBJECT

private slots:
    void longHelpIsShownWhole()
    {
        ui::ParamsForm form;
        form.setParams(
            spec::loadText("run: x\nparams: {a: {default: b, help: " + QString("word ").repeated(40) + "}}")
                .spec.params);
        form.resize(400, 400);
        form.show();
        const auto *note = child<QLabel>(&form, "note.a");
        QVERIFY(note->height() >= note->heightForWidth(note->width()));
    }

    void anEmptyDefaultMayStayEmpty()
    {
        ui::ParamsForm form;
        form.setParams({{"seed", spec::Param::Type::Int, ""},
                        {"kind", spec::Param::Type::String, "", {}, {}, {"a", "b"}}},
                       {});
        QCOMPARE(form.values().valueOr({}), (spec::ParamValues{{"seed", ""}, {"kind", ""}}));
        QTest::keyClicks(test::child(&form, "param.seed"), "7");
        QTest::keyClick(test::child(&form, "param.kind"), Qt::Key_Down);
        QCOMPARE(form.values().valueOr({}), (spec::ParamValues{{"seed", "7"}, {"kind", "a"}}));
    }

    void givesCheckedValues()
    {
        theme::apply(theme::Mode::Light);
        ui::ParamsForm form;
        form.setParams(
            spec::loadText("run: x\nparams:\n"
                           "  epochs: {type: int, default: 10, min: 1, help: Passes over the data}\n"
                           "  lr: {type: float, default: 1e-3, max: 1}\n"
                           "  size: {default: large, choices: [small, large]}\n"
                           "  amp: yes\n  seed: 12345678901\n  title: {type: string}\n")
                .spec.params,
            {{"epochs", "20"}});
        form.resize(560, 260);
        form.show();
        test::screenshot(&form, "params");
        QCOMPARE(test::failureOf(form.values()), "Give title a value.\n");

        QSignalSpy changed(&form, &ui::ParamsForm::changed);
        child<QLineEdit>(&form, "param.title")->setText("$(a) b");
        QCOMPARE(changed.size(), 1);
        QCOMPARE(*form.values(), (spec::ParamValues{{"epochs", "20"},
                                                    {"lr", "1e-3"},
                                                    {"size", "large"},
                                                    {"amp", "true"},
                                                    {"seed", "12345678901"},
                                                    {"title", "$(a) b"}}));

        child<QSpinBox>(&form, "param.epochs")->setValue(0);
        child<QComboBox>(&form, "param.size")->setCurrentIndex(0);
        child<QCheckBox>(&form, "param.amp")->click();
        const spec::ParamValues values = *form.values();
        QCOMPARE(QStringList({values["epochs"], values["size"], values["amp"]}),
                 QStringList({"1", "small", "false"}));

        child<QLineEdit>(&form, "param.lr")->setText("2");
        QVERIFY(!form.values());
        QCOMPARE(child<QLabel>(&form, "note.lr")->text(), "Set lr to 1 or less, not \"2\".");
        form.setParams({});
        QVERIFY(form.isEmpty() && form.values()->isEmpty());
    }
};

QTEST_MAIN(TestParamsForm)
#include "tst_paramsform.moc"
