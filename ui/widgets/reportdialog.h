#pragma once

#include "base/result.h"
#include "support/background.h"
#include "widgets/dialog.h"

class QPlainTextEdit;

namespace sortie::ui {

/// Shows a text that is gathered off the window's thread. Its action copies the text, and leaves it open.
class ReportDialog : public Dialog {
public:
    using Gather = std::function<Result<QString>(const std::stop_token &)>;

    ReportDialog(const QString &title, const QString &explanation, const QString &copyAction, Gather gather,
                 QWidget *parent);

    void accept() override;

private:
    QPlainTextEdit *m_text;
    Background m_gathering;
};

} // namespace sortie::ui
