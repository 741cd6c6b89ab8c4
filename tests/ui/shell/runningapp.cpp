#include "runningapp.h"

#include "machines/windowprompter.h"
#include "shell/mainwindow.h"
#include "targets/targets.h"
#include "theme/apply.h"
#include "theme/theme.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QLabel>

namespace sortie::test {

RunningApp::RunningApp()
{
    qputenv("TERM", "xterm");
    theme::apply(theme::Mode::Light);
    m_window =
        std::make_unique<ui::MainWindow>(*targets::openContext(std::make_shared<ui::WindowPrompter>()));
    m_window->resize(1280, 720);
    m_window->show();
    m_window->returnToLastPlace();
}

RunningApp::~RunningApp()
{
    m_window.reset();
    (void)QTest::qWaitFor([] { return Background::waitForAll(10); }, timeout);
}

QWidget *RunningApp::window() const
{
    return m_window.get();
}

QWidget *RunningApp::find(const QString &name) const
{
    QWidget *top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : window();
    for (QWidget *widget : top->findChildren<QWidget *>(name) + QList{top}) {
        if (widget->objectName() == name && widget->isVisible() && widget->isEnabled())
            return widget;
    }
    return nullptr;
}

QWidget *RunningApp::awaitWidget(const QString &name, int milliseconds) const
{
    if (!QTest::qWaitFor([&] { return find(name) != nullptr; }, milliseconds))
        qFatal("%s never came. The window says:\n%s\n%s", qPrintable(name), qPrintable(textOf({})),
               logOf(newestJob()["id"].toString()).right(2000).constData());
    return find(name);
}

void RunningApp::click(const QString &name) const
{
    QTest::mouseClick(await(name), Qt::LeftButton);
}

void RunningApp::type(const QString &name, const QString &text) const
{
    QWidget *field = await(name);
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(field, text);
}

void RunningApp::choose(const QString &actionName) const
{
    child<QAction>(window(), actionName)->trigger();
}

void RunningApp::confirming(const std::function<void()> &action) const
{
    bool asked = false;
    QTimer watcher;
    QObject::connect(&watcher, &QTimer::timeout, [&] {
        if (QWidget *button = find("confirmAccept")) {
            asked = true;
            QTest::mouseClick(button, Qt::LeftButton);
        }
    });
    watcher.start(20);
    action();
    QTRY_VERIFY_WITH_TIMEOUT(asked, timeout);
}

QString RunningApp::textOf(const QString &name) const
{
    QWidget *parent = name.isEmpty() ? window() : find(name);
    QStringList texts;
    for (const QWidget *widget :
         parent ? parent->findChildren<QWidget *>() + QList{parent} : QList<QWidget *>()) {
        if (const auto *label = qobject_cast<const QLabel *>(widget); label && label->isVisible())
            texts.append(label->text());
    }
    return texts.join('\n');
}

void RunningApp::launch(const QString &folder, const QString &target) const
{
    dropFiles(window(), {folder});
    click("launch");
    auto *targets = await<QComboBox>("launchTarget");
    QTRY_VERIFY_WITH_TIMEOUT(targets->findData(target) >= 0, timeout);
    targets->setCurrentIndex(targets->findData(target));
    click("dialogAccept");
    await("jobTabs");
}

} // namespace sortie::test
