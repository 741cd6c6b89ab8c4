#include "launch/previewdialog.h"

#include "plan/summary.h"
#include "platform/files.h"
#include "targets/targets.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "workflows/launch/preview.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace sortie::ui {

PreviewDialog::PreviewDialog(std::shared_ptr<jobs::Context> context, core::Planner makePlan,
                             const QString &target, QWidget *parent)
    : Dialog(tr("What a launch sends"), tr("Export…"), parent),
      m_nativeFile(targets::queueCapabilities(target).previewFile),
      m_asJson(new QCheckBox(tr("Show as JSON"))), m_text(makeCodeEditor("previewText", tr("Request")))
{
    setObjectName("previewDialog");
    resize(760, 560);
    cancelButton()->setText(tr("Close"));
    actionButton()->setEnabled(false);
    m_text->setReadOnly(true);
    // Its cursor is what shows that it has the focus.
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_text->setPlaceholderText(tr("Working it out…"));
    m_asJson->setObjectName("previewAsJson");
    connect(m_asJson, &QCheckBox::toggled, this, &PreviewDialog::showPreview);
    QLabel *note = makeParagraph(tr("Nothing has been sent, and secrets are left out."));
    addItems(column(), {makeHBox({{note, 1}, m_asJson}), {Card::around(m_text), 1}});
    m_asJson->setVisible(m_nativeFile.isEmpty());
    m_loading.run(
        [context = std::move(context), makePlan = std::move(makePlan),
         target](std::stop_token stop) -> Result<Preview> {
            SORTIE_LET(plan, makePlan(stop));
            SORTIE_LET(exact, core::preview(*context, plan, target));
            return Preview{plan.folder(), core::describePlan(plan, target), exact};
        },
        [this](const Result<Preview> &preview) {
            m_text->setPlaceholderText({});
            if (!preview)
                return banner()->showError(preview.error());
            m_preview = *preview;
            showPreview();
            actionButton()->setEnabled(true);
        });
}

void PreviewDialog::showPreview()
{
    m_text->setPlainText(m_nativeFile.isEmpty() && !m_asJson->isChecked() ? m_preview.words
                                                                          : m_preview.exact);
}

void PreviewDialog::accept()
{
    const QString name = !m_nativeFile.isEmpty() ? m_nativeFile
                         : m_asJson->isChecked() ? "request.json"
                                                 : "request.txt";
    const QString path = QFileDialog::getSaveFileName(this, tr("Export"), m_preview.folder + '/' + name);
    if (path.isEmpty())
        return;
    const Result<void> saved = replaceFile(path.toStdString(), m_text->toPlainText().toStdString());
    saved ? Dialog::accept() : banner()->showError(saved.error());
}

} // namespace sortie::ui
