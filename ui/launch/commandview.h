#pragma once

#include <QWidget>

class QLabel;
class QPlainTextEdit;

namespace sortie::ui {

/// The commands that a launch will run. It is as tall as they are, up to a few lines.
class CommandView : public QWidget {
    Q_OBJECT

public:
    CommandView();

    /// `commands` are from core::shownCommands().
    void showCommands(const QString &commands, bool isFirstTrial = false);

private:
    void fitHeight();

    QLabel *m_title;
    QPlainTextEdit *m_text;
};

} // namespace sortie::ui
