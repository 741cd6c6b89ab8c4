#pragma once

#include "support/background.h"
#include "widgets/dialog.h"
#include "workflows/proposal.h"

class QCheckBox;
class QPlainTextEdit;

namespace sortie::ui {

/// What a launch sends: the manifests, the batch script, or else the request in words, with its JSON a click
/// away. Its action saves what is shown to a file.
class PreviewDialog : public Dialog {
    Q_OBJECT

public:
    PreviewDialog(std::shared_ptr<jobs::Context> context, core::Planner makePlan, const QString &target,
                  QWidget *parent);

    void accept() override;

private:
    struct Preview {
        QString folder;
        QString words;
        QString exact; ///< What --dry-run prints.
    };

    void showPreview();

    QString m_nativeFile; ///< The name for a scheduler's own format; empty for another target.
    Preview m_preview;
    QCheckBox *m_asJson;
    QPlainTextEdit *m_text;
    Background m_loading;
};

} // namespace sortie::ui
