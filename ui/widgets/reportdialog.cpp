#include "widgets/reportdialog.h"

#include "support/text.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace sortie::ui {

ReportDialog::ReportDialog(const QString &title, const QString &explanation, const QString &copyAction,
                           Gather gather, QWidget *parent)
    : Dialog(title, copyAction, parent), m_text(new QPlainTextEdit)
{
    setNames(m_text, "reportText", title);
    m_text->setReadOnly(true);
    m_text->setFont(theme::font(theme::Text::Code));
    m_text->setPlaceholderText(Tr::tr("Collecting…"));
    addItems(column(), {makeParagraph(explanation), {m_text, 1}});
    cancelButton()->setText(Tr::tr("Close"));
    actionButton()->setEnabled(false);
    resize(860, 600);
    m_gathering.run(std::move(gather), [this](const Result<QString> &text) {
        m_text->setPlaceholderText(text ? Tr::tr("Nothing has been logged.") : QString());
        if (!text)
            return banner()->showError(text.error());
        m_text->setPlainText(*text);
        actionButton()->setEnabled(!text->isEmpty());
    });
}

void ReportDialog::accept()
{
    QGuiApplication::clipboard()->setText(m_text->toPlainText());
    banner()->showMessage(Banner::Severity::Success, Tr::tr("Copied to the clipboard."));
}

} // namespace sortie::ui
