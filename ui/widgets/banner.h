#pragma once

#include "base/result.h"

#include <QWidget>

#include <functional>

class QLabel;
class QPushButton;
class QToolButton;

namespace sortie::ui {

class IconLabel;

/// An inline message with an optional action. It is hidden until it has something to say.
class Banner : public QWidget {
    Q_OBJECT

public:
    enum class Severity { Info, Success, Warning, Error };

    explicit Banner(QWidget *parent = nullptr);

    /// Replaces the message and removes its action. `detail` is output, shown below in a fixed font.
    void showMessage(Severity severity, const Message &message, const QString &detail = {});
    void showMessage(Severity severity, const QString &text, const QString &detail = {});
    void showError(const Error &error);
    void setAction(const QString &text, std::function<void()> action);
    void setDismissible(bool dismissible);

    [[nodiscard]] QString text() const;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Severity m_severity = Severity::Info;
    IconLabel *m_icon;
    QLabel *m_text;
    QLabel *m_detail;
    QPushButton *m_button;
    QToolButton *m_close;
    std::function<void()> m_action;
};

/// One that the user cannot dismiss.
Banner *makePinnedBanner(const QString &objectName = {});

} // namespace sortie::ui
