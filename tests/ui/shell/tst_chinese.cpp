#include "runningapp.h"
#include "support/language.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTabBar>

using namespace sortie;
using namespace sortie::test;

namespace {

QString wordsOn(const QWidget *widget)
{
    if (const auto *label = qobject_cast<const QLabel *>(widget))
        return label->text();
    if (const auto *button = qobject_cast<const QAbstractButton *>(widget))
        return button->text();
    const auto *edit = qobject_cast<const QLineEdit *>(widget);
    return edit ? edit->placeholderText() : QString();
}

QDialog *dialog()
{
    for (QWidget *window : QApplication::topLevelWidgets()) {
        if (auto *found = qobject_cast<QDialog *>(window); found && found->isVisible())
            return found;
    }
    return nullptr;
}

bool isHan(QChar character)
{
    return character.script() == QChar::Script_Han;
}

bool isClipped(const QWidget *widget)
{
    const auto *label = qobject_cast<const QLabel *>(widget);
    if (label && label->wordWrap())
        return widget->height() < widget->heightForWidth(widget->width());
    return (label || widget->inherits("QPushButton")) && widget->width() < widget->minimumSizeHint().width();
}

QStringList faultsIn(const QWidget *top)
{
    static const QRegularExpression english("[A-Z][a-z]+ [a-z]+ [a-z]+");
    QStringList faults;
    for (const QWidget *widget : top->findChildren<QWidget *>()) {
        const QString words = widget->isVisible() ? wordsOn(widget) : QString();
        if ((words + ' ' + widget->toolTip() + ' ' + widget->accessibleName()).contains(english))
            faults.append("English: " + words + widget->toolTip() + widget->accessibleName());
        if (std::ranges::any_of(words, isHan) && isClipped(widget))
            faults.append("clipped: " + words);
        if (std::ranges::any_of(words, [&](QChar c) { return isHan(c) && !widget->fontMetrics().inFont(c); }))
            faults.append("no glyph: " + words);
    }
    return faults;
}

} // namespace

/// Every page and the main dialogs, searched for clipped text, missing glyphs and English.
class TestChinese : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;
    std::optional<RunningApp> m_app;

    void inspect(const QString &name) const
    {
        QWidget *top = dialog() ? dialog() : m_app->window();
        screenshot(top, "zh-" + name);
        QTRY_VERIFY2_WITH_TIMEOUT(faultsIn(top).isEmpty(),
                                  qUtf8Printable(name + ": " + faultsIn(top).join('\n')), 3000);
        QCOMPARE(m_app->window()->size(), QSize(1280, 720));
    }

    void inspectDialog(const QString &button) const
    {
        m_app->click(button);
        QTRY_VERIFY(dialog());
        inspect(button);
        dialog()->reject();
        QTRY_VERIFY(!dialog());
    }

private slots:
    void init()
    {
        m_scratch.emplace();
        qputenv("SORTIE_LANGUAGE", "zh_CN");
        useLanguage(preferredLanguage());
        m_app.emplace();
    }

    void cleanup() { m_app.reset(); }

    void pagesAndDialogs()
    {
        const QList<std::pair<QString, QStringList>> pages{{"folder", {"newProject", "importProject"}},
                                                           {"offers", {}},
                                                           {"jobs", {}},
                                                           {"console", {}},
                                                           {"results", {}},
                                                           {"serve", {}},
                                                           {"machines", {"addHost"}},
                                                           {"settings", {"enterKey.runpod"}}};
        for (const auto &[page, dialogs] : pages) {
            m_app->click("page." + page);
            inspect(page);
            for (const QString &button : dialogs)
                inspectDialog(button);
        }
    }

    void projectLaunchAndFailedJob()
    {
        const Project project(*m_scratch, "p");
        project.setScript(
            {"echo loss=2", "sleep ${{ params.epochs }}", "echo loss=1", "echo CUDA out of memory", "exit 1"},
            "params: {epochs: 3}");
        dropFiles(m_app->window(), {project.path()});
        inspect("project");
        m_app->click("launch");
        m_app->await("dialogAccept");
        inspect("launch");
        m_app->click("dialogAccept");
        AWAIT_CONTAINS(m_app->textOf("jobBanner"), "run 步骤失败：GPU 显存耗尽。");
        auto *tabs = m_app->await("jobTabs")->findChild<QTabBar *>();
        for (int tab = 0; tab < tabs->count(); ++tab) {
            tabs->setCurrentIndex(tab);
            inspect("job-" + QString::number(tab));
        }
    }

    void settingsSaveTheLanguage()
    {
        qunsetenv("SORTIE_LANGUAGE");
        m_app->click("page.settings");
        auto *choice = m_app->await<QComboBox>("language");
        QCOMPARE(choice->itemText(choice->findData("zh_CN")), "简体中文");
        choice->setCurrentIndex(choice->findData("en"));
        QCOMPARE(savedLanguage(), "en");
        QCOMPARE(m_app->textOf("languageNote"), "下次启动 Sortie 时生效。");
    }
};

QTEST_MAIN(TestChinese)
#include "tst_chinese.moc"
