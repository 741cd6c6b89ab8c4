#pragma once

#include "jobtestsupport.h"
#include "uitestsupport.h"

#include <QTest>

#include <functional>

namespace sortie::ui {
class MainWindow;
}

namespace sortie::test {

/// The real window, as main() makes it. Destroying it is quitting.
class RunningApp {
public:
    RunningApp();
    ~RunningApp();

    [[nodiscard]] QWidget *window() const;

    /// Waits until a widget of that name is in sight and enabled, in the dialog on top or else in the window.
    template <typename T = QWidget>
    T *await(const QString &name, int milliseconds = timeout) const
    {
        return static_cast<T *>(awaitWidget(name, milliseconds));
    }
    void click(const QString &name) const;
    void type(const QString &name, const QString &text) const;
    /// Picks from a menu.
    void choose(const QString &actionName) const;
    /// Does something that asks for confirmation, and gives it.
    void confirming(const std::function<void()> &action) const;

    /// The text of the visible labels below the widget of that name.
    [[nodiscard]] QString textOf(const QString &name) const;

    /// Opens the project by dropping its folder on the window, and launches it on a target that is known.
    void launch(const QString &folder, const QString &target) const;

private:
    [[nodiscard]] QWidget *find(const QString &name) const;
    [[nodiscard]] QWidget *awaitWidget(const QString &name, int milliseconds) const;

    std::unique_ptr<ui::MainWindow> m_window;
};

} // namespace sortie::test

#define AWAIT_CONTAINS(whole, piece)                                                                         \
    QTRY_VERIFY2_WITH_TIMEOUT((whole).contains(piece), qPrintable(whole), sortie::test::timeout)
