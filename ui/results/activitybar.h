#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace sortie::ui {

/// One line about long work: what it is, how far it has come, and a button to stop it. Hidden at first.
class ActivityBar : public QWidget {
    Q_OBJECT

public:
    /// The button is named `objectName` + "Button".
    explicit ActivityBar(const QString &objectName);

    /// A `total` of 0 is work of unknown length.
    void showProgress(const QString &text, qsizetype done, qsizetype total,
                      const QString &buttonText = tr("Cancel"));

signals:
    void clicked();

private:
    QLabel *m_text;
    QProgressBar *m_bar;
    QPushButton *m_button;
};

} // namespace sortie::ui
